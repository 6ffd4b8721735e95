package org.kemiri;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.kemiri.Fitted.assertNormal;
import static org.kemiri.Fitted.column;
import static org.kemiri.Fitted.first;
import static org.kemiri.Model.constant;
import static org.kemiri.Points.assertGradient;
import static org.kemiri.Points.logNormal;

import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.api.Test;
import org.kemiri.internal.fitted.Predictor;

/** Moments are allowed 5 standard errors, so the class raises a false alarm for under one seed in 50,000. */
class SmoothsTest {
    private static final double[] X = {0, 0.7, 1.1, 2.5, 4};
    private static final double[] Y = {0.3, -0.2, 0.4, 1.5, -1};
    private static final double[] NEW = {1.8, 2.1, 4.5};

    private abstract static class Base extends Model {
        final Dim n = dim("N");
        final Vec x = data("x", n);
        final Real sd = param("sd", halfNormal(1)), length = param("length", halfNormal(1));
    }

    private static final Values SCALES = Values.empty().with("sd", 1.5).with("length", 0.9);
    private static final Values DATA = Values.empty().with("x", X).with("y", Y);

    private static double kernel(int kind, double distance) {
        double d = Math.abs(distance) / 0.9;
        double r = d * Math.sqrt(kind == 1 ? 3 : 5);
        return 2.25 * (kind == 0 ? Math.exp(-d * d / 2) : (1 + r + (kind == 1 ? 0 : r * r / 3)) * Math.exp(-r));
    }

    private static Covariance covariance(int kind, Real sd, Real length) {
        return kind == 0
                ? Model.squaredExponential(sd, length)
                : kind == 1 ? Model.matern32(sd, length) : Model.matern52(sd, length);
    }

    private static RealMatrix between(int kind, double[] left, double[] right, double noise) {
        RealMatrix matrix = MatrixUtils.createRealMatrix(left.length, right.length);
        for (int i = 0; i < left.length; i++) {
            for (int j = 0; j < right.length; j++) {
                matrix.setEntry(i, j, kernel(kind, left[i] - right[j]) + (i == j ? noise * noise : 0));
            }
        }
        return matrix;
    }

    private record Exact(double[] mean, RealMatrix covariance) {
        static Exact of(int kind, double[] x, double[] y, double[] at, double noise) {
            RealMatrix gain = between(kind, at, x, 0).multiply(MatrixUtils.inverse(between(kind, x, x, noise)));
            return new Exact(
                    gain.operate(y), between(kind, at, at, noise).subtract(gain.multiply(between(kind, x, at, 0))));
        }

        void assertDraws(Predictor.Columns draws, String name, double shift) {
            for (int i = 0; i < mean.length; i++) {
                assertNormal(column(draws, name, i), mean[i] + shift, covariance.getEntry(i, i));
            }
            double[] gaps = IntStream.range(0, draws.draws())
                    .mapToDouble(d -> column(draws, name, 0)[d] - column(draws, name, 1)[d])
                    .toArray();
            assertNormal(
                    gaps,
                    mean[0] - mean[1],
                    covariance.getEntry(0, 0) + covariance.getEntry(1, 1) - 2 * covariance.getEntry(0, 1));
        }

        double logDensity(int i, double y) {
            return logNormal(y, mean[i], Math.sqrt(covariance.getEntry(i, i)));
        }
    }

    @Test
    void anOutcomesProcessPredictsAndScoresAsTheClosedFormSays() {
        var m = new Base() {
            final Vec y = observe("y", n, gaussianProcess(length, x, matern52(sd, length), constant(0.3)));
        };
        Fitted fit = Fitted.drawn(m, DATA, SCALES, 4000);
        assertGradient(fit.posterior(), 1e-6);
        double[] residuals = DoubleStream.of(Y).map(y -> y - 0.9).toArray();
        Exact exact = Exact.of(2, X, residuals, NEW, 0.3);
        exact.assertDraws(fit.predict(Values.empty().with(m.x, NEW)), "y", 0.9);
        double[] heldOut = first(fit.score(Values.empty().with(m.x, NEW).with(m.y, 1, 1, 1)), "y");
        for (int i = 0; i < NEW.length; i++) {
            assertThat(heldOut[i]).isCloseTo(exact.logDensity(i, 0.1), within(1e-10));
        }
        Exact last = Exact.of(2, Arrays.copyOf(X, 4), Arrays.copyOf(residuals, 4), new double[] {X[4]}, 0.3);
        assertThat(first(fit.score(), "y")[4]).isCloseTo(last.logDensity(0, residuals[4]), within(1e-10));
    }

    @Test
    void aLatentProcessPredictsAsTheClosedFormSays() {
        var m = new Base() {
            final Vec f = param(
                    "f", n, gaussianProcess(x, squaredExponential(sd, length)).nonCentred());
            final Vec y = observe("y", n, studentT(4, f, 1));
        };
        Fitted fit = Fitted.drawn(m, DATA, SCALES.with(m.f, Y), 4000);
        Exact.of(0, X, Y, NEW, 0).assertDraws(fit.predict(Values.empty().with(m.x, NEW)), "f", 0);
        assertThat(first(fit.predict(Values.empty().with(m.x, X)), "f")).containsExactly(Y, within(2e-3));
    }

