package org.kemiri.sbc;

/** What a quantity's rank histogram says about its posterior. */
public enum Shape {
    FLAT("flat", "no departure from uniform ranks was found"),
    OVERESTIMATES("overestimates", "the true value is below the posterior too often"),
    UNDERESTIMATES("underestimates", "the true value is above the posterior too often"),
    TOO_NARROW("too narrow", "the true value is in the posterior's tails too often"),
    TOO_WIDE("too wide", "the true value is in the posterior's centre too often"),
    SPIKE("spike", "a share of the fits misses the true value altogether");

    private final String label;
    private final String meaning;

    Shape(String label, String meaning) {
        this.label = label;
        this.meaning = meaning;
    }

    /** The name used in reports, such as {@code too narrow}. */
    public String label() {
        return label;
    }

    /** The finding in plain words. */
    public String meaning() {
        return meaning;
    }
}
