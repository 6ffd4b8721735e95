package org.kemiri;

import org.kemiri.internal.dsl.Term;
import org.kemiri.internal.ir.Node;

/** One number. With a vector, it stands for each element. */
public final class Real extends Formula<Real> {
    Real(Term term) {
        super(term);
    }

    @Override
    Real like(Term result) {
        return new Real(result);
    }

    public Vec plus(Vec other) {
        return new Vec(zip("plus", other, Node::plus));
    }

    public Vec minus(Vec other) {
        return new Vec(zip("minus", other, Node::minus));
    }

    public Vec times(Vec other) {
        return new Vec(zip("times", other, Node::times));
    }

    public Vec div(Vec other) {
        return new Vec(zip("div", other, Node::div));
    }

    public Vec pow(Vec other) {
        return new Vec(zip("pow", other, Node::pow));
    }

    public Vec min(Vec other) {
        return new Vec(zip("min", other, Node::min));
    }

    public Vec max(Vec other) {
        return new Vec(zip("max", other, Node::max));
    }
}
