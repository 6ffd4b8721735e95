package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;

public final class BetaProportion extends Reparameterised {
    public BetaProportion() {
        super(
                "beta_proportion",
                new Beta(),
                Domain.PROBABILITY,
                new Parameter("mean", Domain.OPEN_PROBABILITY),
                new Parameter("precision", Domain.POSITIVE));
    }

    @Override
    Node[] convert(Node[] p) {
        return new Node[] {p[0].times(p[1]), p[0].oneMinus().times(p[1])};
    }

    @Override
    void logDensity(Terms sum, Node y, Node[] p) {
        super.logDensity(sum, y, p);
        if (sum.keeps(p[0])) {
            sum.includes(Special.LGAMMA.of(p[1]));
        }
    }
}
