package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;

/** Another family under other arguments. */
abstract class Reparameterised extends Family {
    private final Family base;

    Reparameterised(String name, Family base, Domain variate, Parameter... parameters) {
        super(name, variate, parameters);
        this.base = base;
    }

    /** The arguments of the other family. */
    abstract Node[] convert(Node[] p);

    @Override
    public final boolean isOpen() {
        return base.isOpen();
    }

    @Override
    final Node lower(Node[] p) {
        return base.lower(convert(p));
    }

    @Override
    final Node densityAtLower(Node[] p) {
        return base.densityAtLower(convert(p));
    }

    @Override
    final Node densityAtUpper(Node[] p) {
        return base.densityAtUpper(convert(p));
    }

    @Override
    void logDensity(Terms sum, Node y, Node[] p) {
        base.logDensity(sum, y, convert(p));
    }

    @Override
    final Node logCdf(Node y, Node[] p) {
        return base.logCdf(y, convert(p));
    }

    @Override
    final Node logCcdf(Node y, Node[] p) {
        return base.logCcdf(y, convert(p));
    }

    @Override
    final Node draw(Builder builder, Node[] p) {
        return base.draw(builder, convert(p));
    }
}
