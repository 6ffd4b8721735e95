package org.kemiri.internal.dist;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;

/**
 * A family of univariate distributions, with Stan's name and parameterisation. Use it through {@link Univariate} or
 * {@link Vectorised}. Its own methods get the arguments {@code p} already checked, and everything as reals.
 */
public abstract class Family {
    static final Node ZERO = Node.of(0.0);
    static final Node ONE = Node.of(1.0);
    static final Node INFINITY = Node.of(Double.POSITIVE_INFINITY);
    static final Node MINUS_INFINITY = Node.of(Double.NEGATIVE_INFINITY);

    private final String name;
    private final List<Parameter> parameters;

    /** A density rejects a variate outside this, as Stan's does. Any other point outside the support has density 0. */
    final Domain variate;

    Family(String name, Domain variate, Parameter... parameters) {
        this.name = name;
        this.variate = variate;
        this.parameters = List.of(parameters);
    }

    public final String name() {
        return name;
    }

    public final List<Parameter> parameters() {
        return parameters;
    }

    public final Parameter variate() {
        return new Parameter("variate", variate);
    }

    public final boolean isDiscrete() {
        return variate.isInteger();
    }

    public boolean hasCdf() {
        return true;
    }

    /** Checks how the arguments relate to each other. */
    void checkTogether(Builder builder, Node[] p) {}

    /** Checks how a density's variate relates to the arguments. */
    void checkVariate(Builder builder, Node y, Node[] p) {}

    /** The lower end of the support. */
    Node lower(Node[] p) {
        return switch (variate) {
            case NUMBER, FINITE, INTEGER -> MINUS_INFINITY;
            case POSITIVE_COUNT -> ONE;
            default -> ZERO;
        };
    }

    Node upper(Node[] p) {
        return variate == Domain.PROBABILITY || variate == Domain.BINARY ? ONE : INFINITY;
    }

    /** The density at the lower end where it is finite, else 0: the slope with which the upper tail leaves 1. */
    Node densityAtLower(Node[] p) {
        return ZERO;
    }

    Node densityAtUpper(Node[] p) {
        return ZERO;
    }

    /** Adds the log density, split so that each term reads as few operands as it can. */
    abstract void logDensity(Terms sum, Node y, Node[] p);

    /** log P(Y <= y), needed only where that is strictly between 0 and 1. */
    abstract Node logCdf(Node y, Node[] p);

    /** log P(Y > y), likewise. */
    abstract Node logCcdf(Node y, Node[] p);

    abstract Node draw(Builder builder, Node[] p);

    /** For an angle, moves a draw to the turn of the circle in which Stan reports it. */
    Node report(Node draw, Node[] p) {
        return draw;
    }

    @Override
    public final String toString() {
        return name;
    }
}
