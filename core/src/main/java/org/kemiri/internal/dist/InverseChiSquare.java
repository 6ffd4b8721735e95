package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Node;

public final class InverseChiSquare extends Reparameterised {
    public InverseChiSquare() {
        super(
                "inv_chi_square",
                new InverseGamma(),
                Domain.NUMBER,
                new Parameter("degrees of freedom", Domain.POSITIVE));
    }

    @Override
    Node[] convert(Node[] p) {
        return new Node[] {p[0].times(0.5), Node.of(0.5)};
    }
}
