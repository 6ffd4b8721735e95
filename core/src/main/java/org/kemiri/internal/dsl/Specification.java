package org.kemiri.internal.dsl;

import org.jspecify.annotations.Nullable;

/**
 * A law as a declaration uses it.
 *
 * @param standardName what to call the standardised coordinates of a non-centred parameter in the draws
 */
public record Specification(
        LawTerm law, boolean nonCentred, @Nullable String standardName, boolean allowsMissing) {
    public Specification(LawTerm law) {
        this(law, false, null, false);
    }

    /** The law of one number, for use inside {@code whole}. */
    public LawTerm partOf(String whole) {
        if (nonCentred || allowsMissing) {
            throw Mistake.of((nonCentred ? "nonCentred()" : "allowMissing()") + " must come last, after " + whole);
        } else if (law.isScalar()) {
            return law;
        }
        throw Mistake.of(whole + " needs a distribution of single numbers, which " + law + " is not");
    }

    @Override
    public String toString() {
        return law
                + (nonCentred ? ".nonCentred(" + (standardName == null ? "" : standardName) + ")" : "")
                + (allowsMissing ? ".allowMissing()" : "");
    }
}
