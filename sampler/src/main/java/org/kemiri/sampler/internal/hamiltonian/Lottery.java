package org.kemiri.sampler.internal.hamiltonian;

import java.util.random.RandomGenerator;

/**
 * Picks the draw among the points of a NUTS trajectory: by weight within each doubling, and with a bias towards the
 * latest doubling. Points are known by their place in the trajectory's pool.
 */
final class Lottery {
    /** Weights are rescaled when one passes exp of this, long before a sum of them overflows. */
    private static final double LARGEST_LOG_WEIGHT = 300;

    private final RandomGenerator rng;

    private int draw;
    private int candidate;
    /** A point that is eligible weighs exp(-energy error - shift). */
    private double shift;

    private double oldWeight;
    private double newWeight;

    boolean moved;
    double acceptSum;
    double symmetricAcceptSum;

    Lottery(RandomGenerator rng) {
        this.rng = rng;
    }

    void open(int start) {
        draw = start;
        candidate = start;
        moved = false;
        shift = 0;
        oldWeight = 1;
        newWeight = 0;
        acceptSum = 0;
        symmetricAcceptSum = 0;
    }

    /** A step that had to be split counts as rejected, or warm-up would lengthen the steps until all were. */
    void enter(int point, double energyError, boolean split, boolean eligible) {
        double weight = Math.exp(-energyError);
        if (!split) {
            double accept = Math.min(1, weight);
            acceptSum += accept;
            symmetricAcceptSum += 2 * accept / (1 + weight);
        }
        weight = shifted(weight, energyError);
        if (eligible) {
            newWeight += weight;
            candidate = rng.nextDouble() * newWeight < weight ? point : candidate;
        }
    }

    /** Keeps the points entered since the last call. Those of a doubling that is not kept are never drawn. */
    void keepDoubling() {
        if (rng.nextDouble() * oldWeight < newWeight) {
            draw = candidate;
            moved = true;
        }
        oldWeight += newWeight;
        newWeight = 0;
    }

    int draw() {
        return draw;
    }

    /** A bit for each point that may yet be drawn. */
    long held() {
        return 1L << draw | 1L << candidate;
    }

    private double shifted(double weight, double energyError) {
        if (-energyError - shift > LARGEST_LOG_WEIGHT) {
            double rescale = Math.exp(shift + energyError);
            oldWeight *= rescale;
            newWeight *= rescale;
            shift = -energyError;
        }
        return shift == 0 ? weight : Math.exp(-energyError - shift);
    }
}
