package org.kemiri;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.kemiri.Fitted.assertNormal;
import static org.kemiri.Fitted.assertShare;
import static org.kemiri.Fitted.column;
import static org.kemiri.Fitted.first;
import static org.kemiri.Model.constant;
import static org.kemiri.Model.current;
import static org.kemiri.Points.assertGradient;
import static org.kemiri.Points.logNormal;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.apache.commons.math3.distribution.PoissonDistribution;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.kemiri.internal.fitted.Predictor;

/**
 * Holds the sums over discrete unknowns against a list of all their joint values. Shares of draws are allowed 5 standard
 * errors, so the class raises a false alarm for under one seed in 5,000.
 */
class DiscreteUnknownsTest {
    /** The joint density, written out in plain Java for the one continuous parameter {@code a}. */
    private interface Joint {
        double prior(double a, int[] z);

        double likelihood(double a, int[] z, int row);
    }

    private record Listing(Joint joint, int elements, int values, int rows) {
        /** The density of the data less one row, over the joint values that pass a test. */
        double sum(double a, int without, Predicate<int[]> test) {
            double sum = 0;
            for (int code = 0; code < Math.pow(values, elements); code++) {
                int[] z = new int[elements];
                for (int i = 0, rest = code; i < elements; i++, rest /= values) {
                    z[i] = rest % values;
                }
                double weight = test.test(z) ? joint.prior(a, z) : 0;
                for (int row = 0; row < rows; row++) {
                    weight *= row == without || weight == 0 ? 1 : joint.likelihood(a, z, row);
                }
                sum += weight;
            }
            return sum;
        }

        double sum(double a) {
            return sum(a, -1, z -> true);
        }

        double chance(double a, Predicate<int[]> event) {
            return sum(a, -1, event) / sum(a);
        }
    }

    private interface Row {
        double at(double a, int[] z, int row);
    }

    private static Listing listing(
            int elements, int values, int rows, BiFunction<Double, int[], Double> prior, Row row) {
        var joint = new Joint() {
            @Override
            public double prior(double a, int[] z) {
                return prior.apply(a, z);
            }

            @Override
            public double likelihood(double a, int[] z, int i) {
                return row.at(a, z, i);
            }
        };
        return new Listing(joint, elements, values, rows);
    }

    private static final double A = 0.4;

    private static Values at(double a) {
        return Values.empty().with("a", a);
    }

    private static double normalAt(double y, double mean, double sd) {
        return Math.exp(logNormal(y, mean, sd));
    }

    private static double invLogit(double x) {
        return 1 / (1 + Math.exp(-x));
    }

    private static double flip(int outcome, double chance) {
        return outcome == 1 ? chance : 1 - chance;
    }

    private static double product(int count, IntFunction<Double> factor) {
        return IntStream.range(0, count).mapToDouble(factor::apply).reduce(1, (x, y) -> x * y);
    }

    private static Fitted assertDensity(Model model, Values data, Listing all) {
        Fitted fit = Fitted.drawn(model, data, at(A), 4000);
        assertThat(Points.logDensity(fit.posterior(), at(A)) - Points.logDensity(fit.posterior(), at(-0.7)))
                .isCloseTo(
                        logNormal(A, 0, 1) - logNormal(-0.7, 0, 1) + Math.log(all.sum(A) / all.sum(-0.7)),
                        within(1e-10));
        assertGradient(fit.posterior(), 1e-6);
        return fit;
    }

    /** @param least what the draws call the first value */
    private static Fitted assertExact(Model model, Values data, int least, Listing all) {
        Fitted fit = assertDensity(model, data, all);
        double[] probabilities = first(fit.draws(), "z_probability");
        assertThat(probabilities).hasSize(all.elements * all.values);
        for (int i = 0; i < probabilities.length; i++) {
            int element = i % all.elements;
            int value = i / all.elements;
            double chance = all.chance(A, z -> z[element] == value);
            assertThat(probabilities[i]).isCloseTo(chance, within(1e-12));
            assertShare(column(fit.draws(), "z", element), value + least, chance);
        }
        double[] scores = first(fit.score(), "y");
        for (int row = 0; row < all.rows; row++) {
            if (Double.isNaN(data.get("y").get(row))) {
                assertThat(scores[row]).isNaN();
            } else {
                assertThat(scores[row]).isCloseTo(Math.log(all.sum(A) / all.sum(A, row, z -> true)), within(1e-10));
            }
        }
        return fit;
    }

