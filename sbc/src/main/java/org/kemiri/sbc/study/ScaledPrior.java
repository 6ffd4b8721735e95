package org.kemiri.sbc.study;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.kemiri.Layout;
import org.kemiri.Posterior;
import org.kemiri.internal.fitted.Reweighting;
import org.kemiri.sampler.internal.diagnose.ParetoSmoothing;
import org.kemiri.sbc.study.SensitivityReport.Finding;
import org.kemiri.sbc.study.SensitivityReport.Scaled;

/** What is known so far of one prior in a {@link Sensitivity}. */
final class ScaledPrior {
    /** Reweighting must also give sds, which needs lighter tails than the usual limit of 0.7 allows. */
    private static final double HIGHEST_PARETO_K = 0.5;

    private static final double HIGHEST_PARETO_K_OF_SQUARES = 0.7;

    /** Pareto k ignores the scale of the weights, so it may be high where they hardly differ. */
    private static final double NEARLY_EVEN = 0.98;

    private static final double LEAST_EFFECTIVE = 0.25;
    private static final int MOST_COORDINATES = 200;

    final int index;
    final Reweighting.Prior statement;
    final NavigableMap<Double, Scaled> curve = new TreeMap<>();

    /** The powers whose refits were unreliable. */
    final Set<Double> lost = new HashSet<>();

    final List<String> remarks = new ArrayList<>();
    Finding finding = Finding.WEAK;

    /** For a conflict, {@link PriorScores.Place#distance}. */
    double distance;

    /** The unconstrained coordinates that it is a density of, if they can be judged one by one. */
    final int[] coordinates;

    private final PowerFits fits;
    private final Posterior term;
    private final double[] logDensities;
    private final Scaled fitted;
    private final Set<Integer> unbounded = new HashSet<>();

    ScaledPrior(PowerFits fits, int index, List<double[]> positions, Scaled fitted) {
        this.fits = fits;
        this.index = index;
        statement = fits.model.priors().get(index);
        term = fits.bind(fits.model.logDensityOf(index));
        logDensities = positions.stream().mapToDouble(term.newLogDensityValue()).toArray();
        curve.put(1.0, fitted);
        this.fitted = fitted;
        double[] gradient = gradient(term, positions.get(0));
        int[] own = statement.parameters().stream()
                .flatMap(name -> fits.posterior.coordinates().find(name).stream())
                .flatMapToInt(entry -> IntStream.range(entry.offset(), entry.offset() + entry.length()))
                .filter(coordinate -> gradient[coordinate] != 0)
                .toArray();
        coordinates = statement.isDirect() || own.length == 1 ? own : new int[0];
    }

    private static double[] gradient(Posterior density, double[] position) {
        double[] gradient = new double[position.length];
        density.newDensity().evaluate(position, gradient);
        return gradient;
    }

    /** Whether no power changes it: it is uniform where the posterior lies, or the data switch it off. */
    boolean isFlat() {
        return Arrays.stream(logDensities).allMatch(value -> value == logDensities[0]);
    }

    /**
     * The weights that give the fit's draws this power of the prior, if they can be trusted.
     *
     * @param values the draws of each quantity
     */
    Optional<Weights> weights(double power, double[][] values) {
        double[] logRatios =
                Arrays.stream(logDensities).map(value -> (power - 1) * value).toArray();
        Weights weights = Weights.of(logRatios);
        double effective = weights.effective() / logRatios.length;
        boolean isSound = effective >= NEARLY_EVEN
                || (effective >= LEAST_EFFECTIVE
                        && !(paretoK(draw -> logRatios[draw]) > HIGHEST_PARETO_K)
                        && IntStream.range(0, values.length).noneMatch(i -> hidesVariance(logRatios, values[i], i)));
        return isSound ? Optional.of(weights) : Optional.empty();
    }

    /** Sound weights still understate the sd of a skewed quantity if they are largest where it is. */
    private boolean hidesVariance(double[] logRatios, double[] draws, int quantity) {
        double mean = fitted.means().get(quantity), sd = fitted.sds().get(quantity);
        return sd > 0
                && paretoK(draw -> logRatios[draw] + Math.log1p(Math.pow((draws[draw] - mean) / sd, 2)))
                        > HIGHEST_PARETO_K_OF_SQUARES;
    }

    /** A term is the ratio that leaving out an observation with the opposite log density would give. */
    private double paretoK(IntToDoubleFunction logTerm) {
        double[] opposites = new double[logDensities.length];
        Arrays.setAll(opposites, draw -> -logTerm.applyAsDouble(draw));
        return ParetoSmoothing.leaveOut(opposites).shape();
    }

    /** How far half or double strength moves a quantity: its mean in sds, or its sd in proportion. */
    double movement(int quantity) {
        double sd = fitted.sds().get(quantity);
        double most = 0;
        for (Scaled point : curve.subMap(0.5, true, 2.0, true).values()) {
            double shift = Math.abs(point.means().get(quantity) - fitted.means().get(quantity)) / sd;
            double stretch = Math.abs(Math.log(point.sds().get(quantity) / sd));
            // A constant, such as a corner of a correlation matrix, varies only by rounding.
            if (sd > 1e-12 * Math.abs(fitted.means().get(quantity))) most = Math.max(most, Math.max(shift, stretch));
        }
        return most;
    }

    int mostMoved() {
        return IntStream.range(0, fits.quantities.size())
                .boxed()
                .max(Comparator.comparingDouble(this::movement))
                .orElseThrow();
    }

    /** Of very many coordinates, those on which the prior pulls hardest. */
    List<PriorScores> scores(double[] spread) {
        Posterior withJacobian = fits.bind(fits.model.alone(index));
        ToDoubleFunction<double[]> alone = withJacobian.newLogDensityValue();
        double[] pull = gradient(term, PriorScores.medians(spread));
        double[] whole = gradient(withJacobian, PriorScores.medians(spread));
        Arrays.stream(coordinates)
                .filter(i -> Math.abs(whole[i] - pull[i]) <= 1e-9 * Math.abs(pull[i]))
                .forEach(unbounded::add);
        return Arrays.stream(coordinates)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -Math.abs(pull[i]) * (spread[3 * i + 2] - spread[3 * i])))
                .limit(MOST_COORDINATES)
                .map(i -> new PriorScores(alone, i, spread))
                .toList();
    }

    /** Whether a coordinate of {@link #scores} has no Jacobian that varies. */
    boolean isUnbounded(int coordinate) {
        return unbounded.contains(coordinate);
    }

    /** The element that a coordinate stands for, or its variable if they do not correspond. */
    String nameOf(int coordinate) {
        Layout layout = fits.posterior.layout();
        for (Layout.Entry free : fits.posterior.coordinates().entries()) {
            if (coordinate >= free.offset() && coordinate < free.offset() + free.length()) {
                return layout.find(free.name())
                        .filter(entry ->
                                entry.length() == free.length() && entry.sizes().size() <= 1)
                        .map(entry -> layout.labelledName(entry, coordinate - free.offset()))
                        .orElse(free.name());
            }
        }
        throw new IllegalArgumentException("no coordinate " + coordinate);
    }
}
