package org.kemiri.sampler;

/** The sampler's figures for each draw, in the order of Stan CSV's leading columns. */
public enum Statistic {
    LOG_DENSITY("lp__"),
    ACCEPT_STAT("accept_stat__"),
    STEP_SIZE("stepsize__"),
    TREE_DEPTH("treedepth__"),
    /** The gradients of this iteration, and any spent outside trajectories since the one before. */
    GRADIENTS("n_leapfrog__"),
    DIVERGENT("divergent__"),
    ENERGY("energy__");

    private final String column;

    Statistic(String column) {
        this.column = column;
    }

    /** The name in a Stan CSV header. */
    public String column() {
        return column;
    }

    static void read(Transition transition, long gradients, double[] row) {
        row[LOG_DENSITY.ordinal()] = transition.logDensity();
        row[ACCEPT_STAT.ordinal()] = transition.acceptStat();
        row[STEP_SIZE.ordinal()] = transition.stepSize();
        row[TREE_DEPTH.ordinal()] = transition.treeDepth();
        row[GRADIENTS.ordinal()] = (double) gradients;
        row[DIVERGENT.ordinal()] = transition.divergent() ? 1 : 0;
        row[ENERGY.ordinal()] = transition.energy();
    }
}
