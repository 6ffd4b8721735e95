package org.kemiri.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.kemiri.Dim;
import org.kemiri.Index;
import org.kemiri.Ints;
import org.kemiri.Layout;
import org.kemiri.Mat;
import org.kemiri.Model;
import org.kemiri.NdArray;
import org.kemiri.Program;
import org.kemiri.Real;
import org.kemiri.Values;
import org.kemiri.Vec;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.Fit;
import org.kemiri.stan.Stan;

/** The models of the fits that the first release saved. A fit names its model by a hash, so none of them may change. */
enum ReleasedFits {
    GROUPS(
            new Groups(),
            Values.empty()
                    .with("shop", NdArray.ofLabels(new String[] {"Zürich", "opens in May", "b"}))
                    .with("x", new double[] {5, 5, -1})),
    SERIES(new Series(), Values.empty().with("T", 3)),
    VOLATILITY(new Volatility(), Values.empty().with("T", 2)),
    MIXTURE(new Mixture(), Values.empty().with("N", 2)),
    CENSORING(new Censoring(), Values.empty().with("dose", new double[] {0, 2})),
    MULTIVARIATE(new Multivariate(), Values.empty().with("site", NdArray.ofLabels(new String[] {"south", "east"}))),
    STAN(
            Stan.load(Path.of("src/test/resources/released/format-1/line.stan")),
            Values.empty().with("x_new", new double[] {10, -3}));

    static final int REPEATS = 200;

    final Program program;
    final Values newData;

    ReleasedFits(Model model, Values newData) {
        this.program = model.compile();
        this.newData = newData;
    }

    /** The mean and the mean square of each predicted element, each over {@link #REPEATS} predictions. */
    Map<String, SummaryStatistics> predictedMoments(Fit fit, long seed) {
        Map<String, SummaryStatistics> moments = new LinkedHashMap<>();
        SplittableRandom rng = new SplittableRandom(seed);
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            moments(fit.predict(newData, rng))
                    .forEach((name, value) -> moments.computeIfAbsent(name, unused -> new SummaryStatistics())
                            .addValue(value));
        }
        return moments;
    }

    static Map<String, Double> moments(Draws draws) {
        Map<String, Double> moments = new LinkedHashMap<>();
        double[][] rows = new double[draws.size()][draws.layout().width()];
        IntStream.range(0, rows.length).forEach(draw -> draws.copyRow(draw, rows[draw]));
        for (Layout.Entry entry : draws.layout().entries()) {
            for (int element = 0; element < entry.length(); element++) {
                String name = draws.layout().labelledName(entry, element);
                for (double[] row : rows) {
                    double value = row[entry.offset() + element];
                    moments.merge(name, value / rows.length, Double::sum);
                    moments.merge(name + "^2", value * value / rows.length, Double::sum);
                }
            }
        }
        return moments;
    }

    static final class Groups extends Model {
        final Dim n = dim("N"), shops = dim("J");
        final Index shop = index("shop", n, shops);
        final Vec x = data("x", n);
        final Real base = param("base", normal(0, 2)),
                tau = param("tau", studentT(4, 0, 1).above(0));
        final Real slope = param("slope", normal(0, 1));
        final Vec level = param("level", shops, normal(base, tau).nonCentred());
        final Vec mu = derived("mu", level.at(shop).plus(x.minus(x.mean()).times(slope)));
        final Vec y = observe("y", n, normal(mu, 0.5).allowMissing());
    }

    static final class Series extends Model {
        final Dim weeks = dim("T");
        final Real phi = param("phi", uniform(0, 1)), shut = param("shut", beta(1, 5));
        final Vec level = param(
                "level",
                weeks,
                markov(normal(0, 1), last -> normal(last.times(phi), 0.3)).nonCentred());
        final Ints count = observe("count", weeks, poissonLog(level).zeroInflated(shut));
    }

    static final class Volatility extends Model {
        final Dim days = dim("T");
        final Real firstSd = data("first_sd");
        final Real omega = param("omega", halfNormal(1)), react = param("react", beta(2, 2));
        final Vec y = observe(
                "y",
                days,
                recurrence(
                        firstSd.square(),
                        v -> normal(0, v.sqrt()),
                        (v, today) -> omega.plus(react.times(today.square())).plus(v.times(0.2))));
    }

    static final class Mixture extends Model {
        final Dim n = dim("N"), kinds = dim("K", 2);
        final Vec weights = param("weights", kinds, dirichlet(vector(kinds, constant(2), constant(2))));
        final Vec means = param("means", kinds, normal(0, 3).ordered());
        final Vec y = observe("y", n, mixture(weights, normal(means, 0.5)));
    }

    static final class Censoring extends Model {
        final Dim n = dim("N");
        final Vec dose = data("dose", n);
        final Real end = data("end");
        final Real shape = param("shape", gamma(4, 2)), effect = param("effect", normal(0, 1));
        final Vec time =
                observe("time", n, weibull(shape, dose.times(effect).exp()).censoredAbove(end));
    }

    static final class Multivariate extends Model {
        final Dim n = dim("N"), sites = dim("J"), terms = dim("K", 2);
        final Index site = index("site", n, sites);
        final Vec centre = param("centre", terms, normal(0, 1)), spread = param("spread", terms, halfNormal(1));
        final Mat factor = param("factor", terms, terms, lkjCholesky(2));
        final Mat effects = param(
                "effects",
                sites,
                terms,
                multiNormalCholesky(centre, factor.scaleRows(spread)).nonCentred());
        final Vec mu = derived("mu", effects.at(site).rowSums());
        final Vec y = observe("y", n, normal(mu, 1));
    }
}
