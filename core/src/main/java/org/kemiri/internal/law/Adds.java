package org.kemiri.internal.law;

/** What giving a parameter its value adds to the target. */
public enum Adds {
    NOTHING,
    PRIOR,
    PRIOR_AND_JACOBIAN
}
