package org.kemiri;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.kemiri.Points.logNormal;

import java.util.Arrays;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.BetaDistribution;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.apache.commons.math3.distribution.GammaDistribution;
import org.apache.commons.math3.distribution.LogNormalDistribution;
import org.apache.commons.math3.distribution.MultivariateNormalDistribution;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.PoissonDistribution;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.distribution.WeibullDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.kemiri.internal.fitted.Predictor;

/** Each construct of the language, against its density written out by hand. */
class DensityTest {
    private static final double[] XS = {0.5, -1, 2, 0.25};
    private static final double[] YS = {1.2, 0.3, 2.5, 0.7};
    private static final NormalDistribution STANDARD = new NormalDistribution();

    /** A model with its data, its log prior and the log density of each observation. */
    abstract static class Case extends Model {
        final Dim n = dim("N");
        Values data = Values.empty().with("y", NdArray.of(YS)).with("x", NdArray.of(XS));

        abstract double prior(Values v);

        abstract double likelihood(Values v, int i);

        @Override
        public String toString() {
            return name();
        }

        static double sum(int count, IntToDoubleFunction term) {
            return IntStream.range(0, count).mapToDouble(term).sum();
        }
    }

    static final class Groups extends Case {
        final Dim j = dim("J"), k = dim("K");
        final Mat w = data("w", n, k);
        final Index group = index("group", n, j);
        final Ints trials = integers("trials", n);
        final Real base = param("base", normal(0, 1.5)),
                tau = param("tau", studentT(4, 0, 1).above(0));
        final Vec effect = param("effect", j, normal(base, tau).nonCentred("z"));
        final Vec slope = param("slope", k, laplace(0, 2));
        final Ints hits =
                observe("hits", n, binomialLogit(trials, w.times(slope).plus(effect.at(group))));

        Groups() {
            data = data.with(w, new double[][] {{1, 2}, {0, -1}, {3, 1}, {-2, 0}})
                    .with(group, "b", "a", "b", "c")
                    .with(trials, 3, 5, 1, 8)
                    .with(hits, 1, 5, 0, 2);
        }

        @Override
        double prior(Values v) {
            return logNormal(v.get(base), 0, 1.5)
                    + new TDistribution(4).logDensity(v.get(tau))
                    + sum(3, g -> logNormal(v.get(effect)[g], v.get(base), v.get(tau)))
                    - sum(2, c -> Math.abs(v.get(slope)[c]) / 2);
        }

        @Override
        double likelihood(Values v, int i) {
            double eta = v.get(effect)[data.get(group)[i]] + sum(2, c -> data.get(w)[i][c] * v.get(slope)[c]);
            return new BinomialDistribution(data.get(trials)[i], 1 / (1 + Math.exp(-eta)))
                    .logProbability(data.get(hits)[i]);
        }
    }

    static final class Garch extends Case {
        final Real omega = param("omega", gamma(2, 3)), react = param("react", beta(2, 2));
        final Real persist = param("persist", beta(2, 3).below(react.oneMinus()));
        final Vec x = data("x", n);
        final Vec y = observe(
                "y",
                n,
                recurrence(
                        omega.plus(1),
                        v -> normal(x, v.sqrt()),
                        (v, today) ->
                                omega.plus(react.times(today.minus(x).square())).plus(persist.times(v))));

        @Override
        double prior(Values v) {
            BetaDistribution whole = new BetaDistribution(2, 3);
            return new GammaDistribution(2, 1 / 3.0).logDensity(v.get(omega))
                    + new BetaDistribution(2, 2).logDensity(v.get(react))
                    + whole.logDensity(v.get(persist))
                    - Math.log(whole.cumulativeProbability(1 - v.get(react)));
        }

        @Override
        double likelihood(Values v, int i) {
            double variance = v.get(omega) + 1;
            for (int t = 0; t < i; t++) {
                variance = v.get(omega) + v.get(react) * Math.pow(YS[t] - XS[t], 2) + v.get(persist) * variance;
            }
            return logNormal(YS[i], XS[i], Math.sqrt(variance));
        }
    }

    static class Latent extends Case {
        final Real phi = param("phi", uniform(-1, 1)), s = param("s", exponential(2)), shut = param("shut", beta(1, 9));
        final Vec level = param("level", n, shape(markov(normal(0, 1), last -> normal(last.times(phi), s))));
        final Ints count = observe("count", n, poissonLog(level).zeroInflated(shut));

