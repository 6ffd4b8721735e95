package org.kemiri.sampler.internal;

import org.kemiri.KemiriException;

/** Checks on settings. Each returns its value, or throws a {@link KemiriException} that names it. */
public final class Require {
    private Require() {}

    public static int atLeast(int least, int value, String what) {
        if (value < least) {
            throw refusal(what, "at least " + least, value);
        }
        return value;
    }

    public static double positive(double value, String what) {
        return that(value > 0 && value < Double.POSITIVE_INFINITY, value, what, "positive and finite");
    }

    public static double nonNegative(double value, String what) {
        return that(value >= 0 && value < Double.POSITIVE_INFINITY, value, what, "finite and not negative");
    }

    public static double that(boolean holds, double value, String what, String rule) {
        if (!holds) {
            throw refusal(what, rule, value);
        }
        return value;
    }

    public static KemiriException refusal(String what, String rule, Object value) {
        return new KemiriException(what + " must be " + rule + ", got " + value);
    }
}