    @Test
    void aProcessAlongGroupsDrawsNewOnesGivenAllTheFitted() {
        var m = new Model() {
            final Dim n = dim("N"), places = dim("P");
            final Index place = index("place", n, places);
            final Vec x = data("x", places);
            final Vec f = param(
                    "f",
                    places,
                    gaussianProcess(constant(1), x, matern32(constant(1.5), constant(0.9)), constant(0.3))
                            .nonCentred());
            final Vec y = observe("y", n, normal(derived("at_row", f.at(place)), 1));
        };
        Values data = DATA.with(m.places, "a", "b", "c", "d", "e").with(m.place, "e", "d", "c", "b", "a");
        Fitted fit = Fitted.drawn(m, data, Values.empty().with(m.f, Y), 4000);
        Predictor.Columns next = fit.predict(Values.empty()
                .with(m.place, "p", "q", "r", "d")
                .with(m.places, "p", "q", "r")
                .with(m.x, NEW));
        Exact.of(1, X, DoubleStream.of(Y).map(y -> y - 1).toArray(), NEW, 0.3).assertDraws(next, "at_row", 1);
        assertThat(column(next, "at_row", 3)).containsOnly(column(fit.draws(), "f", 3)[0]);
        assertThat(first(fit.predict(Values.empty().with(m.place, "d", "b")), "at_row"))
                .containsExactly(new double[] {Y[3], Y[1]}, within(1e-12));
    }

    @Test
    void thePointsOfAProcessMayBeRows() {
        var m = new Base() {
            final Mat place = data("place", n, dim("D"));
            final Vec y = observe("y", n, gaussianProcess(constant(0), place, matern32(sd, length), constant(0.3)));
        };
        Function<double[], double[][]> slanted = x -> DoubleStream.of(x)
                .mapToObj(v -> new double[] {0.6 * v, 0.8 * v})
                .toArray(double[][]::new);
        Fitted fit = Fitted.drawn(m, DATA.with(m.place, slanted.apply(X)), SCALES, 2);
        assertThat(first(
                        fit.score(
                                Values.empty().with(m.place, slanted.apply(NEW)).with(m.y, 1, 1, 1)),
                        "y")[0])
                .isCloseTo(Exact.of(1, X, Y, NEW, 0.3).logDensity(0, 1), within(1e-10));
    }

    /** The covariance of the curve f, from its value at each unit vector of standardised weights. */
    private static RealMatrix covarianceOf(Model model, Values data) {
        Posterior posterior = model.compile().bind(data);
        double[] position = Points.position(posterior, SCALES);
        RealMatrix basis = MatrixUtils.createRealMatrix(data.get("x").length(), position.length - 2);
        for (int k = 2; k < position.length; k++) {
            position[k] = 1;
            basis.setColumn(k - 2, Points.record(posterior, position).get("f").toDoubles());
            position[k] = 0;
        }
        return basis.multiply(basis.transpose());
    }

    @Test
    void anApproximateProcessHasNearlyTheExactCovariance() {
        for (int kind = 0; kind < 3; kind++) {
            int shape = kind;
            var m = new Base() {
                final Vec f = gaussianProcess("f", x, shape == 1 ? 40 : 20, covariance(shape, sd, length));
            };
            assertThat(covarianceOf(m, DATA).subtract(between(kind, X, X, 0)).getNorm())
                    .isLessThan(kind == 0 ? 1e-4 : 0.02);
        }
    }

    @Test
    void aSeasonHasItsScaleAtEveryPointAndRepeats() {
        var m = new Base() {
            final Vec f = seasonal("f", x, 4, 3, sd);
        };
        RealMatrix covariance = covarianceOf(m, DATA);
        assertThat(covariance.getEntry(1, 1)).isCloseTo(2.25, within(1e-12));
        assertThat(covariance.getEntry(0, 4)).isCloseTo(2.25, within(1e-12));
        double expected = IntStream.of(1, 2, 3)
                .mapToDouble(h -> 0.75 * Math.cos(h * 0.7 * Math.PI / 2))
                .sum();
        assertThat(covariance.getEntry(0, 1)).isCloseTo(expected, within(1e-12));
    }

    @Test
    void aSmoothKeepsItsBasisOnNewRows() {
        var m = new Base() {
            final Vec f = spline("f", x, 5, sd), g = gaussianProcess("g", x, 3, matern32(sd, length));
            final Vec y = observe("y", n, normal(f.plus(g), 1));
        };
        Fitted fit = Fitted.drawn(m, DATA, SCALES.with("f_weights", Y).with("g_weights", NEW), 2);
        assertGradient(fit.posterior(), 1e-6);
        Predictor.Columns next = fit.predict(Values.empty().with(m.x, 1.1, 4 - 1e-6, 4, 4.5, 5));
        assertThat(first(next, "g")[0]).isCloseTo(first(fit.draws(), "g")[2], within(1e-12));
        double[] f = first(next, "f");
        assertThat(f[0]).isCloseTo(first(fit.draws(), "f")[2], within(1e-12));
        assertThat(f[4] - f[2])
                .isCloseTo(2 * (f[3] - f[2]), within(1e-12))
                .isCloseTo((f[2] - f[1]) / 1e-6, within(1e-4));
        assertThat(first(fit.score(Values.empty().with(m.x, 1.1).with(m.y, 0)), "y")[0])
                .isCloseTo(logNormal(0, f[0] + first(next, "g")[0], 1), within(1e-12));
        assertThatThrownBy(() -> fit.predict(Values.empty().with(m.x, 6)))
                .hasMessageContaining("x = 6.0 lies too far beyond the fitted values");
        assertThatThrownBy(() -> m.compile().bind(DATA.with(m.x, 1, 1, 1, 1, 1)))
                .hasMessageContaining("a smooth of x needs at least two different values");
    }
}