        Latent() {
            data = data.with(count, 0, 3, 0, 1);
        }

        Continuous shape(Continuous series) {
            return series;
        }

        @Override
        double prior(Values v) {
            double[] h = v.get(level);
            return -2 * v.get(s)
                    + 8 * Math.log1p(-v.get(shut))
                    + logNormal(h[0], 0, 1)
                    + sum(3, t -> logNormal(h[t + 1], v.get(phi) * h[t], v.get(s)));
        }

        @Override
        double likelihood(Values v, int i) {
            int y = data.get(count)[i];
            double open = new PoissonDistribution(Math.exp(v.get(level)[i])).probability(y);
            return Math.log((y == 0 ? v.get(shut) : 0) + (1 - v.get(shut)) * open);
        }
    }

    static final class NonCentredLatent extends Latent {
        @Override
        Continuous shape(Continuous series) {
            return series.nonCentred();
        }
    }

    static final class Mixtures extends Case {
        final Dim k = dim("K", 3);
        final Vec weights = param("weights", k, dirichlet(2)),
                means = param("means", k, normal(0, 3).ordered());
        final Real sd = param("sd", mixture(0.3, exponential(1), lognormal(0, 2)));
        final Vec y = observe("y", n, mixture(weights, normal(means, sd)));

        @Override
        double prior(Values v) {
            return sum(3, c -> Math.log(v.get(weights)[c]) + logNormal(v.get(means)[c], 0, 3))
                    + Math.log(0.3 * Math.exp(-v.get(sd)) + 0.7 * new LogNormalDistribution(0, 2).density(v.get(sd)));
        }

        @Override
        double likelihood(Values v, int i) {
            return Math.log(sum(3, c -> v.get(weights)[c] * Math.exp(logNormal(YS[i], v.get(means)[c], v.get(sd)))));
        }
    }

    static final class Limits extends Case {
        final Real mu = param("mu", normal(1, 1)),
                sd = param("sd", lognormal(mu, 0.5).nonCentred());
        final Vec y = observe("y", n, normal(mu, sd).above(0).censoredBelow(0.3).censoredAbove(2.5));

        @Override
        double prior(Values v) {
            return logNormal(v.get(mu), 1, 1) + new LogNormalDistribution(v.get(mu), 0.5).logDensity(v.get(sd));
        }

        @Override
        double likelihood(Values v, int i) {
            NormalDistribution whole = new NormalDistribution(v.get(mu), v.get(sd));
            double part = YS[i] == 0.3
                    ? whole.probability(0, 0.3)
                    : YS[i] == 2.5 ? 1 - whole.cumulativeProbability(2.5) : whole.density(YS[i]);
            return Math.log(part / STANDARD.cumulativeProbability(v.get(mu) / v.get(sd)));
        }
    }

    static final class Survival extends Case {
        final Ints alive = integers("alive", n);
        final Real shape = param("shape", halfCauchy(2));
        final Vec y = observe("y", n, weibull(shape, 2).censoredWhere(alive));

        Survival() {
            data = data.with(alive, 0, 1, 1, 0);
            factor("penalty", shape.square().negate());
        }

        @Override
        double prior(Values v) {
            return -Math.log1p(Math.pow(v.get(shape) / 2, 2)) - Math.pow(v.get(shape), 2);
        }

        @Override
        double likelihood(Values v, int i) {
            return data.get(alive)[i] == 1
                    ? -Math.pow(YS[i] / 2, v.get(shape))
                    : new WeibullDistribution(v.get(shape), 2).logDensity(YS[i]);
        }
    }

    static class Correlated extends Case {
        final Dim k = dim("K", 2);
        final Vec x = data("x", n), mean = param("mean", k, normal(0, 1)), scales = param("scales", k, halfNormal(1));
        final Mat factor = param("factor", k, k, lkjCholesky(3));
        final Mat b = param("b", n, k, shape(multiNormalCholesky(mean, factor.scaleRows(scales))));
        final Vec y = observe(
                "y",
                n,
                normal(b.column(0).plus(b.column(1).times(x.minus(x.mean()).div(x.sd()))), 1));

