package org.kemiri.sbc.study;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.kemiri.DataException;
import org.kemiri.Input;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.internal.fitted.Observations;
import org.kemiri.internal.fitted.Reweighting;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.Elpd.Scheme;
import org.kemiri.sampler.FittedModel;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sbc.internal.run.Fitter;
import org.kemiri.sbc.study.Division.Unit;

/**
 * The refits of a {@link CrossValidation}. A task is a part, and the weight that its observations keep. If a part is one
 * unit, the result is that unit's log density at each draw. Otherwise it is two numbers for each unit that the refit can
 * score: the log predictive density, and the effective number of draws behind it.
 */
final class HeldOutFits extends PreparedFits {
    /** A refit serves for later times too, reweighted, while this share of its draws stays effective. */
    private static final double LEAST_EFFECTIVE = 0.2;

    private static final int MOST_KEPT_DRAWS = 2000;
    private static final int CHECKED_DRAWS = 4;

    private final Posterior posterior;
    private final Division division;
    private final Draws scores;
    private final Program weighted;

    /** @throws KemiriException if the model cannot be fitted without some of its observations */
    HeldOutFits(CrossValidation study, Division division) {
        super(
                study,
                "cross-validation",
                new Fitter(study.sampler, CHAINS, EFFECTIVE),
                study.posterior.program(),
                study.posterior.data());
        posterior = study.posterior;
        this.division = division;
        scores = study.logLikelihood().draws();
        inputs.put("division of the data", division.parts.size() + " " + division.hash());
        weighted = chooseProgram(study.draws);
    }

    /**
     * Dropping terms is exact, where subtracting a {@code log_lik} from the whole density can cancel. So the terms are
     * dropped if they can be told apart, and are what the scores say.
     */
    private Program chooseProgram(Draws draws) {
        Reweighting model = Reweighting.of(posterior.program());
        boolean hasOwnScores = scores.layout().find(Reweighting.LOG_LIKELIHOOD).isPresent();
        Program keeping = null;
        try {
            keeping = model.keeping();
            if (leavesOutScores(keeping, draws)) return keeping;
        } catch (KemiriException e) {
            if (!hasOwnScores) throw e;
        }
        Study.require(
                hasOwnScores,
                posterior.name()
                        + " cannot be refitted without some observations, since its density is not the sum of its priors and their scores, as happens with a discrete unknown, an exact Gaussian process or an outcome that is a series and allows missing values"
                        + (division.scheme == Scheme.OBSERVATIONS
                                ? ""
                                : ". Score new data with --held-out, or leave single observations out with --loo alone (in Java, byObservation())"));
        Study.require(
                keeping == null || division.scheme == Scheme.OBSERVATIONS || !splitsAJointDensity(keeping, draws),
                "the model draws its observations jointly, and the elements of log_lik do not add up to that density, so"
                        + " several cannot be left out together. Make each element conditional on the earlier ones alone");
        Program subtracting = model.subtracting();
        Study.require(
                division.scheme != Scheme.FUTURE
                        || posterior.program().observed().stream().noneMatch(name -> looksAhead(name, draws)),
                "elements of log_lik depend on later observations, which lets the future inform the past. Make each"
                        + " element conditional on the earlier ones alone, as a filter does");
        return subtracting;
    }

    /** Whether swapping an outcome's last two unequal values changes earlier scores. Its mean and sd stay as they are. */
    private boolean looksAhead(String outcome, Draws draws) {
        String time = Objects.requireNonNull(division.key);
        try {
            NdArray y = posterior.data().get(outcome);
            Layout own = new Layout.Builder()
                    .add(outcome, Layout.Role.GENERATED, false, y.sizes())
                    .build();
            double[] times = new Observations(posterior, own).by(time);
            Comparator<Integer> inTime = Comparator.comparingDouble(i -> times[i]);
            int last = IntStream.range(0, times.length).boxed().max(inTime).orElseThrow();
            int other = IntStream.range(0, times.length)
                    .filter(i -> y.get(i) != y.get(last))
                    .boxed()
                    .max(inTime)
                    .orElse(last);
            double[] swapped = y.toDoubles();
            swapped[last] = y.get(other);
            swapped[other] = y.get(last);
            Values data = posterior.data().with(outcome, NdArray.of(y.sizes(), swapped, y.isInteger()));
            List<double[]> position = List.of(position(posterior, draws, 0));
            Draws before = scoresAt(posterior, position, seed);
            Draws after = scoresAt(posterior.program().bind(data, posterior.seed()), position, seed);
            double[] scored = new Observations(posterior, scores.layout()).by(time);
            return IntStream.range(0, scored.length)
                    .filter(column -> scored[column] < times[other])
                    .anyMatch(column -> {
                        double was = before.column(column).toArray()[0];
                        return Math.abs(after.column(column).toArray()[0] - was) > 1e-6 * (1 + Math.abs(was));
                    });
        } catch (DataException hasNoTimesOrCannotBeSwapped) {
            return false;
        }
    }

    /** As the densities of each element of a Gaussian process given all the others do. */
    private boolean splitsAJointDensity(Program keeping, Draws draws) {
        Values data = posterior.data();
        int terms = 0;
        for (Input mask : masks(keeping)) {
            NdArray none = uniform(mask, 0);
            data = data.with(mask.name(), none);
            terms += none.length();
        }
        int width = scores.layout().width();
        return terms > 0
                && terms < width
                && !differsByScores(keeping.bind(data, posterior.seed()), new double[width], draws);
    }

