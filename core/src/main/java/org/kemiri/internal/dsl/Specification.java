package org.kemiri.internal.dsl;

import org.jspecify.annotations.Nullable;
import org.kemiri.internal.spi.Language.Rule;

/**
 * A law as a declaration uses it.
 *
 * @param standardName what to call the standardised coordinates of a non-centred parameter in the draws
 */
record Specification(
        LawTerm law, boolean nonCentred, @Nullable String standardName, boolean allowsMissing) implements Rule {
    Specification(LawTerm law) {
        this(law, false, null, false);
    }

    @Override
    public Rule nonCentred(@Nullable String name) {
        return new Specification(law, true, name, allowsMissing);
    }

    @Override
    public Rule allowingMissing() {
        return new Specification(law, nonCentred, standardName, true);
    }

    Specification per(Panel panel) {
        return new Specification(law.per(panel), nonCentred, standardName, allowsMissing);
    }

    /** The law of one number, for use inside {@code whole}. */
    LawTerm partOf(String whole) {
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
