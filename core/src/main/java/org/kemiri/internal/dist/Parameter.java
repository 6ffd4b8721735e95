package org.kemiri.internal.dist;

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

    public boolean isInteger() {
        return domain.isInteger();
    }
}
