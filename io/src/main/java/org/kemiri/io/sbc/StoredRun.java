package org.kemiri.io.sbc;

import org.kemiri.sbc.SbcReport;
import org.kemiri.sbc.Verdict;

/**
 * A run as its folder holds it. {@link #toString()} is the terminal report.
 *
 * @param verdict the one that the run gave
 * @param partial whether the run was cut short
 * @param report its simulations as this release judges them, which may be otherwise than the release that ran them
 */
public record StoredRun(Verdict verdict, boolean partial, SbcReport report) {
    /** Whether this release gives the run's verdict, and would have ended it at the same point. */
    public boolean isConfirmed() {
        return verdict == report.verdict() && partial == (report.ending() == SbcReport.Ending.INTERRUPTED);
    }

    /** What a reader must know first; empty if the verdict is confirmed. */
    String preface() {
        return isConfirmed()
                ? ""
                : report.info().model() + " was " + verdict.label()
                        + " by the rules of the release that ran it. This release judges the same simulations anew.";
    }

    @Override
    public String toString() {
        return (preface() + "\n\n" + report).stripLeading();
    }
}
