package org.kemiri.sampler.parts;

/** Says when a stretch of a NUTS trajectory has gone far enough. Any rule that depends only on its arguments is exact. */
@FunctionalInterface
public interface StoppingRule {
    /** @param time the integration time from {@code earlier} to {@code later}; positive */
    boolean stops(PhasePoint earlier, PhasePoint later, double time);
}
