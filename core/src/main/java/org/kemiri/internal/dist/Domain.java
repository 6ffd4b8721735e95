package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Node;

/** The values that an argument or a variate may take. None includes NaN. */
enum Domain {
    NUMBER("a number"),
    FINITE("finite"),
    POSITIVE("positive and finite"),
    POSITIVE_OR_INFINITE("positive"),
    NON_NEGATIVE("finite and not negative"),
    NON_NEGATIVE_OR_INFINITE("at least 0"),
    PROBABILITY("from 0 to 1"),
    OPEN_PROBABILITY("above 0 and below 1"),
    INTEGER("an integer"),
    COUNT("at least 0"),
    POSITIVE_COUNT("at least 1"),
    BINARY("0 or 1");

    /** Completes "must be". */
    final String wording;

    Domain(String wording) {
        this.wording = wording;
    }

    boolean isInteger() {
        return compareTo(INTEGER) >= 0;
    }

    Node least() {
        return switch (this) {
            case NUMBER, FINITE, INTEGER -> Node.of(Double.NEGATIVE_INFINITY);
            case POSITIVE_COUNT -> Node.of(1.0);
            default -> Node.of(0.0);
        };
    }

    Node greatest() {
        return Node.of(
                this == PROBABILITY || this == OPEN_PROBABILITY || this == BINARY ? 1 : Double.POSITIVE_INFINITY);
    }

    Node contains(Node x) {
        return switch (this) {
            case NUMBER -> x.eq(x);
            case FINITE -> x.isFinite();
            case POSITIVE -> x.gt(0).and(x.isFinite());
            case NON_NEGATIVE -> x.ge(0).and(x.isFinite());
            case POSITIVE_OR_INFINITE, POSITIVE_COUNT -> x.gt(0);
            case NON_NEGATIVE_OR_INFINITE, COUNT -> x.ge(0);
            case PROBABILITY, BINARY ->
                x.is(Basic.INV_LOGIT) ? NUMBER.contains(x.input(0)) : x.ge(0).and(x.le(1));
            case OPEN_PROBABILITY -> x.gt(0).and(x.lt(1));
            case INTEGER -> Node.of(1);
        };
    }
}
