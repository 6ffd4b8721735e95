package org.kemiri.internal.dsl;

import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;

/** The bounds of truncation and censoring, where an absent bound is an infinite one. */
final class Limits {
    static final Term NO_LOWER = Term.constant(Type.REAL, Double.NEGATIVE_INFINITY);
    static final Term NO_UPPER = Term.constant(Type.REAL, Double.POSITIVE_INFINITY);

    private Limits() {}

    static Term larger(Term lower, Term bound) {
        return lower == NO_LOWER ? bound : Formulas.zip("max", lower, bound, Node::max);
    }

    static Term smaller(Term upper, Term bound) {
        return upper == NO_UPPER ? bound : Formulas.zip("min", upper, bound, Node::min);
    }

    /** False if {@code y} lies beyond a bound that has a value in the scope. */
    static Node admit(Scope scope, At at, Term lower, Term upper, Node y) {
        return y.lt(scope.atIfKnown(lower, at))
                .or(y.gt(scope.atIfKnown(upper, at)))
                .not();
    }
}
