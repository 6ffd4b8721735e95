package org.kemiri.io.audit;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.kemiri.sbc.ModelAssertions.assertAgrees;

import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.kemiri.Dim;
import org.kemiri.Index;
import org.kemiri.Model;
import org.kemiri.Real;
import org.kemiri.Values;
import org.kemiri.Vec;
import org.kemiri.sbc.Audit;

/** Labels, sorted draws, a mixture, missing values and a factor. The right model fails for at most 1 seed in 100. */
class JavaAuditTest {
    private static final class Shops extends Model {
        final Dim n = dim("N"), shops = dim("J"), kinds = dim("K", 2);
        final Index shop = index("shop", n, shops);
        final Real tau = param("tau", halfNormal(1));
        final Vec effect = param("effect", shops, normal(0, tau).nonCentred("z"));
        final Vec means = param("means", kinds, normal(0, 2).ordered());
        final Real drift = param("drift", normal(0, 1));
        final Vec y = observe("y", n, normal(effect.at(shop), 1).allowMissing());
        final Real x = observe("x", mixture(constant(0.3), normal(means.at(0), 1), normal(means.at(1), 1)));

        Shops(double pull) {
            factor("pull", drift.times(pull));
        }
    }

    private static Values draw(RandomGenerator rng) {
        double tau = Math.abs(rng.nextGaussian()), a = rng.nextGaussian(0, 2), b = rng.nextGaussian(0, 2);
        double[] effect = {tau * rng.nextGaussian(), tau * rng.nextGaussian()};
        double[] means = {Math.min(a, b), Math.max(a, b)};
        return Values.empty()
                .with("tau", tau)
                .with("effect", effect)
                .with("means", means)
                .with("drift", rng.nextGaussian(1, 1))
                .with("y", new double[] {rng.nextGaussian(effect[1], 1), rng.nextGaussian(effect[0], 1)})
                .with("x", rng.nextGaussian(means[rng.nextDouble() < 0.3 ? 0 : 1], 1));
    }

    private static Audit audit(Shops m) {
        return Audit.of(m, Values.empty().with(m.shop, "paris", "lyon")).withGenerator(JavaAuditTest::draw);
    }

    @Test
    void aRightModelAgrees() {
        assertAgrees(audit(new Shops(1)));
    }

    @Test
    void aWrongFactorFailsTheAssertionWithItsFinding() {
        String message = assertThrows(AssertionError.class, () -> assertAgrees(audit(new Shops(-1))))
                .getMessage();
        assertTrue(
                message.contains("JavaAuditTest.java") && message.contains("the draws of drift lie higher"), message);
    }
}