    private static List<Input> masks(Program program) {
        return program.inputs().stream()
                .filter(input -> input.name().endsWith(Reweighting.KEPT))
                .toList();
    }

    private NdArray uniform(Input mask, double weight) {
        String observed = mask.name().substring(0, mask.name().length() - Reweighting.KEPT.length());
        List<Integer> sizes = posterior.data().get(observed).sizes().subList(0, mask.rank());
        return NdArray.of(sizes, Vectors.filled(sizes.stream().reduce(1, Math::multiplyExact), weight), false);
    }

    private boolean leavesOutScores(Program candidate, Draws draws) {
        double[] weights = new double[scores.layout().width()];
        Arrays.setAll(weights, column -> column * 0.618034 % 1);
        return differsByScores(bind(candidate, weights), weights, draws);
    }

    /** Whether weights change the density as the scores say, up to a constant, at a few of the fit's draws. */
    private boolean differsByScores(Posterior reweighted, double[] weights, Draws draws) {
        var whole = posterior.newLogDensityValue();
        var partial = reweighted.newLogDensityValue();
        double[] row = new double[weights.length];
        double[] gaps = new double[CHECKED_DRAWS];
        double scale = 1;
        List<double[]> positions = new ArrayList<>();
        for (int i = 0; i < gaps.length; i++) positions.add(position(posterior, draws, i * draws.size() / gaps.length));
        Draws fresh = scoresAt(posterior, positions, seed);
        for (int i = 0; i < gaps.length; i++) {
            fresh.copyRow(i, row);
            gaps[i] = whole.applyAsDouble(positions.get(i)) - partial.applyAsDouble(positions.get(i));
            for (int column = 0; column < row.length; column++) {
                if (Double.isNaN(row[column])) continue;
                gaps[i] -= (1 - weights[column]) * row[column];
                scale += Math.abs(row[column]);
            }
        }
        double tolerance = 1e-6 + 1e-9 * scale;
        return Arrays.stream(gaps).allMatch(gap -> Math.abs(gap - gaps[0]) <= tolerance);
    }

    private Posterior bind(Program program, double[] weights) {
        Values data = posterior.data();
        List<Layout.Entry> entries = scores.layout().entries();
        for (Input mask : masks(program)) {
            // A log_lik stands for whichever one variable is observed.
            Layout.Entry entry = entries.stream()
                    .filter(each -> mask.name().equals(each.name() + Reweighting.KEPT)
                            || each.name().equals(Reweighting.LOG_LIKELIHOOD))
                    .findFirst()
                    .orElse(null);
            if (entry != null) {
                double[] own = Arrays.copyOfRange(weights, entry.offset(), entry.offset() + entry.length());
                data = data.with(mask.name(), NdArray.of(entry.sizes(), own, false));
            } else {
                data = data.with(mask.name(), uniform(mask, 1));
            }
        }
        return program.bind(data, posterior.seed());
    }

    private static Draws scoresAt(Posterior model, List<double[]> positions, long own) {
        return FittedModel.of(model, record(model, positions, own))
                .logLikelihood()
                .draws();
    }

    @Override
    Result compute(List<Double> task) {
        int part = task.get(0).intValue();
        double[] weights = Vectors.filled(scores.layout().width(), 1);
        division.leftOut(part).forEach(column -> weights[column] = task.get(1));
        Fitter.Sample fit = fitter.fit(bind(weighted, weights), seedOf(task));
        List<double[]> positions = fit.positions();
        if (division.isOneUnitEach()) {
            int count = Math.min(MOST_KEPT_DRAWS, positions.size());
            List<double[]> spaced = new ArrayList<>();
            for (int i = 0; i < count; i++) spaced.add(positions.get((int) ((long) i * positions.size() / count)));
            return new Result(
                    task,
                    fit.health(),
                    logDensity(
                            scoresAt(posterior, spaced, seedOf(task)),
                            division.parts.get(part).get(0)));
        }
        return new Result(task, fit.health(), predict(scoresAt(posterior, positions, seedOf(task)), part));
    }

    private double[] predict(Draws refitted, int start) {
        DoubleStream.Builder values = DoubleStream.builder();
        double[] logWeights = new double[refitted.size()];
        int end = division.scheme == Scheme.FUTURE ? division.parts.size() : start + 1;
        for (int part = start;
                part < end && Weights.of(logWeights).effective() >= LEAST_EFFECTIVE * logWeights.length;
                part++) {
            double[] before = logWeights.clone();
            double total = Vectors.logMeanExp(before);
            for (Unit unit : division.parts.get(part)) {
                double[] terms = logDensity(refitted, unit);
                Vectors.addScaled(logWeights, 1, terms);
                Vectors.addScaled(terms, 1, before);
                values.add(Vectors.logMeanExp(terms) - total)
                        .add(Weights.of(terms).effective());
            }
        }
        return values.build().toArray();
    }

    /** That of a unit, at each draw. Parameters that give it no density at all, as an overflow does, predict it as impossible. */
    static double[] logDensity(Draws scores, Unit unit) {
        double[] sum = new double[scores.size()];
        for (int column : unit.columns())
            Vectors.addScaled(sum, 1, scores.column(column).toArray());
        Arrays.setAll(sum, draw -> Double.isNaN(sum[draw]) ? Double.NEGATIVE_INFINITY : sum[draw]);
        return sum;
    }

    @Override
    int width() {
        return MOST_KEPT_DRAWS;
    }
}
