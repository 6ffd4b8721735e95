package org.kemiri.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kemiri.sbc.ModelAssertions.assertCalibrated;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kemiri.Continuous;
import org.kemiri.CustomContinuous;
import org.kemiri.Dim;
import org.kemiri.Index;
import org.kemiri.Ints;
import org.kemiri.Mat;
import org.kemiri.Model;
import org.kemiri.Real;
import org.kemiri.Values;
import org.kemiri.Vec;
import org.kemiri.sbc.Audit;
import org.kemiri.sbc.Sbc;

/**
 * A model that simulates itself passes only if each construct's random draw agrees with its density and its transform.
 * Each case raises a false alarm for 1 seed in 100.
 */
class SelfCalibrationTest {
    static final class Assorted extends Model {
        final Dim n = dim("N"), k = dim("K", 2), kinds = dim("C", 3);
        final Real mu = param("mu", normal(0, 1)),
                scale = param("scale", lognormal(0, 0.3).nonCentred("z"));
        final Vec cuts = param("cuts", k, normal(0, 2).ordered()), shares = param("shares", k, dirichlet(3));
        final Vec appeal = param("appeal", kinds, normal(0, 1));
        final Mat factor = param("factor", k, k, lkjCholesky(4));
        final Vec clipped = observe("clipped", n, normal(mu, scale).above(-1).censoredAbove(1));
        final Vec blended = observe("blended", n, mixture(shares, normal(cuts, 1)));
        final Vec wild = observe("wild", n, mixture(0.2, normal(mu, 4), studentT(5, mu, 1)));
        final Ints stars = observe("stars", n, orderedLogistic(mu, cuts));
        final Ints some = observe(
                "some",
                n,
                countRecurrence(
                        scale, v -> poisson(v).above(1), (v, y) -> v.plus(y).times(0.3)));
        final Index kind = observe("kind", n, categoricalLogit(appeal));
        final Mat pairs = observe("pairs", n, k, multiNormalCholesky(mu, factor));
    }

    static final class Hidden extends Model {
        final Dim n = dim("N"), g = dim("G"), kinds = dim("K", 2);
        final Index group = index("group", n, g);
        final Vec x = data("x", n);
        final Real a = param("a", normal(0, 1)), length = param("length", lognormal(0, 0.2));
        final Ints large = param("large", g, bernoulliLogit(a));
        final Vec effect = param("effect", g, normal(0, where(large, 1.5, 1)));
        final Ints count = param("count", n, binomial(3, where(large.at(group), 0.8, 0.3)));
        final Vec total = observe(
                "total", n, gamma(count.toVec().plus(2), length).hurdle(0.2).allowMissing());
        final Index state = param(
                "state",
                n,
                markov(
                        categoricalLogit(vector(kinds, a, constant(0))),
                        last -> categoricalLogit(vector(kinds, current(x), last))));
        final Vec drift = scan(group, current(effect), last -> last.times(0.5).plus(x));
        final Vec y =
                observe("y", n, normal(vector(kinds, a, constant(2)).at(state).plus(drift), 1));
        final Vec f = param(
                "f", n, gaussianProcess(x, matern32(constant(0.5), length)).nonCentred());
        final Vec w = observe("w", n, normal(f.plus(gaussianProcess("h", x, 3, matern52(constant(0.5), length))), 1));
    }

    private static void assertSelfCalibrated(Model model, Values design) {
        assertCalibrated(Sbc.of(model, design).withSimulations(150));
    }

    @Test
    void garch() throws ReflectiveOperationException {
        assertSelfCalibrated(
                Examples.model("Garch"), Values.empty().with("T", 20).with("first_sd", 1));
    }

    @Test
    void clinics() throws ReflectiveOperationException {
        Model m = Examples.model("Clinics");
        double[][] x = {{1}, {0}, {-1}, {2}, {0.5}, {-0.5}};
        assertSelfCalibrated(
                m, Values.empty().with(m.mat("x"), x).with(m.index("clinic"), "a", "b", "c", "a", "b", "a"));
    }

    @Test
    void visits() throws ReflectiveOperationException {
        assertSelfCalibrated(Examples.model("Visits"), Values.empty().with("T", 4));
    }

    @Test
    void everyOtherConstruct() {
        assertSelfCalibrated(new Assorted(), Values.empty().with("N", 4));
    }

    @Test
    @Tag("slow")
    void discreteUnknownsScansAndProcessesTogether() {
        var m = new Hidden();
        Values design = Values.empty().with(m.group, 0, 1, 0, 1).with(m.x, -1, 0.5, 1, 2);
        assertCalibrated(Sbc.of(m, design).withGenerator(new Hidden()).withSimulations(300));
    }

    @Test
    @Tag("slow")
    void posteriorCalibrationWithADiscreteUnknown(@TempDir Path folder) throws IOException {
        Terminal.Result result = Terminal.withCopyOf(Examples.FOLDER, folder)
                .run("kemiri sbc Occupancy.java --data occupancy.json --posterior --simulations 100");
        assertThat(result.status()).as(result.text()).isZero();
    }

    @Test
    @Tag("slow")
    void aChainForEachSubject(@TempDir Path folder) throws IOException {
        Terminal.Result result = Terminal.withCopyOf(Examples.FOLDER, folder)
                .run("kemiri sbc Recapture.java --data recapture.json --simulations 200 --seed 1");
        assertThat(result.status()).as(result.text()).isZero();
    }

    /** Its tails and its draws are numerical, and an audit places each value by the density's integral. */
    @Test
    @Tag("slow")
    void aDistributionGivenByItsDensityAlone() {
        var builtIn = new Waits(scale -> Model.weibull(2, scale));
        Values design = Values.empty().with("N", 3);
        assertCalibrated(
                Sbc.of(new Waits(scale -> new Weibull(scale, 2)), design).withSimulations(40));
        assertThat(Audit.of(new Waits(scale -> new Weibull(scale, 2)), design)
                        .withGenerator(builtIn)
                        .run()
                        .toString())
                .contains("agrees");
        assertThat(Audit.of(new Waits(scale -> new Weibull(scale, 3)), design)
                        .withGenerator(builtIn)
                        .run()
                        .toString())
                .doesNotContain("agrees");
    }

    private static final class Waits extends Model {
        Waits(Function<Real, Continuous> family) {
            observe("y", dim("N"), family.apply(param("scale", lognormal(3, 1))).above(1));
        }
    }

    private static final class Weibull extends CustomContinuous {
        private final Real scale;
        private final double power;

        Weibull(Real scale, double power) {
            this.scale = scale;
            this.power = power;
        }

        @Override
        protected Real lower() {
            return Model.constant(0);
        }

        @Override
        protected Real logDensity(Real y) {
            Real logHazard = y.div(scale).log().times(power);
            return logHazard
                    .minus(logHazard.exp())
                    .plus(y.reciprocal().times(power).log());
        }
    }
}