    private abstract static class Base extends Model {
        final Dim n = dim("N");
        final Real a = param("a", normal(0, 1));
    }

    private static final double[] Y = {0.3, -1.2, 2.5, 0.9, 1.7};
    private static final Values DATA = Values.empty().with("y", Y);

    @Test
    void aLabelForEachRow() {
        var m = new Base() {
            final Dim k = dim("K");
            final Vec centre = data("centre", k);
            final Index z = param("z", n, categoricalLogit(centre.times(a)));
            final Vec y = observe("y", n, normal(centre.at(z).plus(a), 1));
        };
        double[] centre = {-1, 0, 2};
        Function<Double, Double> total = a -> Math.exp(-a) + 1 + Math.exp(2 * a);
        Fitted fit = assertExact(
                m,
                DATA.with(m.centre, centre),
                1,
                listing(
                        5,
                        3,
                        5,
                        (a, z) -> product(5, i -> Math.exp(centre[z[i]] * a) / total.apply(a)),
                        (a, z, i) -> normalAt(Y[i], centre[z[i]] + a, 1)));
        assertShare(column(fit.predict(Values.empty().with(m.n, 1)), "z", 0), 2, 1 / total.apply(A));
    }

    @Test
    void aLabelForEachRowOfAMatrix() {
        var m = new Base() {
            final Dim k = dim("K", 2), d = dim("D");
            final Mat centre = data("centre", k, d), factor = data("factor", d, d);
            final Index z = param("z", n, categorical(vector(k, constant(0.3), constant(0.7))));
            final Mat y = observe("y", n, d, multiNormalCholesky(centre.at(z).times(a), factor));
        };
        double[][] centre = {{1, 2}, {-3, 0}};
        double[][] y = {{0, 1}, {-1, 0.5}, {2, 2}};
        Values data =
                Values.empty().with(m.centre, centre).with(m.y, y).with(m.factor, new double[][] {{1, 0}, {0, 2}});
        assertExact(
                m,
                data,
                1,
                listing(
                        3,
                        2,
                        3,
                        (a, z) -> product(3, i -> flip(z[i], 0.7)),
                        (a, z, i) ->
                                normalAt(y[i][0], centre[z[i]][0] * a, 1) * normalAt(y[i][1], centre[z[i]][1] * a, 2)));
    }

    @Test
    void aPresenceForEachGroupWithGapsInItsRows() {
        var m = new Base() {
            final Dim sites = dim("S");
            final Index site = index("site", n, sites);
            final Ints z = param("z", sites, bernoulliLogit(a));
            final Ints y = observe(
                    "y",
                    n,
                    bernoulli(z.at(site).toVec().times(a.negate().invLogit())).allowMissing());
            final Real occupied = derived("occupied", z.toVec().sum());
        };
        int[] site = {0, 1, 0, 2, 1, 1, 2};
        double[] y = {0, 0, 1, 0, Double.NaN, 0, Double.NaN};
        Listing all = listing(
                3,
                2,
                7,
                (a, z) -> product(3, i -> flip(z[i], invLogit(a))),
                (a, z, i) -> Double.isNaN(y[i]) ? 1 : flip((int) y[i], z[site[i]] * invLogit(-a)));
        Fitted fit = assertExact(
                m,
                Values.empty().with(m.site, "p", "q", "p", "r", "q", "q", "r").with("y", y),
                0,
                all);
        double present = all.chance(A, z -> z[1] == 1);
        assertShare(column(fit.draws(), "y", 4), 1, present * invLogit(-A));
        assertShare(column(fit.draws(), "occupied", 0), 3, all.chance(A, z -> z[1] + z[2] == 2));

        Predictor.Columns next = fit.predict(Values.empty().with(m.site, "q", "s"));
        assertShare(column(next, "y", 0), 1, present * invLogit(-A));
        assertShare(column(next, "y", 1), 1, invLogit(A) * invLogit(-A));
    }

    @Test
    void aCountThatTheDataBounds() {
        var m = new Base() {
            final Dim sites = dim("S");
            final Index site = index("site", n, sites);
            final Real most = integer("most");
            final Ints z = param("z", sites, poissonLog(a.plus(1)).above(1).below(most));
            final Ints y = observe("y", n, binomialLogit(z.at(site), a));
        };
        int[] site = {0, 1, 0, 1};
        int[] y = {2, 0, 3, 1};
        assertExact(
                m,
                Values.empty().with(m.site, site).with(m.y, y).with("most", 7),
                1,
                listing(
                        2,
                        7,
                        4,
                        (a, z) -> {
                            var counts = new PoissonDistribution(Math.exp(a + 1));
                            return product(2, i -> counts.probability(z[i] + 1) / counts.cumulativeProbability(0, 7));
                        },
                        (a, z, i) -> new BinomialDistribution(null, z[site[i]] + 1, invLogit(a)).probability(y[i])));
    }

