package org.kemiri.internal.data;

/** How a model depends on the order of an axis's positions. Each depends on it more than the one before. */
public enum Order {
    /** Not at all: they are groups. */
    ANY,
    /** One is above another, as the categories of a rating are. */
    RANKS,
    /** They are the equal steps of a series. */
    STEPS,
    /** The model computes with the values of an index. */
    NUMBERS;

    /** Whether a position that has no rows still stands between its neighbours. */
    boolean countsGaps() {
        return this == STEPS || this == NUMBERS;
    }
}
