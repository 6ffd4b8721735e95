package org.kemiri.internal.model.tree;

/** The endings that give a function's name a meaning. */
public enum Suffix {
    NONE(""),
    LPDF("_lpdf"),
    LPMF("_lpmf"),
    LUPDF("_lupdf"),
    LUPMF("_lupmf"),
    CDF("_cdf"),
    LCDF("_lcdf"),
    LCCDF("_lccdf"),
    RNG("_rng"),
    LP("_lp"),
    JACOBIAN("_jacobian");

    private final String text;

    Suffix(String text) {
        this.text = text;
    }

    public static Suffix of(String name) {
        for (Suffix suffix : values()) {
            if (suffix != NONE && name.endsWith(suffix.text)) {
                return suffix;
            }
        }
        return NONE;
    }

    /** A name without its suffix: {@code normal} for {@code normal_lpdf}. */
    public static String stem(String name) {
        return name.substring(0, name.length() - of(name).text.length());
    }

    public String on(String stem) {
        return stem + text;
    }

    public boolean isDensity() {
        return this == LPDF || this == LPMF || isUnnormalised();
    }

    public boolean isUnnormalised() {
        return this == LUPDF || this == LUPMF;
    }

    /** The suffix under which the function is defined. */
    public Suffix normalised() {
        return this == LUPDF ? LPDF : this == LUPMF ? LPMF : this;
    }

    /** Whether a bar follows the first argument of a call. */
    public boolean takesBar() {
        return isDensity() || this == CDF || this == LCDF || this == LCCDF;
    }

    /** Whether a call may change the target or the state of the random numbers. */
    public boolean hasEffect() {
        return this == RNG || this == LP || this == JACOBIAN;
    }
}
