package org.kemiri.internal.ir;

/** Mutable storage: one scalar (a cell), or a flat buffer. Variables are compared by identity. */
public final class Variable {
    public enum Scope {
        /** Private to one run of a procedure. */
        LOCAL,
        /** Set or read by the procedure's caller. */
        PORT,
        /** Written while binding; every other procedure and thread only reads it. */
        SHARED
    }

    /** The log density so far. */
    public static final Variable TARGET = cell("target", Type.REAL);

    /** The unconstrained coordinates. */
    public static final Variable POSITION = buffer("position", Type.REAL, Scope.PORT);

    public static final Variable GRADIENT = buffer("gradient", Type.REAL, Scope.PORT);

    /** One element: the final log density. */
    public static final Variable DENSITY = buffer("density", Type.REAL, Scope.PORT);

    /** The values of one draw. */
    public static final Variable ROW = buffer("row", Type.REAL, Scope.PORT);

    private final String name;
    private final Type type;
    private final boolean buffer;
    private final Scope scope;

    private Variable(String name, Type type, boolean buffer, Scope scope) {
        this.name = name;
        this.type = type;
        this.buffer = buffer;
        this.scope = scope;
    }

    public static Variable cell(String name, Type type) {
        return new Variable(name, type, false, Scope.LOCAL);
    }

    public static Variable buffer(String name, Type type, Scope scope) {
        return new Variable(name, type, true, scope);
    }

    /** Only for printing: names need not be unique. */
    public String name() {
        return name;
    }

    public Type type() {
        return type;
    }

    public boolean isBuffer() {
        return buffer;
    }

    public Scope scope() {
        return scope;
    }

    @Override
    public String toString() {
        return name;
    }
}
