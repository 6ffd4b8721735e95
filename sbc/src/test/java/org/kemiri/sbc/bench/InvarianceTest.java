package org.kemiri.sbc.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.sampler.Kernel;
import org.kemiri.sampler.Sampler;
import org.kemiri.sbc.bench.TextbookNuts.Fault;

/** Each case that should pass fails by chance for one seed in a thousand. */
class InvarianceTest {
    static List<String> samplers() {
        return List.of(
                "nuts",
                "nuts:metric=unit",
                "nuts:metric=diagonal",
                "nuts:metric=low-rank",
                "nuts:metric=dense",
                "stan",
                "stan:metric=dense",
                "hmc",
                "hmc:steps=7,metric=low-rank");
    }

    @ParameterizedTest
    @ValueSource(strings = {"nuts", "nuts:metric=low-rank", "stan:metric=dense", "hmc"})
    void theBuiltInSamplersPass(String sampler) {
        assertThat(Invariance.test(Sampler.parse(sampler), 20_000, 1)).matches(Invariance::passed);
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("samplers")
    void theyPassWithAMillionDraws(String sampler) {
        assertThat(Invariance.test(Sampler.parse(sampler), 1_000_000, 2)).matches(Invariance::passed);
    }

    @ParameterizedTest
    @CsvSource({
        "NONE, true",
        "NO_BIAS_TO_NEW_HALF, true",
        "KEEPS_DISCARDED_HALF, false",
        "WRONG_MOMENTUM_FACTOR, false",
        "WRONG_SUBTREE_ENDS, false"
    })
    void plantedFaultsFail(Fault fault, boolean right) {
        assertThat(Invariance.test(new TextbookNuts(fault), 20_000, 1)).matches(test -> test.passed() == right);
    }

    @Test
    void theKnownTargetsAgreeWithTheirOwnMaps() {
        var rng = new SplittableRandom(1);
        for (BenchModel model : BenchModel.builtIn()) {
            var target = (KnownTarget) model.target();
            double[] z = DoubleStream.generate(rng::nextGaussian)
                    .limit(target.dimension())
                    .toArray();
            double[] q = new double[z.length];
            double[] back = new double[z.length];
            double[] gradient = new double[z.length];
            target.fromScores(z, q);
            target.toScores(q, back);
            assertThat(back).as(model.name()).containsExactly(z, within(1e-9));
            target.evaluate(q, gradient);
            for (int i = 0; i < q.length; i++) {
                double step = 1e-5 * (0.01 + Math.abs(q[i]));
                q[i] += step;
                double above = target.evaluate(q, back);
                q[i] -= 2 * step;
                double below = target.evaluate(q, back);
                q[i] += step;
                assertThat(gradient[i]).as(model.name()).isCloseTo((above - below) / (2 * step), withinPercentage(0.1));
            }
        }
    }

    /** Each transition is right for the centre that it is given. The right twin fails for one seed in 8000. */
    @Test
    void aLongChainShowsASamplerWithAMemory() {
        KnownTarget normal = KnownTargets.normal("normal", 1, 0, 1);
        assertThat(LongChain.scores(remembering(0), normal, 100_000, 1))
                .hasSize(2)
                .allMatch(score -> Math.abs(score.standardErrors()) < 4);
        assertThat(LongChain.scores(remembering(0.05), normal, 100_000, 1))
                .anyMatch(score -> Math.abs(score.standardErrors()) > 5);
    }

    /** Independence proposals around a running mean, which takes this share of each new state. */
    private static Sampler remembering(double share) {
        return setup -> new Kernel() {
            private final double[] state = setup.position().clone();
            private double centre;

            @Override
            public void step() {
                double proposed = centre + setup.rng().nextGaussian();
                if (Math.log(setup.rng().nextDouble()) < centre * (state[0] - proposed)) {
                    state[0] = proposed;
                }
                centre += share * (state[0] - centre);
            }

            @Override
            public double[] position() {
                return state;
            }

            @Override
            public double logDensity() {
                return -state[0] * state[0] / 2;
            }

            @Override
            public void moveTo(double[] position) {
                state[0] = position[0];
            }
        };
    }
}
