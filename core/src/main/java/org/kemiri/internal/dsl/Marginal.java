package org.kemiri.internal.dsl;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.transform.Bounds;

/** The distribution of one element, given all that comes before it. Its methods emit code where they are called. */
abstract class Marginal {
    static final Node INFINITY = Node.of(Double.POSITIVE_INFINITY);
    static final Node MINUS_INFINITY = Node.of(Double.NEGATIVE_INFINITY);

    final Builder builder;

    Marginal(Builder builder) {
        this.builder = builder;
    }

    /** With its constants, and minus infinity outside the support. */
    abstract Node logDensity(Node y);

    abstract Node draw();

    /** Adds the log density to the target, perhaps without the terms that are constant. */
    void addToTarget(Node y, boolean isData) {
        builder.add(Variable.TARGET, logDensity(y));
    }

    /** The ends of the support of a law that a parameter can have. */
    Bounds.Interval support() {
        throw new IllegalStateException("no parameter has this law");
    }

    /** The log probability between two bounds, for a law that {@linkplain ScalarLaw#hasCdf has a CDF}. */
    Node logMass(Node lower, Node upper) {
        throw new IllegalStateException("the law has no CDF");
    }

    Node drawBetween(Node lower, Node upper) {
        throw new IllegalStateException("the law has no CDF");
    }

    /** For a law that {@linkplain Law#canBeNonCentred can be non-centred}: the value at a standardised coordinate. */
    Node fromStandard(Node z, Law.Adds adds) {
        throw new IllegalStateException("the law has no standard form");
    }

    Node toStandard(Node y) {
        throw new IllegalStateException("the law has no standard form");
    }
}
