package org.kemiri.sampler;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.Posterior;
import org.kemiri.Values;
import org.kemiri.internal.fitted.Observations;
import org.kemiri.internal.fitted.Predictor;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.diagnose.ParetoSmoothing;
import org.kemiri.util.internal.Sha256;

/** The log density of each observation at each draw. A missing observation has NaN, and counts for nothing. Immutable. */
public final class LogLikelihood {
    private final Draws draws;
    private final Values observed;

    /** What the observations were fitted with, if they were and it is known. */
    private final @Nullable Posterior fitted;

    LogLikelihood(Predictor.Scores scores, int chains) {
        this(scores, chains, null);
    }

    LogLikelihood(Predictor.Scores scores, int chains, @Nullable Posterior fitted) {
        this(Draws.of(scores.logLikelihood(), chains), scores.observed(), fitted);
    }

    private LogLikelihood(Draws draws, Values observed, @Nullable Posterior fitted) {
        this.fitted = fitted;
        this.draws = draws;
        this.observed = observed;
    }

    /** For log densities from elsewhere. A comparison can then check only the number of observations. */
    public static LogLikelihood of(Draws draws) {
        return new LogLikelihood(draws, Values.empty(), null);
    }

    /** Each observed variable's log densities, under its name. */
    public Draws draws() {
        return draws;
    }

    /**
     * For fitted observations: leave-one-out cross-validation by Pareto-smoothed importance sampling (Vehtari, Gelman and
     * Gabry 2017). It never refits, so read its {@linkplain Elpd#warnings warnings}.
     */
    public Elpd loo() {
        return estimate(true);
    }

    /** For held-out observations: the log of each one's mean density over the draws. */
    public Elpd predictiveDensity() {
        return estimate(false);
    }

    private Elpd estimate(boolean leaveOut) {
        if (draws.size() < 2) {
            throw new KemiriException("a predictive density needs at least 2 draws, got " + draws.size());
        }
        List<Elpd.Point> points = new ArrayList<>();
        for (Layout.Entry entry : draws.layout().entries()) {
            for (int element = 0, length = entry.length(); element < length; element++) {
                double[] column = draws.column(entry.offset() + element).values;
                String name = draws.layout().labelledName(entry, element);
                double within = Vectors.logMeanExp(column);
                if (within < Double.POSITIVE_INFINITY) {
                    ParetoSmoothing.Estimate out = leaveOut
                            ? ParetoSmoothing.leaveOut(column)
                            : new ParetoSmoothing.Estimate(within, Double.NaN);
                    points.add(new Elpd.Point(name, out.logDensity(), within - out.logDensity(), out.shape()));
                } else if (!Arrays.stream(column).allMatch(Double::isNaN)) {
                    throw new KemiriException("the log density of " + name + " is NaN or infinite at some draws");
                }
            }
        }
        boolean isSeries = leaveOut
                && fitted != null
                && new Observations(fitted, draws.layout()).time().isPresent();
        Elpd.Scheme scheme = isSeries ? Elpd.Scheme.OBSERVATIONS_OF_SERIES : Elpd.Scheme.OBSERVATIONS;
        return new Elpd(points, draws.size(), hash(), new Elpd.Method(scheme));
    }

    /** Of the numbers alone, so that models may name them differently. */
    private String hash() {
        if (observed.names().isEmpty()) {
            return "";
        }
        Sha256 hash = new Sha256();
        ByteBuffer number = ByteBuffer.allocate(Long.BYTES);
        for (String name : observed.names()) {
            for (double value : observed.get(name).toDoubles()) {
                if (!Double.isNaN(value)) {
                    hash.add(number.putDouble(0, value + 0.0).array());
                }
            }
        }
        return hash.finish();
    }
}
