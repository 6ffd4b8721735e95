package org.kemiri.cli;

import org.kemiri.sbc.AuditReport;
import org.kemiri.sbc.Verdict;

/** What the process's exit status means. */
final class ExitStatus {
    /** All is well, or the model is calibrated. */
    static final int OK = 0;

    /** A check failed, or the model is miscalibrated. */
    static final int FAILED = 1;

    static final int BAD_INPUT = 2;

    /** There is a result, but it should not be trusted. */
    static final int UNRELIABLE = 3;

    /** A bug in Kemiri. A crash must never read as a verdict. */
    static final int BUG = 70;

    /** What a shell reports for a process ended by SIGINT. */
    static final int INTERRUPTED = 130;

    private ExitStatus() {}

    static int of(AuditReport.Outcome outcome) {
        return switch (outcome) {
            case AGREES -> OK;
            case DIFFERS -> FAILED;
            case CANNOT_TELL -> UNRELIABLE;
        };
    }

    static int of(Verdict verdict) {
        return switch (verdict) {
            case CALIBRATED -> OK;
            case MISCALIBRATED -> FAILED;
            case UNRELIABLE -> UNRELIABLE;
        };
    }
}