        Continuous shape(Continuous rows) {
            return rows;
        }

        @Override
        double prior(Values v) {
            double r = v.get(factor)[1][0];
            double[] s = v.get(scales);
            double[][] covariance = {{s[0] * s[0], r * s[0] * s[1]}, {r * s[0] * s[1], s[1] * s[1]}};
            var rows = new MultivariateNormalDistribution(v.get(mean), covariance);
            return sum(2, c -> logNormal(v.get(mean)[c], 0, 1) + logNormal(s[c], 0, 1))
                    + 2 * Math.log1p(-r * r)
                    + sum(4, i -> Math.log(rows.density(v.get(b)[i])));
        }

        @Override
        double likelihood(Values v, int i) {
            double z = (XS[i] - 0.4375) / Math.sqrt(sum(4, t -> Math.pow(XS[t] - 0.4375, 2)) / 3);
            return logNormal(YS[i], v.get(b)[i][0] + v.get(b)[i][1] * z, 1);
        }
    }

    static final class NonCentredCorrelated extends Correlated {
        @Override
        Continuous shape(Continuous rows) {
            return rows.nonCentred();
        }
    }

    static final class Process extends Case {
        final Vec x = data("x", n);
        final Real length = param("length", exponential(1));
        final Vec f = param(
                "f",
                n,
                multiNormal(
                        0,
                        x.differences().div(length).square().times(-0.5).exp().plusDiagonal(0.1)));
        final Vec y = observe("y", n, normal(f, 1));

        @Override
        double prior(Values v) {
            double[][] kernel = new double[4][4];
            for (int i = 0; i < 16; i++) {
                kernel[i / 4][i % 4] =
                        Math.exp(-0.5 * Math.pow((XS[i / 4] - XS[i % 4]) / v.get(length), 2)) + (i % 5 == 0 ? 0.1 : 0);
            }
            return Math.log(new MultivariateNormalDistribution(new double[4], kernel).density(v.get(f)))
                    - v.get(length);
        }

        @Override
        double likelihood(Values v, int i) {
            return logNormal(YS[i], v.get(f)[i], 1);
        }
    }

    static final class Choices extends Case {
        final Dim k = dim("K"), options = dim("C");
        final Mat w = data("w", n, k);
        final Vec appeal = param("appeal", options, normal(0, 1));
        final Mat b = param("b", k, options, normal(0, 1));
        final Index choice = observe("choice", n, categoricalLogit(w.times(b).plus(appeal)));

        Choices() {
            data = data.with(w, new double[][] {{1}, {0}, {3}, {-2}}).with(choice, "tram", "bus", "car", "bus");
        }

        @Override
        double prior(Values v) {
            return sum(3, c -> logNormal(v.get(appeal)[c], 0, 1) + logNormal(v.get(b)[0][c], 0, 1));
        }

        @Override
        double likelihood(Values v, int i) {
            IntToDoubleFunction weight = c -> Math.exp(v.get(appeal)[c] + data.get(w)[i][0] * v.get(b)[0][c]);
            return Math.log(weight.applyAsDouble(new int[] {2, 0, 1, 0}[i]) / sum(3, weight));
        }
    }

    static final class Ratings extends Case {
        final Vec x = data("x", n),
                cuts = param("cuts", dim("C", 2), normal(0, 2).ordered());
        final Ints stars = observe("stars", n, orderedLogistic(x, cuts));

        Ratings() {
            data = data.with(stars, 1, 3, 2, 2);
        }

        @Override
        double prior(Values v) {
            return sum(2, c -> logNormal(v.get(cuts)[c], 0, 2));
        }

        @Override
        double likelihood(Values v, int i) {
            double[] below = {
                0, 1 / (1 + Math.exp(XS[i] - v.get(cuts)[0])), 1 / (1 + Math.exp(XS[i] - v.get(cuts)[1])), 1
            };
            return Math.log(below[data.get(stars)[i]] - below[data.get(stars)[i] - 1]);
        }
    }

    static final class Gaps extends Case {
        final Real rate = param("rate", exponential(1));
        final Vec dose = observe("dose", n, exponential(rate).allowMissing());
        final Ints count = observe("count", n, poisson(dose).allowMissing());

