package org.kemiri.internal.model.tree;

/** A declared name. Variables are compared by identity: each declaration makes one. */
public final class Variable {
    /** Where a variable is declared. The first five are the top levels of those blocks. */
    public enum Origin {
        DATA,
        TRANSFORMED_DATA,
        PARAMETER,
        TRANSFORMED_PARAMETER,
        GENERATED,
        LOCAL,
        /** The variable of a loop or of a {@link Stmt.Let}; never assigned. */
        BOUND,
        /** That of a {@link Stmt.Let} whose container reads nothing that changes later, and so need not be stored. */
        FORMULA,
        /** A function's argument; never assigned. */
        ARGUMENT
    }

    private final String name;
    private final Type type;
    private final Origin origin;
    private final boolean dataOnly;
    private final Span span;

    public Variable(String name, Type type, Origin origin, boolean dataOnly, Span span) {
        this.name = name;
        this.type = type;
        this.origin = origin;
        this.dataOnly = dataOnly || type.isIntegral();
        this.span = span;
    }

    public String name() {
        return name;
    }

    public Type type() {
        return type;
    }

    public Origin origin() {
        return origin;
    }

    /** See {@link Expr#dataOnly}. */
    public boolean dataOnly() {
        return dataOnly;
    }

    public Span span() {
        return span;
    }

    @Override
    public String toString() {
        return name;
    }
}