    private static double binomialAt(int count, int trials, double chance) {
        return new BinomialDistribution(null, trials, chance).probability(count);
    }

    @Test
    void aCountOfSurvivorsIsTheNextStepsTrials() {
        var m = new Base() {
            final Ints z = param(
                    "z",
                    n,
                    markov(
                            binomial(2, 0.8),
                            last -> binomial(last, a.invLogit()).below(2)));
            final Ints y = observe("y", n, binomial(z.toVec().times(2).plus(1), 0.4));
        };
        int[] y = {3, 1, 2, 0, 1};
        assertExact(
                m,
                Values.empty().with(m.y, y),
                0,
                listing(
                        5,
                        3,
                        5,
                        (a, z) -> binomialAt(z[0], 2, 0.8) * product(4, t -> binomialAt(z[t + 1], z[t], invLogit(a))),
                        (a, z, t) -> binomialAt(y[t], 2 * z[t] + 1, 0.4)));
    }

    @Test
    void aChangePoint() {
        var m = new Base() {
            final Vec year = data("year", n);
            final Real z = param("z", discreteUniform(year.min(), year.max()));
            final Vec y = observe("y", n, normal(where(year.lessThan(z), a, 2), 1));
        };
        Fitted fit = assertExact(
                m,
                DATA.with(m.year, 11, 12, 13, 14, 15),
                11,
                listing(1, 5, 5, (a, z) -> 0.2, (a, z, i) -> normalAt(Y[i], i < z[0] ? a : 2, 1)));
        assertNormal(column(fit.predict(Values.empty().with(m.year, 16)), "y", 0), 2, 1);
    }

    /** The points are out of order, between values, on them and beyond them. A row may be impossible on one side. */
    @Test
    void everyComparisonWithAChangePoint() {
        double[] x = {3, 9, 1.5, -2, 4};
        List<BiFunction<Vec, Real, Vec>> tests = List.of(
                (v, z) -> v.atMost(z),
                (v, z) -> v.atLeast(z),
                (v, z) -> z.lessThan(v),
                (v, z) -> z.atMost(v),
                (v, z) -> v.equalTo(z));
        List<BiFunction<Double, Integer, Boolean>> plain = List.of(
                (v, z) -> v <= z, (v, z) -> v >= z, (v, z) -> z < v, (v, z) -> z <= v, (v, z) -> v == (double) z);
        for (int kind = 0; kind < tests.size(); kind++) {
            BiFunction<Vec, Real, Vec> test = tests.get(kind);
            BiFunction<Double, Integer, Boolean> holds = plain.get(kind);
            var m = new Base() {
                final Vec x = data("x", n);
                final Real z = param("z", discreteUniform(1, 6));
                final Ints y = observe(
                        "y", n, binomial(3, where(test.apply(x, z), a.invLogit(), where(x.equalTo(3), 0, 0.3))));
            };
            int[] y = {1, 0, 2, 3, 1};
            assertExact(
                    m,
                    Values.empty().with("x", x).with("y", y),
                    1,
                    listing(
                            1,
                            6,
                            5,
                            (a, z) -> 1.0,
                            (a, z, i) -> new BinomialDistribution(
                                            null, 3, holds.apply(x[i], z[0] + 1) ? invLogit(a) : i == 0 ? 0 : 0.3)
                                    .probability(y[i])));
        }
    }

    @Test
    void twoChangePoints() {
        var m = new Base() {
            final Vec x = data("x", n);
            final Real start = param("start", discreteUniform(0, 4)),
                    end = param("end", discreteUniform(start, constant(4)).above(0));
            final Vec y = observe("y", n, normal(where(x.atLeast(start).times(x.atMost(end)), a, 0), 1));
        };
        assertDensity(
                m,
                DATA.with(m.x, 0, 1, 2, 3, 4),
                listing(
                        2,
                        5,
                        5,
                        (a, z) -> z[1] < z[0] ? 0 : 1.0 / (5 - z[0]),
                        (a, z, i) -> normalAt(Y[i], i >= z[0] && i <= z[1] ? a : 0, 1)));
    }

