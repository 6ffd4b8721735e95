package org.kemiri.internal.simd;

import java.util.List;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;

/** Turns a check into one test that a whole block lies in a range: the checked values where it can, else their mask. */
final class BlockChecks {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    private BlockChecks() {}

    static Step step(Node check) {
        Node condition = check.input(0);
        // A negation passes NaN and a range does not, but an assumption may fail without cause.
        boolean negated = condition.is(Basic.NOT) && check.subject(Check.class) == Check.ASSUMPTION;
        Node test = negated ? condition.input(0) : condition;
        boolean ofReals = test.home() == check.home()
                && !test.inputs().isEmpty()
                && test.input(0).type() == Type.REAL;
        if (ofReals && !negated && test.is(Basic.IS_FINITE)) {
            return within(check, test.input(0), -Double.MAX_VALUE, Double.MAX_VALUE);
        } else if (ofReals && !negated && test.is(Basic.EQUAL) && test.input(0) == test.input(1)) {
            return within(check, test.input(0), -INFINITY, INFINITY);
        } else if (ofReals
                && negated
                && test.is(Basic.EQUAL)
                && Double.isInfinite(test.input(1).constant())) {
            return within(check, test.input(0), -Double.MAX_VALUE, Double.MAX_VALUE);
        } else if (ofReals && (test.is(Basic.LESS) || test.is(Basic.LESS_OR_EQUAL))) {
            boolean strict = test.is(Basic.LESS) != negated;
            Node smaller = test.input(negated ? 1 : 0);
            Node larger = test.input(negated ? 0 : 1);
            if (smaller.isConstant() && smaller.constant() < INFINITY) {
                return within(check, larger, strict ? Math.nextUp(smaller.constant()) : smaller.constant(), INFINITY);
            } else if (larger.isConstant() && larger.constant() > -INFINITY) {
                return within(check, smaller, -INFINITY, strict ? Math.nextDown(larger.constant()) : larger.constant());
            }
        }
        return condition.is(Basic.NOT) ? within(check, condition.input(0), 0, 0) : within(check, condition, 1, 1);
    }

    private static Step within(Node check, Node value, double low, double high) {
        Reduction outside = Reduction.outside(low, high);
        return new Step(
                outside,
                check,
                List.of(value),
                block -> block.builder.check(
                        check.subject(Check.class),
                        block.totals.of(outside, List.of(value)).isNaN().not(),
                        null));
    }
}
