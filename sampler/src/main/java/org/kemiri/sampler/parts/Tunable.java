package org.kemiri.sampler.parts;

/** A chain as its {@link Tuner} sees it. */
public interface Tunable {
    /** Takes one transition, and returns its mean acceptance probability. */
    double transition();

    PhasePoint state();

    double nominalStepSize();

    void setStepSize(double stepSize);

    /** Doubles or halves the step size to find the largest at which a single step is accepted with probability 0.8. */
    void searchStepSize();

    void setMetric(Metric metric);

    /** Lets the chain move in new coordinates, which {@code map} takes to the present ones. The metric stays as it is. */
    void changeCoordinates(CoordinateMap map);
}