    @Test
    void aChainForEachSubject() {
        var m = new Base() {
            final Dim k = dim("K", 2);
            final Index subject = index("subject", n, dim("S"));
            final Mat moves = data("moves", k, k);
            final Index z = param(
                    "z",
                    n,
                    markov(vector(k, constant(0.9), constant(0.1)), moves).per(subject));
            final Vec y = observe("y", n, normal(vector(k, a, constant(2)).at(z), 1));
        };
        double[][] moves = {{0.6, 0.4}, {0.2, 0.8}};
        Listing all = listing(
                5,
                2,
                5,
                (a, z) -> product(5, t -> BEFORE[t] < 0 ? flip(z[t], 0.1) : moves[z[BEFORE[t]]][z[t]]),
                (a, z, t) -> normalAt(Y[t], z[t] == 0 ? a : 2, 1));
        Fitted fit = assertExact(m, DATA.with(m.subject, SUBJECTS).with(m.moves, moves), 1, all);
        Predictor.Columns next = fit.predict(Values.empty().with(m.subject, "new", "v", "u"));
        assertShare(column(next, "z", 0), 2, 0.1);
        assertShare(column(next, "z", 1), 2, 0.4 + 0.4 * all.chance(A, z -> z[3] == 1));
        assertShare(column(next, "z", 2), 2, 0.4 + 0.4 * all.chance(A, z -> z[2] == 1));
    }

    private static final String[] SUBJECTS = {"v", "u", "u", "v", "w"};
    private static final int[] BEFORE = {-1, -1, 1, 0, -1};

    @Test
    void aSubjectsMovesMayVaryAndItsOutcomeRemember() {
        var m = new Base() {
            final Index subject = index("subject", n, dim("S"));
            final Vec x = data("x", n);
            final Ints z = param(
                    "z",
                    n,
                    markov(
                                    bernoulliLogit(x),
                                    last -> bernoulliLogit(x.log().times(a).plus(last)))
                            .per(subject));
            final Vec y = observe(
                    "y",
                    n,
                    markov(normal(0, 2), last -> normal(where(current(z), last.times(a), 1), 1))
                            .per(subject));
        };
        double[] x = {-1, 0.3, 2, 0.5, -3};
        assertExact(
                m,
                DATA.with(m.subject, SUBJECTS).with(m.x, x),
                0,
                listing(
                        5,
                        2,
                        5,
                        (a, z) -> product(
                                5, t -> flip(z[t], invLogit(BEFORE[t] < 0 ? x[t] : Math.log(x[t]) * a + z[BEFORE[t]]))),
                        (a, z, t) -> BEFORE[t] < 0
                                ? normalAt(Y[t], 0, 2)
                                : normalAt(Y[t], z[t] == 1 ? Y[BEFORE[t]] * a : 1, 1)));
    }

    @Test
    void aClassForEachSubjectChoosesARowOfATable() {
        var m = new Base() {
            final Dim k = dim("K", 2), subjects = dim("S"), items = dim("I");
            final Index subject = index("subject", n, subjects), item = index("item", n, items);
            final Mat table = data("table", k, items);
            final Index z = param("z", subjects, categorical(vector(k, constant(0.7), constant(0.3))));
            final Vec y = observe("y", n, normal(table.at(z.at(subject), item).times(a), 1));
        };
        double[][] table = {{1, -2, 3}, {5, 0, -1}};
        int[] subject = {1, 0, 0, 1, 2};
        int[] item = {2, 0, 1, 1, 2};
        assertExact(
                m,
                DATA.with(m.subject, subject).with(m.item, item).with(m.table, table),
                1,
                listing(
                        3,
                        2,
                        5,
                        (a, z) -> product(3, s -> flip(z[s], 0.3)),
                        (a, z, row) -> normalAt(Y[row], table[z[subject[row]]][item[row]] * a, 1)));
    }

    @Test
    void oneLabelForAllRows() {
        var m = new Base() {
            final Dim k = dim("K", 2);
            final Real z = param("z", categorical(vector(k, constant(0.7), constant(0.3))));
            final Vec y = observe("y", n, normal(vector(k, a, constant(1)).at(z), 1));
        };
        Listing all =
                listing(1, 2, 5, (a, z) -> flip(z[0], 0.3), (a, z, row) -> normalAt(Y[row], z[0] == 0 ? a : 1, 1));
        double second = all.chance(A, z -> z[0] == 1);
        Fitted fit = assertExact(m, DATA, 1, all);
        assertNormal(
                column(fit.predict(Values.empty().with(m.n, 1)), "y", 0),
                A + second * (1 - A),
                1 + second * (1 - second) * (1 - A) * (1 - A));
    }

