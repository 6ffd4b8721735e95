package org.kemiri.internal.dsl;

import java.util.List;
import org.kemiri.internal.dist.Draws;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Stable;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.transform.Bounds;

/** A mixture of two laws, with its label summed out. */
public final class Blend extends ScalarLaw {
    private final Term weight;
    private final ScalarLaw first;
    private final ScalarLaw second;

    /** @param weight the probability of the first law */
    public Blend(Term weight, ScalarLaw first, ScalarLaw second) {
        super("mixture", List.of(weight), List.of(first, second));
        this.weight = weight;
        this.first = first;
        this.second = second;
        if (first.range() != second.range()) {
            throw Mistake.of("a mixture's parts must have the same categories, unlike " + first + " and " + second);
        }
    }

    /** Counts that are 0 with the given probability, and otherwise follow {@code counts}. */
    public static Blend zeroInflated(Term probability, ScalarLaw counts) {
        return new Blend(probability, new Zero(), counts);
    }

    @Override
    boolean isUnbounded() {
        return first.isUnbounded() || second.isUnbounded();
    }

    @Override
    Node admits(Scope scope, At at, Node y) {
        return first.admits(scope, at, y).or(second.admits(scope, at, y));
    }

    @Override
    void checkArguments(Scope scope, At at) {
        if (scope.find(weight) != null) {
            weight(scope, at);
        }
        first.checkArguments(scope, at);
        second.checkArguments(scope, at);
    }

    private Node weight(Scope scope, At at) {
        Node value = scope.at(weight, at).toReal();
        scope.builder.require(
                value.ge(0).and(value.le(1)), "the weight {} must be from 0 to 1, but is {}", weight, value);
        return value;
    }

    @Override
    Marginal at(Scope scope, At at) {
        Marginal a = first.at(scope, at);
        Marginal b = second.at(scope, at);
        return new Marginal(scope.builder) {
            @Override
            Node logDensity(Node y) {
                Node share = weight(scope, at);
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
                return builder.choose(type(), Draws.uniform(builder).lt(weight(scope, at)), a::draw, b::draw);
            }

            @Override
            Bounds.Interval support() {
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

    /** The integer 0, with certainty. */
    private static final class Zero extends ScalarLaw {
        Zero() {
            super("zero", List.of(), List.of());
        }

        @Override
        public Type type() {
            return Type.INT;
        }

        @Override
        Node admits(Scope scope, At at, Node y) {
            return y.eq(0);
        }

        @Override
        void checkArguments(Scope scope, At at) {}

        @Override
        Marginal at(Scope scope, At at) {
            return new Marginal(scope.builder) {
                @Override
                Node logDensity(Node y) {
                    return Node.select(y.eq(0), Node.of(0.0), MINUS_INFINITY);
                }

                @Override
                Node draw() {
                    return Node.of(0);
                }
            };
        }
    }
}
