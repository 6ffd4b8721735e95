package org.kemiri;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.kemiri.Fitted.first;
import static org.kemiri.Model.constant;
import static org.kemiri.Model.current;
import static org.kemiri.Points.assertGradient;
import static org.kemiri.Points.logNormal;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.kemiri.internal.fitted.Predictor;

/** Scans, recurrences, choices and differential equations, against the same in plain Java. */
class RecursionTest {
    private abstract static class Base extends Model {
        final Dim n = dim("N");
        final Vec x = data("x", n);
        final Real a = param("a", normal(0, 1));
    }

    private static final Values HALF = Values.empty().with("a", 0.5);
    private static final Values DATA =
            Values.empty().with("x", new double[] {4, 0, 2}).with("y", new double[] {1, 2, 3});

    private static void assertValues(Predictor.Columns draws, String name, double... expected) {
        assertThat(first(draws, name)).containsExactly(expected, within(1e-12));
    }

    @Test
    void aScanGoesOnInAForecast() {
        var m = new Base() {
            final Vec stock = derived("stock", scan(n, 8, last -> x.plus(last.times(a))));
            final Vec y = observe("y", n, normal(stock, 1));
        };
        Fitted fit = Fitted.drawn(m, DATA, HALF, 2);
        assertValues(fit.draws(), "stock", 8, 4, 4);
        assertGradient(fit.posterior(), 1e-6);
        assertValues(fit.predict(Values.empty().with(m.x, 1, 0)), "stock", 3, 1.5);
        assertValues(fit.score(Values.empty().with(m.x, 1).with(m.y, 5)), "y", logNormal(5, 3, 1));
        Values none = Values.empty().with(m.x).with(m.y);
        assertValues(Fitted.drawn(m, none, HALF, 2).predict(Values.empty().with(m.x, 1)), "stock", 5);
    }

    @Test
    void aSummaryThatOnlyAScanReadsKeepsItsFittedValue() {
        var m = new Base() {
            final Vec excess =
                    derived("excess", scan(n, 0, last -> x.minus(x.mean()).plus(last)));
            final Vec y = observe("y", n, normal(a, 1));
        };
        assertValues(Fitted.drawn(m, DATA, HALF, 2).predict(Values.empty().with(m.x, 10)), "excess", 8);
    }

    @Test
    void aScanOfAnOutcomeGoesOnFromItsFilledGaps() {
        var m = new Base() {
            final Vec y = observe("y", n, normal(a, 1e-9).allowMissing());
            final Vec total = derived("total", scan(n, 0, last -> y.plus(last)));
        };
        Fitted fit = Fitted.drawn(m, DATA.with(m.y, 1, Double.NaN, 3), HALF, 2);
        assertThat(first(fit.predict(Values.empty().with(m.n, 1)), "total"))
                .containsExactly(new double[] {5}, within(1e-7));
    }

    @Test
    void severalStatesChangeTogether() {
        var m = new Base() {
            final List<Vec> both = scan(n, List.of(a, constant(1)), s -> List.of(s.get(1), x.plus(s.get(0))));
            final Vec mu = derived("mu", both.get(0).times(10).plus(both.get(1)));
            final Vec y = observe("y", n, normal(mu, 10));
        };
        Fitted fit = Fitted.drawn(m, DATA, HALF, 2);
        assertValues(fit.draws(), "mu", 14.5, 46, 16.5);
        assertGradient(fit.posterior(), 1e-6);
        assertValues(fit.predict(Values.empty().with(m.x, 3)), "mu", 69);
    }