    @Test
    void aMarkovChainGoesOnInAForecast() {
        var m = new Base() {
            final Dim k = dim("K", 3);
            final Vec start = data("start", k), level = data("level", k);
            final Mat moves = data("moves", k, k);
            final Index z = param("z", n, markov(start, moves));
            final Vec y = observe("y", n, normal(level.at(z).times(a), 1));
        };
        double[] start = {0.2, 0.8, 0};
        double[] level = {-2, 1, 5};
        double[][] moves = {{0.9, 0.1, 0}, {0.2, 0.5, 0.3}, {0.1, 0.1, 0.8}};
        Listing all = listing(
                5,
                3,
                5,
                (a, z) -> start[z[0]] * product(4, t -> moves[z[t]][z[t + 1]]),
                (a, z, t) -> normalAt(Y[t], level[z[t]] * a, 1));
        Fitted fit =
                assertExact(m, DATA.with(m.start, start).with(m.level, level).with(m.moves, moves), 1, all);
        double[] paths = IntStream.range(0, fit.draws().draws())
                .mapToDouble(i -> 10 * column(fit.draws(), "z", 1)[i] + column(fit.draws(), "z", 2)[i])
                .toArray();
        assertShare(paths, 23, all.chance(A, z -> z[1] == 1 && z[2] == 2));
        assertShare(paths, 13, 0);
        double next = IntStream.range(0, 3)
                .mapToDouble(k -> all.chance(A, z -> z[4] == k) * moves[k][2])
                .sum();
        assertShare(column(fit.predict(Values.empty().with(m.n, 2)), "z", 0), 3, next);
    }

    @Test
    void aChainWhoseMovesVaryAndWhoseOutcomeRemembers() {
        var m = new Base() {
            final Vec x = data("x", n);
            final Ints z = param(
                    "z",
                    n,
                    markov(bernoulli(0.3), last -> bernoulliLogit(x.times(a).plus(last))));
            final Vec y = observe("y", n, markov(normal(0, 2), last -> normal(where(current(z), last.times(a), 1), 1)));
        };
        double[] x = {9, -1, 2, 0.5, -3};
        assertExact(
                m,
                DATA.with(m.x, x),
                0,
                listing(
                        5,
                        2,
                        5,
                        (a, z) -> flip(z[0], 0.3) * product(4, t -> flip(z[t + 1], invLogit(x[t + 1] * a + z[t]))),
                        (a, z, t) -> t == 0 ? normalAt(Y[0], 0, 2) : normalAt(Y[t], z[t] == 1 ? Y[t - 1] * a : 1, 1)));
    }

    @Test
    void aLabelThatSteersItsGroupsScan() {
        var m = new Base() {
            final Dim g = dim("G");
            final Index group = index("group", n, g);
            final Ints z = param("z", g, bernoulli(0.6));
            final Vec y = observe("y", n, normal(scan(group, 0, last -> last.plus(where(current(z), a, -1))), 1));
        };
        int[] group = {0, 1, 0, 0, 1};
        int[] step = {1, 1, 2, 3, 2};
        assertExact(
                m,
                DATA.with(m.group, group),
                0,
                listing(
                        2,
                        2,
                        5,
                        (a, z) -> flip(z[0], 0.6) * flip(z[1], 0.6),
                        (a, z, i) -> normalAt(Y[i], step[i] * (z[group[i]] == 1 ? a : -1), 1)));
    }

