package org.kemiri.sbc;

import java.util.Locale;

/** The outcome of a calibration run. Only the first passes. */
public enum Verdict {
    /** The ranks look uniform, and the fits were good enough for that to mean something. */
    CALIBRATED,
    /** The ranks are not uniform, or the model crashes, or it ignores or refuses simulated data. A right model gets this verdict in at most 1% of runs. */
    MISCALIBRATED,
    /** No fault was shown, but the run was too short, or too many simulations failed or mixed badly, or the posterior is the prior. */
    UNRELIABLE;

    /** The name used in reports. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