    @Test
    void eachGroupOfAPanelHasItsOwnState() {
        var m = new Base() {
            final Dim g = dim("G"), k = dim("K");
            final Index shop = index("shop", n, g);
            final Vec start = data("start", g);
            final Mat spend = data("spend", n, k);
            final Vec rates = data("rates", k);
            final Vec one = derived("one", scan(shop, current(start), last -> x.plus(last.times(a))));
            final Mat many = derived(
                    "many",
                    scan(shop, rates, last -> spend.plus(last.times(rates).times(a))));
            final Vec y = observe("y", n, normal(one.plus(many.rowSums()), 1));
        };
        Values data = DATA.with(m.g, "p", "q")
                .with(m.shop, "q", "p", "q")
                .with(m.start, 10, 20)
                .with(m.rates, 2, 4)
                .with(m.spend, new double[][] {{1, 0}, {0, 1}, {1, 1}});
        Fitted fit = Fitted.drawn(m, data, HALF, 2);
        assertValues(fit.draws(), "one", 14, 5, 9);
        assertValues(fit.draws(), "many", 3, 2, 4, 8, 9, 17);
        assertGradient(fit.posterior(), 1e-6);
        Predictor.Columns next = fit.predict(Values.empty()
                .with(m.g, "new")
                .with(m.start, 100)
                .with(m.shop, "new", "q", "new")
                .with(m.x, 1, 1, 1)
                .with(m.spend, new double[3][2]));
        assertValues(next, "one", 51, 5.5, 26.5);
        assertValues(next, "many", 2, 4, 2, 8, 34, 16);
    }

    @Test
    void eachGroupHasASeriesOfItsOwn() {
        var m = new Base() {
            final Dim shops = dim("S");
            final Index shop = index("shop", n, shops);
            final Vec opening = data("opening", shops);
            final Vec u = param(
                    "u",
                    n,
                    markov(normal(0, 2), last -> normal(x.plus(last.times(a)), 1))
                            .per(shop));
            final Vec y = observe(
                    "y",
                    n,
                    recurrence(
                                    current(opening.at(shop)),
                                    level -> normal(u.plus(level), 1),
                                    (level, seen) -> level.plus(seen).times(a))
                            .per(shop));
        };
        Values data = DATA.with(m.shops, "p", "q").with(m.shop, "q", "p", "q").with(m.opening, 3, 7);
        Values point = HALF.with(m.u, 1, -1, 0.5);
        Fitted fit = Fitted.drawn(m, data, point, 4000);
        assertGradient(fit.posterior(), 1e-6);
        assertValues(fit.score(), "y", logNormal(1, 8, 1), logNormal(2, 2, 1), logNormal(3, 4.5, 1));
        assertThat(Points.logDensity(fit.posterior(), point)
                        - Points.logDensity(fit.posterior(), point.with(m.u, 0, -1, 0.5)))
                .isCloseTo(
                        logNormal(1, 0, 2)
                                + logNormal(0.5, 2.5, 1)
                                + logNormal(1, 8, 1)
                                - logNormal(0, 0, 2)
                                - logNormal(0.5, 2, 1)
                                - logNormal(1, 7, 1),
                        within(1e-10));
        Predictor.Columns next = fit.predict(Values.empty()
                .with(m.shop, "q", "new", "q")
                .with(m.shops, "new")
                .with(m.opening, -5)
                .with(m.x, 1, 1, 0));
        Fitted.assertNormal(Fitted.column(next, "y", 0), 1.25 + 3.5, 2);
        Fitted.assertNormal(Fitted.column(next, "y", 1), -5, 5);
        Fitted.assertNormal(Fitted.column(next, "u", 2), 0.625, 1.25);
    }

    @Test
    void aScanAlongGroupsTakesEveryStep() {
        var m = new Base() {
            final Dim weeks = dim("T");
            final Index week = index("week", n, weeks);
            final Vec mu =
                    derived("mu", scan(weeks, 0, last -> last.plus(a)).at(week).plus(x));
            final Vec y = observe("y", n, normal(mu, 1));
        };
        Fitted fit = Fitted.drawn(m, DATA.with(m.week, "2026-01-05", "2026-01-26", "2026-01-12"), HALF, 2);
        assertValues(fit.draws(), "mu", 4.5, 2, 3);
        assertValues(fit.predict(Values.empty().with(m.week, "2026-02-09").with(m.x, 0)), "mu", 3);
    }

