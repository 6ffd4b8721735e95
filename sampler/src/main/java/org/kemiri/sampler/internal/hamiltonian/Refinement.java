package org.kemiri.sampler.internal.hamiltonian;

/**
 * Splits a step whose energy error is large into 2, 4, 8 or more short ones, so that a neck or a cliff costs time and not
 * mass. This is the deterministic form of WALNUTS (Bou-Rabee, Carpenter, Kleppe and Liu, arXiv:2506.18746).
 */
public final class Refinement {
    private final Dynamics dynamics;
    private final Point back;
    private final double tolerance;
    private final int mostHalvings;
    private final int halvingsAtWall;

    /**
     * @param tolerance how far the energy may range within a step
     * @param halvingsAtWall after so many, a point with no density is taken for a wall, which no step size helps with
     */
    public Refinement(Dynamics dynamics, int dimension, double tolerance, int mostHalvings, int halvingsAtWall) {
        this.dynamics = dynamics;
        this.tolerance = tolerance;
        this.mostHalvings = mostHalvings;
        this.halvingsAtWall = halvingsAtWall;
        back = new Point(dimension);
    }

    /** Whether a whole step needs no splitting. */
    boolean tolerates(Point from, Point to) {
        return Math.abs(dynamics.energyError(to, from.energy())) <= tolerance;
    }

    /**
     * Takes again a step that is not tolerated. Returns false if the step back from its end would be split less, and so
     * would not return: then the end may not be used.
     */
    boolean retake(Point from, Point to, double size) {
        int halvings = 1;
        while (!settles(from, to, size, halvings)) {
            halvings++;
        }
        for (int fewer = 0; fewer < halvings && Double.isFinite(to.energy()); fewer++) {
            if (settles(to, back, -size, fewer)) {
                return false;
            }
        }
        return true;
    }

    /** The range of the energy is the same in both directions, and lets a hopeless try end early. */
    private boolean settles(Point from, Point to, double size, int halvings) {
        double lowest = 0, highest = 0;
        for (int i = 0; i < 1 << halvings; i++) {
            dynamics.step(i == 0 ? from : to, to, size / (1 << halvings));
            double error = dynamics.energyError(to, from.energy());
            if (!Double.isFinite(error)) {
                return halvings >= halvingsAtWall;
            }
            lowest = Math.min(lowest, error);
            highest = Math.max(highest, error);
            if (highest - lowest > tolerance && halvings < mostHalvings) {
                return false;
            }
        }
        return true;
    }
}
