package org.kemiri.internal.dist;

import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;

/**
 * A family of univariate distributions, with Stan's name and parameterisation. Use it through {@link Univariate} or
 * {@link Vectorised}. Its own methods get the arguments {@code p} already checked, and everything as reals.
 */
public abstract class Family implements Definition {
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

    @Override
    public final String name() {
        return name;
    }

    public final List<Parameter> parameters() {
        return parameters;
    }

    public final Parameter variate() {
        return new Parameter("variate", variate);
    }

    @Override
    public final boolean isDiscrete() {
        return variate.isInteger();
    }

    @Override
    public boolean hasCdf() {
        return true;
    }

    @Override
    public final String operands() {
        return (isDiscrete() ? "ints" : "reals") + (parameters.isEmpty() ? "" : ", ") + argumentTypes("s");
    }

    @Override
    public final String draws() {
        return argumentTypes("s") + (isDiscrete() ? " => int draws" : " => real draws");
    }

    /** @param ending "s" for vectorised arguments, or nothing for scalars */
    public final String argumentTypes(String ending) {
        StringJoiner types = new StringJoiner(", ");
        for (Parameter parameter : parameters) {
            types.add((parameter.isInteger() ? "int" : "real") + ending);
        }
        return types.toString();
    }

    /** Whether the density is 0 or infinite at the ends of the support, so that no observation may lie there. */
    public boolean isOpen() {
        return false;
    }

    /** The position of the argument that shifts a standard form, which the next one stretches; -1 if there is none. */
    public int location() {
        return -1;
    }

    /** If it is the variate's logarithm that has the {@link #location}, that logarithm's family. */
    public @Nullable Family ofLogarithm() {
        return null;
    }

    /** The least value that a variate can take, or else the greatest, whatever the arguments that are NaN turn out to be. */
    public final double end(boolean least, double[] arguments) {
        Node[] p = new Node[arguments.length];
        for (int i = 0; i < p.length; i++) {
            Domain domain = parameters.get(i).domain;
            p[i] = !Double.isNaN(arguments[i]) ? Node.of(arguments[i]) : least ? domain.least() : domain.greatest();
        }
        Node end = least ? lower(p) : upper(p);
        return (end.isConstant() && !Double.isNaN(end.constant()) ? end : least ? MINUS_INFINITY : INFINITY).constant();
    }

    /** Checks how the arguments relate to each other. */
    void checkTogether(Builder builder, Node[] p) {}

    /** Checks how a density's variate relates to the arguments. */
    void checkVariate(Builder builder, Node y, Node[] p) {}

    /** The lower end of the support. */
    Node lower(Node[] p) {
        return variate.least();
    }

    Node upper(Node[] p) {
        return variate.greatest();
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