    @Test
    void aKalmanFilterHasTheDensityOfItsJointNormal() {
        var m = new Base() {
            final Vec y = observe(
                    "y",
                    n,
                    recurrence(
                            List.of(a, constant(2)),
                            s -> normal(s.get(0), s.get(1).plus(1).sqrt()),
                            (s, seen) -> {
                                Real gain = s.get(1).div(s.get(1).plus(1));
                                return List.of(s.get(0).plus(gain.times(seen.minus(s.get(0)))), gain.plus(current(x)));
                            }));
        };
        // A level that starts with variance 2 and gains x at each step, seen with variance 1.
        double[][] covariance = {{3, 2, 2, 2}, {2, 7, 6, 6}, {2, 6, 7, 6}, {2, 6, 6, 9}};
        RealMatrix precision = MatrixUtils.inverse(MatrixUtils.createRealMatrix(covariance));
        double variance = 1 / precision.getEntry(3, 3);
        double mean = 0.5 - variance * precision.operate(new double[] {0.5, 1.5, 2.5, 0})[3];
        Fitted fit = Fitted.drawn(m, DATA, HALF, 2);
        assertValues(fit.score(Values.empty().with(m.x, 1).with(m.y, 4)), "y", logNormal(4, mean, Math.sqrt(variance)));
        assertGradient(fit.posterior(), 1e-6);
    }

    /** lbeta(v, 1) is -log(v), and rejects a negative v. */
    @Test
    void theSideNotTakenCallsNothing() {
        var m = new Base() {
            final Vec v = x.minus(a).minus(1);
            final Vec mu = derived(
                    "mu",
                    where(
                            v.lessThan(0),
                            v.negate().call("lbeta", constant(1)),
                            where(
                                    v.lessThan(1),
                                    7,
                                    v.minus(1)
                                            .call("lbeta", constant(1))
                                            .negate()
                                            .exp())));
            final Vec steps = derived(
                    "steps",
                    scan(
                            n,
                            a.negate(),
                            last -> where(last.greaterThan(0), last.call("lbeta", constant(1)), constant(2))));
            final Vec y = observe("y", n, normal(mu.plus(steps), 1));
        };
        Fitted fit = Fitted.drawn(m, DATA, HALF, 2);
        assertValues(fit.draws(), "mu", 1.5, -Math.log(1.5), 7);
        assertValues(fit.draws(), "steps", 2, -Math.log(2), 2);
        assertGradient(fit.posterior(), 1e-6);
    }

    @Test
    void theSideNotTakenReachesNothing() {
        var m = new Base() {
            final Vec mu =
                    derived("mu", where(x.greaterThan(0), x.times(a.exp()).log(), -1));
            final Vec tests = derived(
                    "tests",
                    x.lessThan(2)
                            .plus(x.atMost(2).times(10))
                            .plus(x.atLeast(2).times(100))
                            .plus(x.equalTo(4).times(1000)));
            final Vec called =
                    derived("called", x.plus(1).call("lbeta", constant(1)).plus(x.call("fmod", constant(3))));
            final Vec y = observe("y", n, normal(mu, 1));
        };
        Fitted fit = Fitted.drawn(m, DATA, HALF, 2);
        assertValues(fit.draws(), "mu", Math.log(4) + 0.5, -1, Math.log(2) + 0.5);
        assertValues(fit.draws(), "tests", 1100, 11, 110);
        assertValues(fit.draws(), "called", 1 - Math.log(5), 0, 2 - Math.log(3));
        assertGradient(fit.posterior(), 1e-6);
    }

