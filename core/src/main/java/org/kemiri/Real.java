package org.kemiri;

import org.kemiri.internal.spi.Language.Quantity;

/** One number. With a vector, it stands for each element. */
public final class Real extends Formula<Real> {
    Real(Quantity term) {
        super(term);
    }

    @Override
    Real like(Quantity result) {
        return new Real(result);
    }

    public Vec plus(Vec other) {
        return new Vec(apply("plus", other));
    }

    public Vec minus(Vec other) {
        return new Vec(apply("minus", other));
    }

    public Vec times(Vec other) {
        return new Vec(apply("times", other));
    }

    public Vec div(Vec other) {
        return new Vec(apply("div", other));
    }

    public Vec pow(Vec other) {
        return new Vec(apply("pow", other));
    }

    public Vec min(Vec other) {
        return new Vec(apply("min", other));
    }

    public Vec max(Vec other) {
        return new Vec(apply("max", other));
    }

    public Vec lessThan(Vec other) {
        return new Vec(apply("lessThan", other));
    }

    public Vec atMost(Vec other) {
        return new Vec(apply("atMost", other));
    }

    public Vec greaterThan(Vec other) {
        return new Vec(apply("greaterThan", other));
    }

    public Vec atLeast(Vec other) {
        return new Vec(apply("atLeast", other));
    }

    public Vec equalTo(Vec other) {
        return new Vec(apply("equalTo", other));
    }
}
