package org.kemiri.sampler;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.random.RandomGenerator;
import org.kemiri.Recorder;
import org.kemiri.Target;
import org.kemiri.sampler.internal.Streams;
import org.kemiri.sampler.internal.diagnose.EnergyMixing;

/** Runs one chain of a {@link Run}, recording its kept draws and telling its listener. */
final class ChainJob {
    private final Sampling.Plan plan;
    private final Target target;
    private final int index;
    private final int id;
    private final DrawStore store;
    private final ProgressMeter meter;
    private final BooleanSupplier stopped;
    private final long startTime = System.nanoTime();
    private final long seed;
    private final Chain chain;
    private final Recorder recorder;
    private final double[] row;
    private final double[] statistics = new double[Statistic.values().length];
    private long gradientsBefore;

    ChainJob(
            Sampling.Plan plan,
            Target target,
            int index,
            DrawStore store,
            ProgressMeter meter,
            BooleanSupplier stopped) {
        this.plan = plan;
        this.target = target;
        this.index = index;
        this.store = store;
        this.meter = meter;
        this.stopped = stopped;
        id = plan.firstChain + index;
        seed = Streams.derive(plan.seed, id);
        Sampler sampler = plan.samplers.get(index % plan.samplers.size());
        chain = new Chain(target, sampler, plan.inits.get(index % plan.inits.size()), plan.warmup, seed, plan.mayThin);
        recorder = target.newRecorder();
        row = new double[target.layout().width()];
    }

    ChainReport run() {
        try (ChainListener listener = plan.listeners.apply(id)) {
            // Generated quantities have a stream for each phase, so saving the warm-up changes no other draw.
            RandomGenerator rng = Streams.of(seed, 1);
            int warmup = 0;
            while (chain.isWarmingUp()) {
                iterate(listener, true, warmup++, rng);
            }
            Optional<Tuning> tuning = chain.tuning();
            listener.onWarmupEnd(warmup, tuning);
            long warmedTime = System.nanoTime();

            rng = Streams.of(seed, 2);
            Lookout lookout = new Lookout(target, chain, Streams.of(seed, 3));
            EnergyMixing mixing = new EnergyMixing();
            for (int iteration = 0, count = plan.iterations(); iteration < count; iteration++) {
                iterate(listener, false, iteration, rng);
                mixing.add(chain.latest().energy());
                lookout.observe();
            }
            ChainReport report = new ChainReport(
                    id,
                    warmup,
                    chain.gradients(),
                    Duration.ofNanos(warmedTime - startTime),
                    Duration.ofNanos(System.nanoTime() - warmedTime),
                    tuning,
                    new ChainHealth(
                            chain.iterations(),
                            chain.divergences(),
                            chain.saturations(),
                            mixing.eBfmi(),
                            chain.measures(),
                            lookout.findings()));
            listener.onEnd(report);
            meter.finish();
            return report;
        }
    }

    private void iterate(ChainListener listener, boolean warmup, int iteration, RandomGenerator rng) {
        if (stopped.getAsBoolean()) {
            throw new CancellationException();
        }
        listener.beforeIteration(warmup, iteration);
        chain.step();
        if (iteration % plan.thin == 0 && (!warmup || plan.saveWarmup)) {
            Statistic.read(chain.latest(), chain.gradients() - gradientsBefore, statistics);
            recorder.record(chain.position(), rng, row);
            if (!warmup && plan.keepDraws) {
                store.put(index, iteration / plan.thin, statistics, row);
            }
            listener.onDraw(warmup, statistics, row, chain.position());
        }
        gradientsBefore = chain.gradients();
        meter.update(
                index, warmup ? iteration + 1L : (long) chain.warmupLength() + iteration + 1, chain.warmupLength());
    }
}
