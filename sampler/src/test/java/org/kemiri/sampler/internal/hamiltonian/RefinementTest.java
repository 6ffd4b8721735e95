package org.kemiri.sampler.internal.hamiltonian;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.kemiri.LogDensity;

class RefinementTest {
    /** The logarithm of an exponential variate, whose right side is a cliff. */
    private static final LogDensity CLIFF = (q, gradient) -> {
        gradient[0] = 1 - Math.exp(q[0]);
        return q[0] - Math.exp(q[0]);
    };

    private final SplittableRandom rng = new SplittableRandom(1);
    private final Dynamics dynamics = new Dynamics(CLIFF, LowRankMetric.ofScales(new double[] {1}), rng);
    private final Refinement refinement = new Refinement(dynamics, 1, 0.5, 8, 4);

    @Test
    void aStepThatMayBeUsedIsRetracedFromItsEndAndOthersAreNot() {
        int[] outcomes = new int[2];
        Point from = new Point(1), to = new Point(1), back = new Point(1);
        for (int trial = 0; trial < 2000; trial++) {
            drawExactly(from);
            dynamics.step(from, to, 2.5);
            if (refinement.tolerates(from, to)) {
                continue;
            }
            boolean usable = refinement.retake(from, to, 2.5);
            assertThat(to.energy()).isCloseTo(from.energy(), within(0.5));
            dynamics.step(to, back, -2.5);
            if (!refinement.tolerates(to, back)) {
                refinement.retake(to, back, -2.5);
            }
            assertThat(Math.abs(back.position[0] - from.position[0]) < 1e-9).isEqualTo(usable);
            outcomes[usable ? 1 : 0]++;
        }
        assertThat(Math.min(outcomes[0], outcomes[1])).isGreaterThan(50);
    }

    /** A right kernel is 4 standard errors off once in 16,000 runs. Unsplit steps of this size diverge. */
    @Test
    void exactDrawsStayExactAndNoneDiverges() {
        var split = new NutsTrajectory(dynamics, 1, 6, new UTurn(1), refinement);
        var plain = new NutsTrajectory(dynamics, 1, 6, new UTurn(1), null);
        int draws = 50_000, divergences = 0;
        double excess = 0;
        for (int draw = 0; draw < draws; draw++) {
            for (NutsTrajectory nuts : List.of(split, plain)) {
                drawExactly(nuts.current());
                nuts.run(2.5, 2.5, 6, Bulk.EMPTY);
            }
            assertThat(split.divergent()).isFalse();
            divergences += plain.divergent() ? 1 : 0;
            excess += Math.exp(split.current().position[0]) - 1;
        }
        assertThat(Math.abs(excess) / Math.sqrt(draws)).isLessThan(4);
        assertThat(divergences).isGreaterThan(draws / 100);
    }

    private void drawExactly(Point point) {
        point.position[0] = Math.log(-Math.log(1 - rng.nextDouble()));
        dynamics.evaluate(point);
        dynamics.drawMomentum(point);
    }
}