    @Test
    void unknownsThatLieWithinOneAnother() {
        var m = new Base() {
            final Dim g = dim("G");
            final Index group = index("group", n, g);
            final Ints inner = param("inner", n, bernoulliLogit(a));
            final Real top = param("top", bernoulli(0.4));
            final Ints middle = param("middle", g, bernoulli(where(top, 0.9, 0.2)));
            final Vec y = observe(
                    "y",
                    n,
                    normal(
                            middle.at(group)
                                    .toVec()
                                    .times(inner.toVec())
                                    .times(2)
                                    .plus(top),
                            1));
        };
        int[] group = {0, 1, 0, 1, 1};
        Listing all = listing(
                8,
                2,
                5,
                (a, z) -> flip(z[7], 0.4) * product(7, i -> flip(z[i], i < 5 ? invLogit(a) : z[7] == 1 ? 0.9 : 0.2)),
                (a, z, i) -> normalAt(Y[i], 2 * z[5 + group[i]] * z[i] + z[7], 1));
        Fitted fit = assertDensity(m, DATA.with(m.group, group), all);
        assertThat(first(fit.draws(), "top_probability")[1]).isCloseTo(all.chance(A, z -> z[7] == 1), within(1e-12));
        assertShare(column(fit.draws(), "middle", 0), 1, all.chance(A, z -> z[5] == 1));
        assertShare(column(fit.draws(), "inner", 2), 1, all.chance(A, z -> z[2] == 1));
        assertThatThrownBy(fit::score).hasMessageContaining("it depends on several discrete unknowns");
    }

    @Test
    void aLabelInThePriorOfAParameter() {
        var m = new Model() {
            final Real z = param("z", bernoulli(0.25));
            final Real a = param("a", lognormal(0, where(z, 2, 0.1)));
        };
        Posterior posterior = m.compile().bind(Values.empty());
        DoubleUnaryOperator exact =
                a -> Math.log((0.25 * normalAt(Math.log(a), 0, 2) + 0.75 * normalAt(Math.log(a), 0, 0.1)) / a);
        assertThat(Points.logDensity(posterior, at(1.1)) - Points.logDensity(posterior, at(3)))
                .isCloseTo(exact.applyAsDouble(1.1) - exact.applyAsDouble(3), within(1e-12));
        assertThat(posterior.newLogDensityValue().applyAsDouble(new double[] {Math.log(3)}))
                .isCloseTo(exact.applyAsDouble(3) + Math.log(3), within(1e-12));
    }

    private static void assertRefused(ThrowingCallable model, String reason) {
        assertThatThrownBy(model)
                .isInstanceOf(ModelException.class)
                .hasMessageStartingWith("DiscreteUnknownsTest.java:")
                .hasMessageContaining(reason);
    }

    @Test
    void whatWouldCostTooMuchIsRefusedOnItsLine() {
        assertRefused(
                () -> new Base() {
                    final Ints z = param("z", n, poisson(3));
                },
                "the data sets no greatest one. Truncate it with below");
        assertRefused(
                () -> new Base() {
                    final Real z = param("z", poisson(3).below(a.exp()));
                },
                "the data sets no greatest one");
        assertRefused(
                () -> new Base() {
                    final Dim k = dim("K");
                    final Ints z = param("z", k, bernoulli(0.5));
                    final Vec y = observe("y", n, normal(data("x", n, k).times(z.toVec()), 1));
                },
                "z is discrete, and cannot be summed out cheaply: product(x, real(z)) depends on many of its elements at once");
        assertRefused(
                () -> new Base() {
                    final Dim g = dim("G");
                    final Vec z = param("z", g, bernoulli(0.5)).toVec();
                    final Vec y =
                            observe("y", n, normal(z.at(index("home", n, g)).minus(z.at(index("away", n, g))), 1));
                },
                "depends on two of its elements");
        assertRefused(
                () -> new Base() {
                    final Dim g = dim("G"), h = dim("H");
                    final Vec z = param("z", g, bernoulli(0.5)).toVec(),
                            w = param("w", h, bernoulli(0.5)).toVec();
                    final Vec y =
                            observe("y", n, normal(z.at(index("rater", n, g)).minus(w.at(index("item", n, h))), 1));
                },
                "it is read together with z, and the elements of neither lie within those of the other");
        assertRefused(
                () -> new Base() {
                    final Ints z = param("z", n, bernoulli(0.5));
                    final Vec y = observe("y", n, normal(scan(n, 0, last -> last.plus(current(z))), 1));
                },
                "depends on many of its elements at once");
        assertRefused(
                () -> new Base() {
                    final Ints z = param("z", n, bernoulli(0.5));
                    final Vec b = param("b", n, normal(z, 1).nonCentred());
                },
                "Remove nonCentred()");
        assertRefused(
                () -> new Base() {
                    final Ints z = param("z", n, bernoulli(0.5));
                    final Ints w = param(
                            "w",
                            n,
                            markov(
                                    bernoulli(0.5),
                                    last -> bernoulliLogit(z.toVec().plus(last))));
                },
                "read together with");
    }
}
