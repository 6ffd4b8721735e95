package org.kemiri.sbc.internal.report;

import org.kemiri.sbc.FitHealth;

/** Whose fault a failed simulation is. Its reason starts with a mark, which stored results hold and so must not change. */
public enum Blame {
    /** There are no data to fit. */
    GENERATOR("the generator failed: "),
    /** A bad index, sizes that do not match or {@code fatal_error}, which no right model meets. */
    CRASH("the model crashed: "),
    /** The model rules out what an independent generator made, by more than rounding. */
    REFUSAL("the model refuses the simulated data: "),
    /** What may befall a right model. */
    NOBODY("");

    private final String mark;

    Blame(String mark) {
        this.mark = mark;
    }

    public static Blame of(FitHealth health) {
        return of(health.failure());
    }

    private static Blame of(String reason) {
        for (Blame blame : values()) {
            if (reason.startsWith(blame.mark)) return blame;
        }
        return NOBODY;
    }

    /** The reason with this blame, unless it has one. */
    public String mark(String reason) {
        return of(reason) == NOBODY ? mark + reason : reason;
    }
}
