package org.kemiri.sbc.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.Posterior;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.Elpd;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.FittedModel;
import org.kemiri.sampler.LogLikelihood;

/**
 * How well does a model predict observations that it has not seen? By default each is left out in turn, by importance
 * sampling where that is sound and by a refit where it is not; and a series is predicted from its past alone. Models
 * that are scored alike can go into a {@link org.kemiri.sampler.Comparison}.
 */
public final class CrossValidation extends Study<CrossValidation> {
    static final int USUAL_REFITS = 30;

    enum Way {
        AUTOMATIC,
        OBSERVATIONS,
        GROUPS,
        FUTURE
    }

    final Posterior posterior;
    final Draws draws;
    Way way = Way.AUTOMATIC;

    /** The size or the data that gives the groups or the times. */
    @Nullable
    String key;

    int folds;
    int lastSteps;

    @Nullable
    Integer mostRefits;

    /** Shared by the copies of one study, since it may be large. */
    private final LogLikelihood[] scores = new LogLikelihood[1];

    private CrossValidation(Posterior posterior, Draws draws) {
        this.posterior = posterior;
        this.draws = draws;
    }

    /** @throws KemiriException for a loaded fit that lacks its data, or one of a hand-written density */
    public static CrossValidation of(Fit fit) {
        if (fit.target() instanceof Posterior posterior) return of(posterior, fit.draws());
        throw new KemiriException("cross-validation needs a model that is bound to its data. For a loaded fit, use"
                + " CrossValidation.of(posterior, fit.draws())");
    }

    /** @param draws those of a fit to all the data */
    public static CrossValidation of(Posterior posterior, Draws draws) {
        return new CrossValidation(posterior, draws);
    }

    /** Leaves out each observation in turn, even those of a series. */
    public CrossValidation byObservation() {
        return choose(Way.OBSERVATIONS, null);
    }

    /**
     * Leaves out each group in turn, and scores it as a whole: how well would the model predict a new one?
     *
     * @param name data that hold each observation's group, or a size along which the observations lie
     */
    public CrossValidation byGroup(String name) {
        return choose(Way.GROUPS, name);
    }

    /**
     * Predicts each observation from those at earlier times. The first fifth of the times is only learned from.
     *
     * @param time data that hold each observation's time, or a size along which the observations lie in order
     */
    public CrossValidation fromPast(String time) {
        return choose(Way.FUTURE, time);
    }

    private CrossValidation choose(Way chosen, @Nullable String name) {
        require(way == Way.AUTOMATIC, "leave out observations, groups or the future: choose one");
        return with(next -> {
            next.way = chosen;
            next.key = name;
        });
    }

    /** Deals the observations, or the groups, into this many folds at random, and refits without each fold. */
    public CrossValidation withFolds(int count) {
        require(count >= 2, "the number of folds must be at least 2, but is " + count);
        return with(next -> next.folds = count);
    }

    /** For a series: scores only the observations at this many of the latest times. */
    public CrossValidation withLastSteps(int count) {
        require(count >= 1, "the number of steps must be at least 1, but is " + count);
        return with(next -> next.lastSteps = count);
    }

    /**
     * If more observations than this have a high Pareto k, none is refitted; 30 by default. A series, which has no limit
     * by default, fails if it needs more.
     */
    public CrossValidation withMostRefits(int count) {
        require(count >= 0, "the number of refits cannot be negative, but is " + count);
        return with(next -> next.mostRefits = count);
    }

    /** The log density of each observation at each draw of the fit to all the data. */
    public LogLikelihood logLikelihood() {
        synchronized (scores) {
            if (scores[0] == null) scores[0] = FittedModel.of(posterior, draws).logLikelihood();
            return scores[0];
        }
    }

    /** If the model makes a series of its observations: the size or the data that gives their times. */
    public Optional<String> time() {
        return Division.observations(this).time();
    }

    /**
     * What {@link #run} will leave out.
     *
     * @throws KemiriException if the observations cannot be divided in the way that was chosen
     */
    public Elpd.Scheme scheme() {
        return new Division(this).scheme;
    }

    @Override
    public Fits prepare() {
        return new HeldOutFits(this, new Division(this));
    }

    /** @throws KemiriException if the model's observations cannot be told apart, or not in the way that was chosen */
    public Elpd run() {
        Division division = new Division(this);
        if (division.scheme == Elpd.Scheme.OBSERVATIONS) return refineImportanceSampling(division);
        HeldOutFits fits = new HeldOutFits(this, division);
        try (FitRun run = new FitRun(this, fits)) {
            HeldOutScores held = new HeldOutScores(this, division, run);
            List<Elpd.Point> points = division.scheme == Elpd.Scheme.FUTURE
                    ? held.fromPast()
                    : division.isOneUnitEach() ? held.bridged(division.allParts()) : held.byFolds();
            String observations = logLikelihood().predictiveDensity().observations();
            return new Elpd(
                    points,
                    draws.size(),
                    observations.isEmpty() ? "" : observations + " " + division.hash(),
                    new Elpd.Method(division.scheme, run.count(), held.doubts()));
        }
    }

    private Elpd refineImportanceSampling(Division division) {
        Elpd loo = logLikelihood().loo();
        List<Elpd.Point> points = new ArrayList<>(loo.points());
        // Each observation is a part, in the order of the points.
        List<Integer> high = division.allParts().stream()
                .filter(part -> points.get(part).paretoK() > loo.paretoLimit())
                .toList();
        int most = mostRefits == null ? USUAL_REFITS : mostRefits;
        List<String> doubts = new ArrayList<>();
        int refits = 0;
        HeldOutFits fits = null;
        try {
            if (!high.isEmpty() && high.size() <= most) fits = new HeldOutFits(this, division);
        } catch (KemiriException e) {
            doubts.add("They could not be refitted: " + e.getMessage());
        }
        if (fits != null) {
            try (FitRun run = new FitRun(this, fits)) {
                HeldOutScores held = new HeldOutScores(this, division, run);
                List<Elpd.Point> exact = held.bridged(high);
                for (int i = 0; i < high.size(); i++) {
                    if (!Double.isNaN(exact.get(i).elpd())) points.set(high.get(i), exact.get(i));
                }
                doubts.addAll(held.doubts());
                refits = run.count();
            }
        } else if (high.size() > most) {
            doubts.add("They were not refitted, since the limit is " + most + ". With kemiri score, give --max-refits "
                    + high.size() + " or --folds 10; in Java, withMostRefits or withFolds.");
        }
        return new Elpd(points, loo.draws(), loo.observations(), new Elpd.Method(division.scheme, refits, doubts));
    }
}
