package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Node;

public final class ScaledInverseChiSquare extends Reparameterised {
    public ScaledInverseChiSquare() {
        super(
                "scaled_inv_chi_square",
                new InverseGamma(),
                Domain.NUMBER,
                new Parameter("degrees of freedom", Domain.POSITIVE),
                new Parameter("scale", Domain.POSITIVE));
    }

    @Override
    Node[] convert(Node[] p) {
        return new Node[] {p[0].times(0.5), p[0].times(0.5).times(p[1].square())};
    }

    @Override
    void logDensity(Terms sum, Node y, Node[] p) {
        super.logDensity(sum, y, p);
        if (sum.keeps(p[1])) {
            sum.includes(p[0].times(0.5).times(p[0].times(0.5).log()));
        }
    }
}
