package org.kemiri.docs;

import static org.kemiri.sbc.ModelAssertions.assertCalibrated;

import org.junit.jupiter.api.Test;
import org.kemiri.Dim;
import org.kemiri.Index;
import org.kemiri.Ints;
import org.kemiri.Mat;
import org.kemiri.Model;
import org.kemiri.Real;
import org.kemiri.Values;
import org.kemiri.Vec;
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
}
