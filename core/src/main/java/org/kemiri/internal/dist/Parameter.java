package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Node;

/** One argument of a family. */
public final class Parameter {
    private final String name;
    final Domain domain;

    Parameter(String name, Domain domain) {
        this.name = name;
        this.domain = domain;
    }

    /** In words, for messages. */
    public String name() {
        return name;
    }

    public Node admits(Node value) {
        return domain.contains(value);
    }

    /** Completes "must be". */
    public String requirement() {
        return domain.wording;
    }

    public boolean isInteger() {
        return domain.isInteger();
    }
}
