package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Node;

public final class ChiSquare extends Reparameterised {
    public ChiSquare() {
        super("chi_square", new Gamma(), Domain.NON_NEGATIVE, new Parameter("degrees of freedom", Domain.POSITIVE));
    }

    @Override
    Node[] convert(Node[] p) {
        return new Node[] {p[0].times(0.5), Node.of(0.5)};
    }
}
