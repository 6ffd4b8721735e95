package org.kemiri.sampler;

import java.util.List;

/** A fit's diagnostics say that its draws should not be trusted. */
public final class UnreliableFitException extends RuntimeException {
    private final transient List<Problem> problems;

    UnreliableFitException(String target, List<Problem> problems) {
        super("the fit of " + target + " should not be trusted\n"
                + SummaryTable.problems(problems).stripTrailing());
        this.problems = problems;
    }

    public List<Problem> problems() {
        return problems;
    }
}