    @Test
    void anOdeTakesItsRowsInAnyOrder() {
        for (boolean isStiff : List.of(false, true)) {
            var m = new Base() {
                final Dim g = dim("G"), c = dim("C", 2);
                final Index who = index("who", n, g);
                final Vec dose = data("dose", g), start = vector(c, current(dose), constant(0));
                final BiFunction<Real, Vec, Vec> rate =
                        (t, y) -> vector(c, y.at(0).times(a).negate(), t.times(current(dose)));
                final Mat path = derived("path", isStiff ? stiffOde(who, x, start, rate) : ode(who, x, start, rate));
                final Vec y = observe("y", n, normal(path.rowSums(), 10));
            };
            Values data = Values.empty()
                    .with(m.x, 2, 0, 1, 2, 1)
                    .with(m.who, 0, 2, 2, 0, 0)
                    .with(m.dose, 1, 7, 3)
                    .with(m.y, 1, 2, 3, 4, 5);
            Fitted fit = Fitted.drawn(m, data, HALF, 2);
            double e = Math.exp(-0.5);
            assertThat(first(fit.draws(), "path"))
                    .containsExactly(new double[] {e * e, 3, 3 * e, e * e, e, 2, 0, 1.5, 2, 0.5}, within(1e-5));
            assertGradient(fit.posterior(), 1e-4);
            assertThat(first(fit.predict(Values.empty().with(m.who, 1).with(m.x, 4)), "path"))
                    .containsExactly(new double[] {7 * Math.exp(-2), 56}, within(1e-4));
            assertThat(m.compile()
                            .bind(data.with(m.x, 2, 0, -1, 2, 1))
                            .explain(new double[1])
                            .orElseThrow())
                    .contains("an ode starts at time 0, but element 3 of x is -1");
        }
    }

    @Test
    void aChangedLambdaIsAnotherModel() {
        Function<Boolean, String> fingerprint = adds -> new Base() {
            final Vec y = observe("y", n, normal(scan(n, 0, last -> adds ? last.plus(a) : last.minus(a)), 1));
        }.compile().fingerprint();
        assertThat(fingerprint.apply(true)).isEqualTo(fingerprint.apply(true)).isNotEqualTo(fingerprint.apply(false));
    }

    private static void assertRefused(ThrowingCallable model, String reason) {
        assertThatThrownBy(model).hasMessageStartingWith("RecursionTest.java:").hasMessageContaining(reason);
    }

    @Test
    void mistakesNameTheirLine() {
        assertRefused(
                () -> new Base() {
                    final Mat s = ode(x, vector(dim("C", 1), a), (t, y) -> y.times(y.at(1)));
                },
                "has no position 1, counting from 0, as C = 1");
        assertRefused(
                () -> new Base() {
                    final Vec y = observe("y", n, normal(0, 1).per(index("g", n, dim("G"))));
                },
                "but normal(0.0, 1.0) is neither");
        assertRefused(
                () -> new Base() {
                    final Index z = param("z", n, categorical(data("w", dim("K"))));
                    final Vec y = observe(
                            "y",
                            n,
                            markov(normal(0, 1), last -> normal(last, 1)).per(z));
                },
                "the groups of y must be this model's data");
        assertRefused(
                () -> new Base() {
                    final Vec y = observe("y", n, recurrence(current(x), s -> normal(s, 1), (s, seen) -> seen));
                },
                "the first state of y comes before any step");
        assertRefused(
                () -> new Base() {
                    final Vec s = scan(n, 0, last -> x.times(last).sum());
                },
                "scan runs at one position of N at a time");
        assertRefused(
                () -> new Base() {
                    final Vec s = scan(n, 0, last -> data("w", dim("K")).plus(last));
                },
                "the state of this scan is a single number, but its step gives");
        assertRefused(
                () -> new Base() {
                    final List<Vec> s = scan(n, List.of(a, a), last -> List.of(a));
                },
                "scan starts with 2 states, and its step gives 1");
        assertRefused(
                () -> new Base() {
                    final Real s = derived("s", current(x));
                },
                "s uses current(x), but nothing here steps along [N]");
        assertRefused(
                () -> new Base() {
                    final Mat s = ode(x, x, (t, y) -> y);
                },
                "the state of an ode needs a dim of its own");
        assertRefused(
                () -> new Base() {
                    final Real s = a.call("lbetta", a);
                },
                "no function is called lbetta");
        assertRefused(
                () -> new Base() {
                    final Real s = a.call("normal_rng", a);
                },
                "and draws none");
    }
}
