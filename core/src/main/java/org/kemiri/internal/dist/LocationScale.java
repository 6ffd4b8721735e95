package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Stable;

/** A family that shifts and stretches a standard form, symmetric unless it says otherwise. */
abstract class LocationScale extends Family {
    /** The position of the location among the arguments. The scale follows it. */
    private final int location;

    LocationScale(String name, Domain variate, int location, Parameter... parameters) {
        super(name, variate, parameters);
        this.location = location;
    }

    LocationScale(String name, Domain variate, Domain scale) {
        this(name, variate, 0, new Parameter("location", Domain.FINITE), new Parameter("scale", scale));
    }

    abstract void standardLogDensity(Terms sum, Node z, Node[] p);

    abstract Node standardLogCdf(Node z, Node[] p);

    Node standardLogCcdf(Node z, Node[] p) {
        return standardLogCdf(z.negate(), p);
    }

    abstract Node standardDraw(Builder builder, Node[] p);

    @Override
    public final int location() {
        return location;
    }

    @Override
    final void logDensity(Terms sum, Node y, Node[] p) {
        standardLogDensity(sum, standardise(y, p), p);
        sum.add(Stable.log(p[location + 1]).negate());
    }

    @Override
    final Node logCdf(Node y, Node[] p) {
        return standardLogCdf(standardise(y, p), p);
    }

    @Override
    final Node logCcdf(Node y, Node[] p) {
        return standardLogCcdf(standardise(y, p), p);
    }

    @Override
    final Node draw(Builder builder, Node[] p) {
        return standardDraw(builder, p).times(p[location + 1]).plus(p[location]);
    }

    private Node standardise(Node y, Node[] p) {
        return y.minus(p[location]).times(p[location + 1].reciprocal());
    }
}
