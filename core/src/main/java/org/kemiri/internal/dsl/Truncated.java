package org.kemiri.internal.dsl;

import java.util.List;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.transform.Bounds;

/** A law confined between bounds and normalised again. */
public final class Truncated extends ScalarLaw {
    private final ScalarLaw whole;
    private final Term lower;
    private final Term upper;

    private Truncated(ScalarLaw whole, Term lower, Term upper) {
        super("truncated", List.of(lower, upper), List.of(whole));
        this.whole = whole;
        this.lower = lower;
        this.upper = upper;
        if (!whole.hasCdf()) {
            throw Mistake.of(whole + " cannot be truncated; truncate its parts instead");
        }
    }

    public static Truncated above(ScalarLaw law, Term bound) {
        return law instanceof Truncated cut
                ? new Truncated(cut.whole, Limits.larger(cut.lower, bound), cut.upper)
                : new Truncated(law, bound, Limits.NO_UPPER);
    }

    public static Truncated below(ScalarLaw law, Term bound) {
        return law instanceof Truncated cut
                ? new Truncated(cut.whole, cut.lower, Limits.smaller(cut.upper, bound))
                : new Truncated(law, Limits.NO_LOWER, bound);
    }

    @Override
    List<Term> limits() {
        return List.of(lower, upper);
    }

    @Override
    boolean hasCdf() {
        return true;
    }

    @Override
    boolean isPositive() {
        return upper == Limits.NO_UPPER
                && lower.hash() == Term.constant(Type.REAL, 0).hash()
                && (whole.isUnbounded() || whole.isPositive());
    }

    @Override
    Node admits(Scope scope, At at, Node y) {
        return whole.admits(scope, at, y).and(Limits.admit(scope, at, lower, upper, y));
    }

    @Override
    void checkArguments(Scope scope, At at) {
        whole.checkArguments(scope, at);
    }

    @Override
    Marginal at(Scope scope, At at) {
        Marginal base = whole.at(scope, at);
        Node low = scope.at(lower, at).toReal();
        Node high = scope.at(upper, at).toReal();
        return new Marginal(scope.builder) {
            @Override
            Node logDensity(Node y) {
                return Node.select(contains(y), base.logDensity(y).minus(base.logMass(low, high)), MINUS_INFINITY);
            }

            @Override
            void addToTarget(Node y, boolean isData) {
                base.addToTarget(y, isData);
                if (!scope.areData(limits())) {
                    builder.require(contains(y), "the value {} is not between the bounds {} and {}", y, low, high);
                }
                if (!scope.areData(terms())) {
                    builder.add(Variable.TARGET, base.logMass(low, high).negate());
                }
            }

            @Override
            Node draw() {
                return base.drawBetween(low, high);
            }

            @Override
            Bounds.Interval support() {
                Bounds.Interval all = base.support();
                return new Bounds.Interval(larger(all.lower(), low), smaller(all.upper(), high));
            }

            @Override
            Node logMass(Node from, Node to) {
                return base.logMass(larger(from, low), smaller(to, high)).minus(base.logMass(low, high));
            }

            private Node contains(Node y) {
                return y.ge(low).and(y.le(high));
            }
        };
    }

    private static Node larger(Node a, Node b) {
        return a.isConstant(Double.NEGATIVE_INFINITY) ? b : b.isConstant(Double.NEGATIVE_INFINITY) ? a : a.max(b);
    }

    private static Node smaller(Node a, Node b) {
        return a.isConstant(Double.POSITIVE_INFINITY) ? b : b.isConstant(Double.POSITIVE_INFINITY) ? a : a.min(b);
    }
}
