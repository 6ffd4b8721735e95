package org.kemiri.internal.dsl;

import org.kemiri.ModelException;

/** Mistakes in a model's text, reported at the line of the user's code that is running. */
final class Mistake {
    private Mistake() {}

    static ModelException of(String message) {
        return new ModelException(caller() + ": " + message);
    }

    /** A position such as {@code Linear.java:8}. */
    static String caller() {
        return UserLine.find().toString();
    }
}
