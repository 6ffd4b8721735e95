package org.kemiri.sbc;

/** Where the evidence of a miscalibrated run points. */
public enum Cause {
    /** The run is not miscalibrated. */
    NONE,
    /** Bad ranks cluster in unhealthy fits, most fits diverge, or the model simulated itself and so cannot disagree with its generator. */
    SAMPLER,
    /** Healthy fits have bad ranks too: the model and the generator describe different processes. */
    MISMATCH,
    /** Too many fits are unhealthy to tell. */
    UNCLEAR
}
