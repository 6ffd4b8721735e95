package org.kemiri.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.InitializationException;
import org.kemiri.LogDensity;
import org.kemiri.ModelException;
import org.kemiri.Target;
import org.kemiri.sampler.internal.Vectors;

class ChainTest {
    private static final Target CORRELATED = Targets.chain(4, 0.9, 3);

    private static Chain start(Target target, String sampler, int warmup) {
        return Chain.start(target, Sampler.parse(sampler), Init.random(), Warmup.of(warmup), 1);
    }

    @ParameterizedTest
    @CsvSource({"1000, 100 150 250 450 950", "200, 100 150", "100, 90", "19, ''"})
    void windowedAdaptationFollowsStansSchedule(int warmup, String expected) {
        Chain chain = start(CORRELATED, "stan", warmup);
        StringJoiner changes = new StringJoiner(" ");
        for (int iteration = 1; iteration <= warmup + 20; iteration++) {
            double before = variances(chain)[0];
            chain.step();
            if (variances(chain)[0] != before) {
                changes.add(Integer.toString(iteration));
            }
        }
        assertThat(changes).hasToString(expected);
    }

    @Test
    void aWindowGivesItsRegularisedCovariance() {
        Chain chain = start(CORRELATED, "stan:metric=dense,init-buffer=10,window=40,term-buffer=0", 50);
        double[][] draws = new double[4][50];
        for (int iteration = 0; iteration < 50; iteration++) {
            chain.step();
            for (int i = 0; i < 4; i++) {
                draws[i][iteration] = chain.position()[i];
            }
        }
        double[][] learned = chain.tuning().orElseThrow().inverseMetric().covariance();
        for (int i = 0; i < 4; i++) {
            for (int j = 0; j < 4; j++) {
                double sample = new org.apache.commons.math3.stat.correlation.Covariance()
                        .covariance(Arrays.copyOfRange(draws[i], 10, 50), Arrays.copyOfRange(draws[j], 10, 50));
                assertThat(learned[i][j]).isCloseTo((40 * sample + (i == j ? 0.005 : 0)) / 45, withinPercentage(1e-9));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "nuts",
                "nuts:metric=dense",
                "nuts:metric=unit",
                "hmc",
                "stan",
                "stan:metric=dense",
                "stan:init-buffer=5,window=15,term-buffer=0",
                "stan:window=0",
                "stan:init-buffer=0,window=1,term-buffer=1"
            })
    void everyShortWarmupEndsWithAChainThatMoves(String sampler) {
        for (int warmup = 1; warmup <= 60; warmup++) {
            Chain chain = start(Targets.chain(3, 0.5, 0.1), sampler, warmup);
            chain.warmUp();
            double accepted = 0;
            for (int i = 0; i < 50; i++) {
                chain.step();
                accepted += chain.latest().acceptStat() / 50;
            }
            // Stan's scheme keeps the first, tenfold guesses of dual averaging when it has only a few iterations.
            boolean stanIsHasty = sampler.startsWith("stan") && (warmup < 50 || sampler.endsWith("term-buffer=1"));
            assertThat(chain.tuning().orElseThrow().stepSize()).isPositive().isFinite();
            assertThat(accepted).as("after %d iterations", warmup).isGreaterThanOrEqualTo(stanIsHasty ? 0 : 0.05);
        }
    }

    @Test
    void nothingAdaptsAfterWarmupOrWhenTurnedOff() {
        Chain chain = start(CORRELATED, "nuts", 100);
        chain.warmUp();
        Tuning learned = chain.tuning().orElseThrow();
        Sampler frozen = Nuts.defaults().withTuning(learned).withAdaptation(Adaptation.none());
        for (Chain later : List.of(chain, Chain.start(CORRELATED, frozen, Init.random(), Warmup.of(50), 2))) {
            later.advance(50);
            assertThat(later.tuning().orElseThrow().stepSize()).isEqualTo(learned.stepSize());
            assertThat(variances(later)).containsExactly(learned.inverseMetric().variances(), within(1e-9));
        }
    }

    @Test
    void aLimitOnGradientsPausesTheChainWithoutChangingIt() {
        Chain whole = start(CORRELATED, "nuts", 100);
        whole.advance(100);
        Chain paused = start(CORRELATED, "nuts", 100).limitGradients(200);

        assertThat(paused.advance(100)).isFalse();
        assertThat(paused.gradients()).isBetween(200L, 200L + 1023);
        assertThat(paused.limitGradients(Long.MAX_VALUE).advance(100)).isTrue();
        assertThat(paused.position()).isEqualTo(whole.position());
        assertThat(paused.gradients()).isEqualTo(whole.gradients());
    }

    @ParameterizedTest
    @ValueSource(strings = {"nuts", "stan"})
    void arrivesFromTenThousandStandardDeviationsOut(String sampler) {
        Chain chain = Chain.start(
                Targets.chain(3, 0.5, 1), Sampler.parse(sampler), Init.at(1e4, -1e4, 1e4), Warmup.automatic(), 1);
        chain.advance(10);
        assertThat(chain.latest().logDensity()).isGreaterThan(-15);
        assertThat(chain.latest().acceptStat()).isBetween(0.0, 1.0);
    }

    @Test
    void heatShakesChainsOutOfAShallowMode() {
        // The mode at 0 is 14 lower than that at 11, behind a barrier of about 9 that a cold chain rarely crosses.
        // Leaps
        // would cross it in three dimensions or fewer.
        Target twoModes = Target.of(5, () -> (q, gradient) -> {
            double shallow = Math.exp(-14 - 0.5 * q[0] * q[0]);
            double deep = Math.exp(-0.5 * (q[0] - 11) * (q[0] - 11));
            Arrays.setAll(gradient, i -> -q[i]);
            gradient[0] += 11 * deep / (shallow + deep);
            return Math.log(shallow + deep) - 0.5 * (Vectors.dot(q, q) - q[0] * q[0]);
        });
        ToLongFunction<Sampler> escapes = sampler -> LongStream.range(0, 50)
                .mapToObj(seed -> Chain.start(twoModes, sampler, Init.random(), Warmup.of(200), seed))
                .filter(chain -> chain.warmUp() && chain.position()[0] > 7)
                .count();
        Sampler cold = Nuts.defaults().withInverseMetric(new InverseMetric.Diagonal(Vectors.filled(5, 1)));
        assertThat(escapes.applyAsLong(Nuts.defaults())).isGreaterThan(5 + 2 * escapes.applyAsLong(cold));
    }

    /** The deep mode's basin covers a quarter of the starts, so with one start about 12 chains would lie in it. */
    @Test
    void theBestOfSeveralStartsIsInTheDeeperMode() {
        Target twoModes = Target.of(4, () -> (q, gradient) -> {
            boolean deep = q[0] > 1;
            double distance = q[0] - (deep ? 1.5 : -0.5);
            Arrays.setAll(gradient, i -> i == 0 ? -400 * distance : -q[i]);
            return (deep ? 0 : -100) - 200 * distance * distance - 0.5 * (Vectors.dot(q, q) - q[0] * q[0]);
        });
        assertThat(LongStream.range(0, 50)
                        .filter(seed -> Chain.start(twoModes, Nuts.defaults(), Init.random(), Warmup.of(0), seed)
                                        .position()[0]
                                > 1)
                        .count())
                .isGreaterThan(35);
    }

    @Test
    void heatDoesNotDriveAChainOutAlongAHeavyTail() {
        Target student = Target.of(5, () -> (q, gradient) -> {
            double spread = 1 + Vectors.dot(q, q) / 3;
            Arrays.setAll(gradient, i -> -8 * q[i] / 3 / spread);
            return -4 * Math.log(spread);
        });
        for (long seed = 0; seed < 20; seed++) {
            Chain chain = Chain.start(student, Nuts.defaults(), Init.random(), Warmup.of(200), seed);
            for (int i = 0; i < 70; i++) {
                chain.step();
            }
            assertThat(Math.abs(chain.position()[0])).isLessThan(1000);
        }
    }

    @Test
    void anAutomaticWarmupGrowsOnlyWhileTheChainIsUnsettled() {
        Target rising = Target.of(3, () -> {
            LogDensity normal = Targets.standardNormal(3).newDensity();
            AtomicInteger calls = new AtomicInteger();
            return (q, gradient) -> normal.evaluate(q, gradient) + 0.02 * Math.min(1200, calls.incrementAndGet());
        });
        Chain easy = Chain.start(Targets.standardNormal(3), Nuts.defaults(), Init.random(), Warmup.automatic(), 1);
        Chain hard = Chain.start(rising, Nuts.defaults(), Init.random(), Warmup.automatic(), 1);
        Chain told = start(rising, "nuts", 200);
        List.of(easy, hard, told).forEach(Chain::warmUp);
        assertThat(easy.warmupLength())
                .isEqualTo(200)
                .isEqualTo(told.warmupLength())
                .isLessThan(hard.warmupLength());
    }

    @Test
    void independentNormalsNeverRunToTheDepthLimit() {
        for (double step = 0.05; step < 1; step += 0.01) {
            Chain chain = start(Targets.standardNormal(200), "nuts:adapt=none,jitter=0,stepsize=" + step, 0);
            chain.advance(10);
            assertThat(chain.saturations()).as("step %s", step).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"nuts", "nuts:metric=low-rank", "hmc:steps=5"})
    void aWarmChainAllocatesNothing(String sampler) {
        Chain chain = start(CORRELATED, sampler, 200);
        chain.advance(1000);
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        chain.advance(20_000);
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(20_000);
    }

    @Test
    void leadsWithTheDataThatLeaveItNoStart() {
        Target spoilt = new Target() {
            @Override
            public int dimension() {
                return 1;
            }

            @Override
            public LogDensity newDensity() {
                return (q, gradient) -> Double.NaN;
            }

            @Override
            public Optional<String> blameData(double[] position) {
                return Optional.of("y[3] is NaN");
            }
        };
        assertThatThrownBy(() -> start(spoilt, "nuts", 10))
                .hasMessageStartingWith("y[3] is NaN, which the target does not allow: correct or remove");
    }

    @Test
    void explainsWhyItCannotStart() {
        Target nowhere = Target.of(2, () -> (q, gradient) -> Double.NaN);
        assertThatThrownBy(() -> start(nowhere, "nuts", 10))
                .isInstanceOf(InitializationException.class)
                .hasMessageContainingAll("no finite log density at any of 100 starting points", "is NaN");
        Target cusp = Target.of(2, () -> (q, gradient) -> {
            gradient[1] = 1 / q[1];
            return 0;
        });
        assertThatThrownBy(() -> Chain.start(cusp, Nuts.defaults(), Init.within(0), Warmup.of(1), 1))
                .hasMessageContainingAll("no finite gradient at its starting point", "coordinate 2 is Infinity");
        assertThatThrownBy(() -> Chain.start(cusp, Nuts.defaults(), Init.at(1), Warmup.of(1), 1))
                .hasMessageContaining("has 1 coordinates, but the target has 2");
    }

    @Test
    void aFlatDensityIsCalledImproper() {
        assertThatThrownBy(() -> start(Target.of(1, () -> (q, gradient) -> 0), "nuts", 10)
                        .warmUp())
                .isInstanceOf(ModelException.class)
                .hasMessageContaining("improper");
    }

    private static double[] variances(Chain chain) {
        return chain.tuning().orElseThrow().inverseMetric().variances();
    }
}
