package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Stable;

public final class Logistic extends LocationScale {
    public Logistic() {
        super("logistic", Domain.FINITE, Domain.POSITIVE);
    }

    @Override
    void standardLogDensity(Terms sum, Node z, Node[] p) {
        sum.add(Stable.logInvLogit(z).minus(Stable.log1pExp(z)));
    }

    @Override
    Node standardLogCdf(Node z, Node[] p) {
        return Stable.logInvLogit(z);
    }

    @Override
    Node standardDraw(Builder builder, Node[] p) {
        return StandardDraws.logistic(builder);
    }
}
