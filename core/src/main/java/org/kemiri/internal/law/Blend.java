package org.kemiri.internal.law;

import java.util.List;
import java.util.function.Consumer;
import org.kemiri.internal.dist.StandardDraws;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Stable;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.transform.Bounds;

/** A mixture of two laws, with its label summed out. Its own argument is the probability of the first. */
public record Blend(ScalarLaw first, ScalarLaw second) implements ScalarLaw {
    @Override
    public Type type() {
        return second.type();
    }

    @Override
    public boolean isCustom() {
        return first.isCustom() || second.isCustom();
    }

    @Override
    public List<Integer> ranks() {
        return Parts.ranks(List.of(first, second), 0);
    }

    @Override
    public boolean isUnbounded() {
        return first.isUnbounded() || second.isUnbounded();
    }

    @Override
    public Marginal at(Builder builder, List<Operand> arguments) {
        Marginal a = Parts.at(first, builder, arguments, 0);
        Marginal b = Parts.at(second, builder, arguments, first.ranks().size());
        Operand weight = arguments.get(arguments.size() - 1);
        return new Marginal(builder) {
            @Override
            public Node admits(Node y) {
                return a.admits(y).or(b.admits(y));
            }

            @Override
            public void checkData(Consumer<Operand> origin) {
                if (weight.isData()) {
                    share(origin);
                }
                a.checkData(origin);
                b.checkData(origin);
            }

            private Node share(Consumer<Operand> origin) {
                return Parts.probability(builder, "the weight of a mixture", weight, origin);
            }

            @Override
            public Node logDensity(Node y) {
                Node share = share(unused -> {});
                if (first instanceof Zero) {
                    // Only the zeros need the mixture's exponentials, and which those are is data.
                    return builder.choose(
                            Type.REAL,
                            y.eq(0),
                            () -> Stable.logMix(share, Node.of(0.0), b.logDensity(Node.of(0))),
                            () -> Stable.log1m(share).plus(b.logDensity(y)));
                }
                return Stable.logMix(share, a.logDensity(y), b.logDensity(y));
            }

            @Override
            Node draw() {
                return builder.choose(type(), StandardDraws.uniform(builder).lt(share(unused -> {})), a::draw, b::draw);
            }

            @Override
            public Bounds.Interval support() {
                if (isUnbounded()) {
                    return new Bounds.Interval(MINUS_INFINITY, INFINITY);
                }
                Bounds.Interval one = a.support();
                Bounds.Interval other = b.support();
                return new Bounds.Interval(
                        one.lower().min(other.lower()), one.upper().max(other.upper()));
            }
        };
    }
}