        Gaps() {
            data = data.with(dose, 1, Double.NaN, 2, Double.NaN)
                    .with("count", NdArray.of(new double[] {1, 4, Double.NaN, 0}));
        }

        @Override
        double prior(Values v) {
            assertThat(v.get(dose))
                    .containsExactly(
                            1,
                            v.get("dose_missing").get(0),
                            2,
                            v.get("dose_missing").get(1));
            return -v.get(rate) + sum(4, i -> Math.log(v.get(rate)) - v.get(rate) * v.get(dose)[i]);
        }

        @Override
        double likelihood(Values v, int i) {
            return i == 2
                    ? Double.NaN
                    : new PoissonDistribution(v.get(dose)[i])
                            .logProbability((int) data.get("count").get(i));
        }
    }

    static Stream<Case> cases() {
        return Stream.of(
                new Groups(),
                new Garch(),
                new Latent(),
                new NonCentredLatent(),
                new Mixtures(),
                new Limits(),
                new Survival(),
                new Correlated(),
                new NonCentredCorrelated(),
                new Process(),
                new Choices(),
                new Ratings(),
                new Gaps());
    }

    @ParameterizedTest
    @MethodSource("cases")
    void agreesWithTheDensityByHand(Case model) {
        Posterior posterior = model.compile().bind(model.data);
        double[] offsets = new double[2];
        for (int point = 0; point < offsets.length; point++) {
            double[] position = Points.anywhere(posterior, point);
            Values v = Points.record(posterior, position);
            assertThat(Points.position(posterior, v)).containsExactly(position, within(1e-9));
            double[] expected = IntStream.range(0, 4)
                    .mapToDouble(i -> model.likelihood(v, i))
                    .toArray();
            double[][] scores = Predictor.of(posterior.program())
                    .score(posterior, Points.repeated(posterior, v, 2))
                    .logLikelihood()
                    .arrays();
            assertThat(Stream.of(scores).mapToDouble(column -> column[1]).toArray())
                    .containsExactly(expected, within(1e-9));
            offsets[point] = Points.logDensity(posterior, v)
                    - model.prior(v)
                    - Arrays.stream(expected).filter(x -> !Double.isNaN(x)).sum();
        }
        assertThat(offsets[1]).isFinite().isCloseTo(offsets[0], within(1e-8));
        checkGradient(posterior);
    }

    private static void checkGradient(Posterior posterior) {
        LogDensity density = posterior.newDensity();
        double[] position = Points.anywhere(posterior, 5);
        double[] gradient = new double[position.length];
        density.evaluate(position, gradient);
        for (int j = 0; j < position.length; j++) {
            double[] moved = position.clone();
            moved[j] += 1e-6;
            double up = density.evaluate(moved, new double[moved.length]);
            moved[j] -= 2e-6;
            assertThat(gradient[j])
                    .isCloseTo((up - density.evaluate(moved, new double[moved.length])) / 2e-6, within(1e-5));
        }
    }

    @Test
    void aLikelihoodHasNeitherPriorsNorJacobians() {
        Garch model = new Garch();
        Posterior likelihood = model.compile().likelihood(Set.of("y")).bind(model.data);
        double[] offsets = IntStream.range(0, 2)
                .mapToDouble(point -> {
                    double[] position = Points.anywhere(likelihood, point);
                    Values v = Points.record(likelihood, position);
                    return likelihood.newDensity().evaluate(position, new double[3])
                            - Case.sum(4, i -> model.likelihood(v, i));
                })
                .toArray();
        assertThat(offsets[1]).isCloseTo(offsets[0], within(1e-10));
    }

    @Test
    void veryDeepAndHeavilySharedFormulasCompile() {
        final class Deep extends Model {
            final Vec x = data("x", dim("N"));
            final Real a = param("a", normal(0, 1));

            Deep() {
                Vec sum = x.times(a);
                for (int i = 0; i < 3000; i++) {
                    sum = i < 60 ? sum.plus(sum).times(0.5) : sum.plus(a);
                }
                factor("total", sum);
            }
        }
        Deep model = new Deep();
        double[] gradient = new double[1];
        model.compile().bind(Values.empty().with(model.x, 1, 2)).newDensity().evaluate(new double[1], gradient);
        assertThat(gradient[0]).isCloseTo(3 + 2 * 2940, within(1e-6));
    }
}
