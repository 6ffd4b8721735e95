package org.kemiri.sampler.internal.adapt;

/**
 * The constants of the default warm-up. Beside each heuristic stands what it gains in effective draws per gradient, or what
 * goes wrong without it. docs/warm-up.md gives the method, and says what the small models and the hard fits are.
 */
final class Policy {
    // The schedule.

    static final int LENGTH = 200;
    static final int LENGTH_FOR_MANY = 300;
    static final int MANY_DIMENSIONS = 32;
    static final int FIRST_FIT = 10;
    static final int FEWEST_DRAWS = 5;
    static final int LONGEST_EARLY_PHASE = 70;

    /** Long trajectories under a poor metric cost much and teach little. Gains 3% on the small models, and up to 28%. */
    static final int EARLY_DEPTH = 6;

    /** Heat costs 5%, but frees 90 of 200 chains from a shallow mode in five dimensions, where 1 gets out cold. */
    static final double HOTTEST = 5;

    /** Heat adds at most this much energy: with more, a hierarchical model of many parameters wanders far off. */
    static final double HEAT = 20;

    /** In log density, beyond the usual half for each coordinate. With no limit, chains on a Student-t reach 1e9. */
    static final double LONGEST_HEATED_FALL = 12;

    /** Growth changes nothing on the measured models. Without it, a slow climb runs on into the kept draws. */
    static final int NO_GROWTH_PAST = 1500;

    /** The most numbers that the history of positions may hold. */
    static final int NUMBERS_HELD = 1 << 22;

    // The approach from far out.

    /** A point is near if this many steps of the optimiser gain under {@link #NEAR}. */
    static final int LOOK_AHEAD = 10;

    /** For each coordinate. No funnel gains as much before its scale underflows, at a logarithm of -745. */
    static final double NEAR = 1000;

    static final int LONGEST_APPROACH = 2000;

    // The metric.

    /** The factor by which a direction's variance may seem off by chance, however many the draws. */
    static final double NOISE = 1.4;

    /** With few draws, a direction is corrected if its variance is off by more than this factor. */
    static final double CUT_OFF = 1.7;

    /** A direction off by this factor repays its cost per step, however cheap the gradient. */
    static final double STRONG = 6;

    /** Weaker directions beyond this many are kept only if they cost less than the gradient. */
    static final int AFFORDABLE_RANK = 24;

    /** Up to here, starting the loops of a low-rank product costs more than a dense product does. */
    static final int FEW_DIMENSIONS = 8;

    /** A metric can make fewer draws look normal. */
    static final int DRAWS_TO_JUDGE = 30;

    /** The {@link Misfit} under which a posterior counts as nearly normal. */
    static final double NEARLY_NORMAL = 0.5;

    // Where trajectories stop.

    /** On a normal, they stop once an end moves away at under this share of its speed. Gains 14% on the small models. */
    static final double SLACK = 0.4;

    /** They run on while they escape from the metric's normal by more than this. Costs 2%, and finds wide tails. */
    static final double ESCAPE = 2;

    /** Among many coordinates of which a few are slow, they last at least this long. Gains 44% on item responses. */
    static final double SHORTEST_TIME = 3;

    // Quarter turns and leaps.

    /** The other iterations are plain NUTS. Turns gain 82% on the small models. */
    static final double TURN_RATE = 0.98;

    static final double LARGEST_MISFIT_FOR_TURNS = 3;

    /** With more, a turn needs about as many steps as NUTS, which runs anyway. */
    static final int MOST_DIMENSIONS_FOR_TURNS = 64;

    /** Where the tails begin, in standard deviations. Turns by themselves often land on anything nearer. */
    static final double REACH = 3;

    /** Only NUTS tunes the step size, so when a poor metric gives way to a good one, quarter turns wait this long. */
    static final int RETUNING = 20;

    /** After so many iterations with turns, three in four are a bare turn. Saves 16% of the gradients of a small SBC fit that warms up for 1000. */
    static final int CLOSELY_WATCHED = 300;

    /** With more, a blind proposal seldom meets a tail that lies along one direction. */
    static final int MOST_DIMENSIONS_FOR_LEAPS = 3;

    /** Leaps gain 5% on the hard fits, and a factor of 2.4 on a minor mode. */
    static final double LEAP_RATE = 0.08;

    // Splitting steps.

    /** How far the energy may range within a step. Without splitting, 16 more hard fits fail. */
    static final double STEP_TOLERANCE = 3;

    static final int MOST_HALVINGS = 8;
    static final int HALVINGS_AT_WALL = 4;

    // New coordinates. Rescaling gains 6% on the small models, and without it 40 more hard fits fail.

    /** A coordinate whose misfit passes this may be a scale, lie on a curved ridge, or have an odd tail. */
    static final double SUSPECT = 0.2;

    static final int MOST_SUSPECTS = 24;

    /** In a vector up to this long, one element alone may be a scale. */
    static final int MOST_HYPERPARAMETERS = 8;

    /** A search for scales may come before the chain has settled. It is made once more if the misfit stays over this. */
    static final double SEARCH_AGAIN = 2;

    /** The share of a gradient's unexplained variance that a parabola may leave. Without bends, 8 more hard fits fail. */
    static final double BEND_GAIN = 0.1;

    /** The share to which a warp must bring a coordinate's distance from a normal. Warps gain 34% on the hard fits. */
    static final double WARP_GAIN = 0.85;

    // Thinning. Without it 1 more hard fit fails.

    /** How many of the coordinates that fit worst are watched for slow mixing. */
    static final int WATCHED = 8;

    /** A higher correlation between successive draws calls for a pilot run. */
    static final double SLOW_CORRELATION = 0.55;

    static final int PILOT = 200;
    static final int LONGEST_PILOT = 1600;

    /** The autocorrelation time of the kept draws that thinning aims at. */
    static final double WANTED_TIME = 3;

    static final int MOST_REPEATS = 24;

    private Policy() {}
}
