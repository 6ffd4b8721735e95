package org.kemiri.sampler;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.kemiri.Target;

/** What warm-up makes of the stopping rule, and how far it lets early trees grow. */
class TrajectoryLengthTest {
    private static Chain warm(Target target) {
        Chain chain = Chain.start(target, Nuts.defaults().withRescaling(false), Init.random(), Warmup.of(300), 1);
        chain.warmUp();
        return chain;
    }

    private static double meanDuration(Chain chain) {
        double time = 0;
        for (int i = 0; i < 300; i++) {
            chain.step();
            time += chain.latest().stepSize() * ((1 << chain.latest().treeDepth()) - 1);
        }
        return time / 300;
    }

    /** A normal's U-turn comes after a time of pi, and no trajectory that waits for it is shorter. */
    @Test
    void onANormalPathsStopBeforeTheyMirrorTheirStart() {
        assertThat(meanDuration(warm(Targets.standardNormal(400)))).isLessThan(Math.PI);
    }

    @Test
    void amongManyFastCoordinatesASlowScaleLengthensThem() {
        assertThat(meanDuration(warm(Targets.funnel(100)))).isGreaterThan(7);
    }

    @Test
    void theFirstStepsStayNearASteepStart() {
        double[] furthest = {0};
        Target steep = Target.of(3, () -> (x, gradient) -> {
            double logDensity = 0;
            for (int i = 0; i < x.length; i++) {
                furthest[0] = Math.max(furthest[0], Math.abs(x[i]));
                gradient[i] = -400 * x[i];
                logDensity -= 200 * x[i] * x[i];
            }
            return logDensity;
        });
        Chain.start(steep, Nuts.defaults(), Init.at(new double[] {1, 1, 1}), Warmup.automatic(), 1)
                .step();
        assertThat(furthest[0]).isLessThan(20);
    }

    /** In ten dimensions NUTS runs in most iterations that offer it. */
    @Test
    void aLongWarmUpLeavesMostOfItsIterationsToQuarterTurns() {
        Chain chain = Chain.start(Targets.standardNormal(10), Nuts.defaults(), Init.random(), Warmup.of(1000), 1);
        assertThat(trees(chain, 500)).isGreaterThan(200);
        assertThat(trees(chain, 500)).isLessThan(150);
        assertThat(trees(chain, 500)).as("after warm-up").isGreaterThan(250);
    }

    private static int trees(Chain chain, int iterations) {
        int trees = 0;
        for (int i = 0; i < iterations; i++) {
            chain.step();
            trees += chain.latest().treeDepth() > 0 ? 1 : 0;
        }
        return trees;
    }

    @Test
    void earlyTreesStaySmallUnderAPoorMetric() {
        Chain chain = Chain.start(Targets.chain(10, 0.99, 4), Nuts.defaults(), Init.random(), Warmup.automatic(), 1);
        int deepest = 0;
        for (int i = 0; i < 70; i++) {
            chain.step();
            deepest = Math.max(deepest, chain.latest().treeDepth());
        }
        assertThat(deepest).isEqualTo(6);
    }
}
