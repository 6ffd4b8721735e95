package org.kemiri.internal.dsl;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Source;

/** The procedures of a program that has no density, and only records. */
abstract class Forward implements Source.Bound {
    @Override
    public final void density(Builder builder, boolean jacobian) {}

    @Override
    public final void unconstrain(Builder builder) {}
}
