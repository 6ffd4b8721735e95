package org.kemiri.internal.law;

import java.util.function.Consumer;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.transform.Bounds;

/** A law of one number, with its arguments. Its methods emit code where they are called. */
public abstract class Marginal {
    static final Node INFINITY = Node.of(Double.POSITIVE_INFINITY);
    static final Node MINUS_INFINITY = Node.of(Double.NEGATIVE_INFINITY);

    final Builder builder;

    Marginal(Builder builder) {
        this.builder = builder;
    }

    /** With its constants, and minus infinity outside the support. */
    public abstract Node logDensity(Node y);

    abstract Node draw();

    /** False if {@code y} is outside the support, whatever the arguments that are NaN turn out to be. */
    public abstract Node admits(Node y);

    /** Checks the arguments that are data. {@code origin} may add to the message where a bad one comes from. */
    public void checkData(Consumer<Operand> origin) {}

    /** Adds the log density to the target, perhaps without the terms that are constant. */
    void addToTarget(Node y, boolean isData) {
        builder.add(Variable.TARGET, logDensity(y));
    }

    /** The ends of the support of a law that a parameter can have. An argument that is the constant NaN is unknown. */
    public Bounds.Interval support() {
        throw new IllegalStateException("no parameter has this law");
    }

    /** The log probability between two bounds, for a law that {@linkplain ScalarLaw#hasCdf has a CDF}. */
    Node logMass(Node lower, Node upper) {
        throw new IllegalStateException("the law has no CDF");
    }

    /** The same as a probability. */
    public Node mass(Node lower, Node upper) {
        return logMass(lower, upper).exp();
    }

    Node drawBetween(Node lower, Node upper) {
        throw new IllegalStateException("the law has no CDF");
    }

    /** For a law that {@linkplain Law#canBeNonCentred can be non-centred}: the value at a standardised coordinate. */
    Node fromStandard(Node z, Adds adds) {
        throw new IllegalStateException("the law has no standard form");
    }

    Node toStandard(Node y) {
        throw new IllegalStateException("the law has no standard form");
    }
}
