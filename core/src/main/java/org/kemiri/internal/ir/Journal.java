package org.kemiri.internal.ir;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Keeps some of a block's values from every run of that block, for later code to read back: a column for each value and
 * a row for each run. A loop claims all its rows at once, so that its passes stay independent.
 */
public final class Journal {
    private final Variable.Scope scope;
    private final Variable cursor = Variable.cell("cursor", Type.INT);
    private final Map<Node, Variable> columns = new LinkedHashMap<>();

    public Journal(Variable.Scope scope) {
        this.scope = scope;
    }

    /** The column for a value, made on first use. */
    public Variable column(Node value, Type type) {
        return columns.computeIfAbsent(value, unused -> Variable.buffer("kept", type, scope));
    }

    public Set<Node> values() {
        return columns.keySet();
    }

    public void rewind(Builder builder) {
        builder.set(cursor, Node.of(0));
    }

    /** The number of rows so far. */
    public Node length(Builder builder) {
        return builder.get(cursor);
    }

    /** Steps over the next rows, and returns the first of them. */
    public Node advance(Builder builder, Node rows) {
        Node first = builder.get(cursor);
        builder.set(cursor, first.plus(rows.max(0)));
        return first;
    }

    /** Like {@link #advance}, and makes room to write those rows. */
    public Node claim(Builder builder, Node rows) {
        Node first = advance(builder, rows);
        for (Variable column : columns.values()) {
            builder.grow(column, first.plus(rows.max(0)));
        }
        return first;
    }

    /** Steps back over the latest rows, and returns the first of them. */
    public Node retreat(Builder builder, Node rows) {
        Node first = builder.get(cursor).minus(rows.max(0));
        builder.set(cursor, first);
        return first;
    }
}
