package org.kemiri.sampler.internal.hamiltonian;

import org.kemiri.ModelException;
import org.kemiri.sampler.internal.Vectors;

/**
 * Jumps between the core of the metric's normal and its far tails, by independent proposals. Dynamics enter a rare, wide
 * component so seldom that a short chain never sees it. From the core a leap is tried only now and then, from a much wider
 * normal. From outside it is always tried, so the chain soon returns and may leave as much more often.
 */
public final class Leap extends Move {
    private static final double[] WIDTHS = {4, 12};

    private final double[] centre;
    private final double edge;
    private final double rate;
    private final double[] offset;
    private Point proposal;
    private boolean metWall;

    /**
     * @param centre the normal's, which may change only with the metric
     * @param reach the core's radius, in sds
     * @param rate the chance of a try from the core
     */
    public Leap(Dynamics dynamics, double[] centre, double reach, double rate) {
        super(dynamics);
        this.centre = centre;
        this.rate = rate;
        edge = reach * reach / 2;
        offset = new double[centre.length];
        proposal = new Point(centre.length);
    }

    public void run(Trajectory holder) {
        Point current = holder.current();
        moved = false;
        if (Double.isNaN(current.normalEnergy)) {
            Vectors.addScaled(offset, current.position, -1, centre);
            current.normalEnergy = dynamics.metric().kineticEnergy(offset);
        }
        boolean outwards = current.normalEnergy < edge;
        double uniform = outwards ? dynamics.rng.nextDouble() / rate : 0;
        if (uniform >= 1) {
            return;
        }
        double width = outwards ? WIDTHS[(int) (uniform * WIDTHS.length)] : 1;
        Vectors.addScaled(proposal.position, centre, width, dynamics.drawVelocity());
        double energy = width * width * dynamics.freshKineticEnergy();
        if (energy < edge == outwards || !evaluate()) {
            return;
        }
        double logRatio =
                outwards ? logOutwards(energy) + current.normalEnergy : -energy - logOutwards(current.normalEnergy);
        if (accepts(current.logDensity - proposal.logDensity + logRatio)) {
            proposal.normalEnergy = energy;
            proposal.kineticEnergy = current.kineticEnergy;
            holder.setCurrent(proposal);
            proposal = current;
        }
    }

    /** A proposal may lie where no path would go, so even a fatal error there only rejects it. */
    private boolean evaluate() {
        boolean defined;
        try {
            dynamics.evaluateDensity(proposal);
            defined = Double.isFinite(proposal.logDensity) && Vectors.isFinite(proposal.gradient);
        } catch (ModelException farOut) {
            defined = false;
        }
        metWall |= !defined;
        return defined;
    }

    /** Whether a proposal has had no density. A solver that fails far out may take long to do so. */
    public boolean metWall() {
        return metWall;
    }

    /** The log density of an outward proposal with this energy under the normal, on the scale on which an inward one's is -energy. */
    private double logOutwards(double energy) {
        double sum = 0;
        for (double width : WIDTHS) {
            sum += Math.exp(-energy / (width * width) - centre.length * Math.log(width));
        }
        return Math.log(rate * sum / WIDTHS.length);
    }
}
