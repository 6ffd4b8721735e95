package org.kemiri.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.Layout;
import org.kemiri.ModelException;
import org.kemiri.Target;

@Timeout(60)
class SamplingTest {
    private static final Target TARGET = Targets.chain(4, 0.95, 10);
    private static final Sampling SHORT = Sampling.defaults().withWarmup(100).withDraws(100);

    /** Each of the 8 scores passes 4.5 by chance once in 150,000. A target a tenth wider must fail. */
    @ParameterizedTest
    @ValueSource(strings = {"nuts", "nuts:metric=diagonal", "stan", "stan:metric=dense", "hmc"})
    void recoversTheMomentsOfANormal(String sampler) {
        Fit fit = Sampling.defaults()
                .withSampler(Sampler.parse(sampler))
                .withDraws(10_000)
                .run(TARGET)
                .requireReliable();
        for (int i = 0; i < 4; i++) {
            Summary.Row row = fit.summary().row("q[" + (i + 1) + "]");
            assertThat(row.mean()).isCloseTo(0, within(4.5 * row.mcseMean()));
            assertThat(row.sd()).isCloseTo(Math.pow(10, i), within(4.5 * row.mcseSd()));
            assertThat(row.sd()).isNotCloseTo(1.1 * Math.pow(10, i), within(4.5 * row.mcseSd()));
        }
    }

    @Test
    void aChainDependsOnlyOnTheSeedAndItsNumber() {
        double[][] chains = first(SHORT.withThreads(4).run(TARGET)).byChain();
        assertThat(first(SHORT.withThreads(1).run(TARGET)).byChain()).isDeepEqualTo(chains);
        assertThat(first(SHORT.withExecutor(Runnable::run).withSaveWarmup(true).run(TARGET))
                        .byChain())
                .isDeepEqualTo(chains);
        assertThat(first(SHORT.withChains(1).withFirstChain(3).run(TARGET)).toArray())
                .isEqualTo(chains[2]);
        double[] starts = LongStream.range(0, 10)
                .mapToObj(seed ->
                        first(SHORT.withSeed(seed).withWarmup(0).withDraws(1).run(TARGET)))
                .flatMapToDouble(draws -> Arrays.stream(draws.toArray()))
                .toArray();
        assertThat(starts).doesNotHaveDuplicates();
    }

    @Test
    void thinningKeepsTheFirstOfEachGroup() {
        double[] all = first(SHORT.withChains(1).run(TARGET)).toArray();
        assertThat(first(SHORT.withChains(1).withThin(3).withIterations(7).run(TARGET))
                        .toArray())
                .containsExactly(all[0], all[3], all[6]);
        assertThat(first(SHORT.withChains(1).withThin(10).withDraws(2).run(TARGET))
                        .toArray())
                .containsExactly(all[0], all[10]);
    }

    @Test
    void savedRowsAccountForEveryGradient() {
        AtomicLong calls = new AtomicLong();
        AtomicLong reported = new AtomicLong();
        AtomicInteger closed = new AtomicInteger();
        Target counted = Target.of(4, () -> (q, gradient) -> {
            calls.incrementAndGet();
            return TARGET.newDensity().evaluate(q, gradient);
        });
        Fit fit = SHORT.withSaveWarmup(true)
                .withKeepDraws(false)
                .withListener(id -> new ChainListener() {
                    @Override
                    public void onDraw(boolean warmup, double[] statistics, double[] row, double[] position) {
                        reported.addAndGet((long) statistics[Statistic.GRADIENTS.ordinal()]);
                    }

                    @Override
                    public void close() {
                        closed.incrementAndGet();
                    }
                })
                .run(counted);
        assertThat(fit.gradients()).isEqualTo(calls.get()).isEqualTo(reported.get());
        assertThat(fit.draws().size()).isZero();
        assertThat(closed).hasValue(4);
    }

    @Test
    void progressRisesToItsTotal() {
        List<Run.Progress> reports = new ArrayList<>();
        SHORT.onProgress(reports::add).run(TARGET);
        assertThat(reports)
                .isSortedAccordingTo(Comparator.comparing(Run.Progress::done))
                .endsWith(new Run.Progress(800, 800));
    }

    @Test
    void closingStopsTheChainsAndLeavesTheExecutorFit() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        try {
            Run run = SHORT.withExecutor(pool)
                    .withDraws(1)
                    .withThin(Integer.MAX_VALUE)
                    .start(TARGET);
            try (run) {
                assertThatThrownBy(() -> run.await(Duration.ofMillis(50))).isInstanceOf(TimeoutException.class);
            }
            assertThat(run.isDone()).isTrue();
            assertThatThrownBy(run::await).isInstanceOf(CancellationException.class);
            assertThat(SHORT.withExecutor(pool).run(TARGET).draws().size()).isEqualTo(400);
        } finally {
            pool.shutdownNow();
        }
    }

    @Test
    void oneFailingChainEndsTheRunWithItsException() {
        var failure = new ModelException("index 7 is out of range");
        AtomicInteger made = new AtomicInteger();
        Target failing = Target.of(
                4,
                () -> made.incrementAndGet() != 2
                        ? TARGET.newDensity()
                        : (q, gradient) -> {
                            throw failure;
                        });
        assertThatThrownBy(() -> SHORT.withThreads(2)
                        .withDraws(1)
                        .withThin(Integer.MAX_VALUE)
                        .run(failing))
                .isSameAs(failure);
    }

    @Test
    void aTargetWithoutParametersJustRecords() {
        assertThat(Sampling.defaults()
                        .run(Target.of(0, () -> (q, gradient) -> 0))
                        .requireReliable()
                        .draws()
                        .size())
                .isEqualTo(4000);
    }

    @Test
    void readsDrawsByNameAndIndex() {
        Layout layout = new Layout.Builder()
                .add("m", Layout.Role.PARAMETER, false, List.of(2, 2))
                .add("v", Layout.Role.PARAMETER, false, List.of(2))
                .label("v", List.of(List.of("oslo", "paris")))
                .build();
        Draws.Builder builder = Draws.builder(layout, 1, 101);
        IntStream.rangeClosed(0, 100).forEach(i -> builder.put(0, i, new double[] {1, 2, 3, 4, -i, i}));
        Draws draws = builder.build();

        assertThat(draws.vec("m").at(0, 1).mean())
                .isEqualTo(3)
                .isEqualTo(draws.real("m[1,2]").mean());
        assertThat(draws.vec("v").at("paris").interval(0.5)).isEqualTo(new Interval(25, 75));
        assertThat(draws.probability(draw -> draw.get("v").get(1) >= 100)).isEqualTo(1 / 101.0);
        assertThatThrownBy(() -> draws.real("w")).hasMessageContaining("they have [m, v]");
        assertThatThrownBy(() -> draws.vec("m").at(2, 0)).hasMessageContaining("sizes [2, 2]");
        assertThatThrownBy(() -> draws.vec("v").at("rome")).hasMessageContaining("[oslo, paris]");
    }

    private static RealDraws first(Fit fit) {
        return fit.vec("q").at(0);
    }
}
