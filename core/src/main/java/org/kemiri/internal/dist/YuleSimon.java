package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;

public final class YuleSimon extends Family {
    public YuleSimon() {
        super("yule_simon", Domain.POSITIVE_COUNT, new Parameter("shape", Domain.POSITIVE));
    }

    @Override
    void logDensity(Terms sum, Node y, Node[] p) {
        sum.keep(logCcdf(y.minus(1), p).minus(y.div(p[0]).log1p()));
        sum.includes(Special.LGAMMA.of(y));
    }

    @Override
    Node logCdf(Node y, Node[] p) {
        return Stable.log1mExp(logCcdf(y, p));
    }

    @Override
    Node logCcdf(Node y, Node[] p) {
        return Special.LOG_BETA_MOMENT.of(ONE, p[0], y);
    }

    /** A geometric variate whose chance of success is exp of minus an exponential. */
    @Override
    Node draw(Builder builder, Node[] p) {
        Node logFailure = Stable.log1mExp(StandardDraws.uniform(builder).log().div(p[0]));
        return StandardDraws.exponential(builder).div(logFailure.abs()).floor().plus(1);
    }
}
