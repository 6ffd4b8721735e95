package org.kemiri.sbc;

/** Where the evidence points, in a run that is not calibrated. */
public enum Cause {
    /** The run found no error. */
    NONE,
    /** Bad ranks cluster in unhealthy fits, most fits diverge, or the model simulated itself and so cannot disagree with its generator. */
    SAMPLER,
    /** Healthy fits have bad ranks too, or simulated data are ignored or refused: the model and the generator describe different processes. */
    MISMATCH,
    /** Too many fits are unhealthy to tell. */
    UNCLEAR,
    /** The model met a bad index, a wrong size or {@code fatal_error}. */
    CRASH,
    /** The posterior has several modes, and the fits that missed one can account for the bad ranks. */
    MODES,
    /** The generator failed too often for the ranks to judge the model, so the run is unreliable. */
    GENERATOR
}
