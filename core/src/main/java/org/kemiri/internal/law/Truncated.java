package org.kemiri.internal.law;

import java.util.List;
import java.util.function.Consumer;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.transform.Bounds;

/**
 * A law confined between two bounds, which are included and may be infinite, and normalised again.
 *
 * @param isHalf whether the bounds are known to be 0 and infinity
 */
public record Truncated(ScalarLaw whole, boolean isHalf) implements ScalarLaw {
    @Override
    public Type type() {
        return whole.type();
    }

    @Override
    public boolean isCustom() {
        return whole.isCustom();
    }

    @Override
    public List<Integer> ranks() {
        return Parts.ranks(List.of(whole), 0, 0);
    }

    @Override
    public boolean hasCdf() {
        return true;
    }

    @Override
    public boolean isPositive() {
        return isHalf && (whole.isUnbounded() || whole.isPositive());
    }

    @Override
    public Marginal at(Builder builder, List<Operand> arguments) {
        Marginal base = Parts.at(whole, builder, arguments, 0);
        List<Operand> bounds = Parts.last(arguments, 2);
        Node low = bounds.get(0).number(builder).toReal();
        Node high = bounds.get(1).number(builder).toReal();
        return new Marginal(builder) {
            @Override
            public Node admits(Node y) {
                return base.admits(y).and(Parts.within(y, low, high));
            }

            @Override
            public void checkData(Consumer<Operand> origin) {
                base.checkData(origin);
            }

            @Override
            public Node logDensity(Node y) {
                return Node.select(contains(y), base.logDensity(y).minus(base.logMass(low, high)), MINUS_INFINITY);
            }

            @Override
            void addToTarget(Node y, boolean isData) {
                base.addToTarget(y, isData);
                if (!Operand.areData(bounds)) {
                    builder.require(contains(y), "the value {} is not between the bounds {} and {}", y, low, high);
                }
                if (!Operand.areData(arguments)) {
                    builder.add(Variable.TARGET, base.logMass(low, high).negate());
                }
            }

            @Override
            Node draw() {
                return base.drawBetween(low, high);
            }

            @Override
            public Bounds.Interval support() {
                Bounds.Interval all = base.support();
                return new Bounds.Interval(larger(all.lower(), low), smaller(all.upper(), high));
            }

            @Override
            Node logMass(Node from, Node to) {
                return base.logMass(larger(from, low), smaller(to, high)).minus(base.logMass(low, high));
            }

            @Override
            public Node mass(Node from, Node to) {
                return isCustom()
                        ? base.mass(larger(from, low), smaller(to, high))
                                .div(base.logMass(low, high).exp())
                        : super.mass(from, to);
            }

            private Node contains(Node y) {
                return y.ge(low).and(y.le(high));
            }
        };
    }

    private static Node larger(Node a, Node b) {
        return isNone(a, Double.NEGATIVE_INFINITY) ? b : isNone(b, Double.NEGATIVE_INFINITY) ? a : a.max(b);
    }

    private static Node smaller(Node a, Node b) {
        return isNone(a, Double.POSITIVE_INFINITY) ? b : isNone(b, Double.POSITIVE_INFINITY) ? a : a.min(b);
    }

    /** A bound that is unknown leaves the support as wide as the other allows. */
    private static boolean isNone(Node bound, double infinity) {
        return bound.isConstant(infinity) || (bound.isConstant() && Double.isNaN(bound.constant()));
    }
}
