package org.kemiri.internal.dsl;

import java.util.List;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.spi.Language.Size;

/** A dimension of a model. Two terms have matching sizes only if they share the very same axis. */
final class Axis implements Size {
    private final String name;
    private final Term size;

    private Axis(String name, Term size) {
        this.name = name;
        this.size = size;
    }

    /** An axis whose size is data. */
    static Axis of(String name) {
        return new Axis(name, Term.variable(name, Type.INT, List.of()));
    }

    static Axis fixed(String name, int size) {
        return new Axis(name, Term.constant(Type.INT, size));
    }

    @Override
    public String name() {
        return name;
    }

    Term size() {
        return size;
    }

    boolean isFixed() {
        return size.name() == null;
    }

    /** The size as an {@link org.kemiri.Input} spells it. */
    String spelling() {
        return size.toString();
    }

    @Override
    public String toString() {
        return name;
    }
}
