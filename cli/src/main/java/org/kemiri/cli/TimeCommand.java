package org.kemiri.cli;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.concurrent.Callable;
import org.kemiri.LogDensity;
import org.kemiri.ModelException;
import org.kemiri.Posterior;
import org.kemiri.util.internal.Plural;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        description = "Measure the time of one gradient.",
        footer = {
            "",
            "The point is 0.3 sin(1), 0.3 sin(2), ... on the unconstrained scale. The time",
            "is the best of five batches, taken once the JIT compiler has finished.",
            "",
            "Example:",
            "  kemiri time linear.stan --data linear.json"
        })
final class TimeCommand implements Callable<Integer> {
    private static final int BATCHES = 5;
    private static final double BATCH_NANOS = 1e8;

    /** Of the timed thread's own processor time, of which a busy machine gives it less in each batch. */
    private static final long STEADY_NANOS = 1_200_000_000;

    private static final long MAX_WARMUP_NANOS = 10_000_000_000L;

    /** Other threads that use more than this share of the timed one's time are taken to be compiling. */
    private static final double COMPILING_SHARE = 0.25;

    /** A gradient allocates only while its Vector API calls wait to be optimised. Reading the clocks takes less. */
    private static final long ALLOCATING_BYTES = 1 << 16;

    private static final double GAIN = 0.95;

    @Spec
    CommandSpec spec;

    @Mixin
    ModelOptions model;

    @Mixin
    SeedOption seed;

    @Override
    public Integer call() {
        System.getProperties().putIfAbsent("kemiri.vectorApi", "always");
        Posterior posterior = model.posterior(seed.value());
        double[] position = new double[posterior.dimension()];
        Arrays.setAll(position, i -> 0.3 * Math.sin(i + 1));
        Stopwatch stopwatch = new Stopwatch(posterior, position);
        warmUp(stopwatch);
        double best = Double.POSITIVE_INFINITY;
        for (int batch = 0; batch < BATCHES; batch++) {
            best = Math.min(best, stopwatch.batch());
        }
        spec.commandLine()
                .getOut()
                .println(Math.max(1, Math.round(best)) + " ns per gradient of " + posterior.name() + ", in "
                        + Plural.count(position.length, "dimension"));
        return ExitStatus.OK;
    }

    private static void warmUp(Stopwatch stopwatch) {
        double record = Double.POSITIVE_INFINITY;
        Usage start = Usage.now();
        Usage before = start;
        Usage unsteady = start;
        while (before.own - unsteady.own < STEADY_NANOS && before.own - start.own < MAX_WARMUP_NANOS) {
            double nanos = stopwatch.batch();
            Usage after = Usage.now();
            if (nanos < GAIN * record) {
                record = nanos;
                unsteady = after;
            } else if (after.showsWarmUpSince(before)) {
                unsteady = after;
            }
            before = after;
        }
    }

    /** The processor time of this thread and of the JVM's others, and the bytes that this one has allocated. */
    private record Usage(long own, long others, long bytes) {
        static Usage now() {
            ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            long own = threads.getCurrentThreadCpuTime();
            long all = ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getProcessCpuTime();
            return new Usage(own, all - own, threads.getCurrentThreadAllocatedBytes());
        }

        boolean showsWarmUpSince(Usage earlier) {
            return others - earlier.others > COMPILING_SHARE * (own - earlier.own)
                    || bytes - earlier.bytes > ALLOCATING_BYTES;
        }
    }

    private static final class Stopwatch {
        private final Posterior posterior;
        private final LogDensity density;
        private final double[] position;
        private final double[] gradient;
        private int callsPerReading = 1;

        Stopwatch(Posterior posterior, double[] position) {
            this.posterior = posterior;
            density = posterior.newDensity();
            this.position = position;
            gradient = new double[position.length];
        }

        /** Nanoseconds per gradient. The clock is read about a hundred times, so that its own cost does not count. */
        double batch() {
            long start = System.nanoTime();
            long calls = 0;
            double elapsed = 0;
            for (; elapsed < BATCH_NANOS; elapsed = (double) (System.nanoTime() - start)) {
                if (!Double.isFinite(evaluate(callsPerReading))) {
                    throw new ModelException(posterior.name() + " has no finite density at the point that is timed. "
                            + posterior.explain(position).orElse(""));
                }
                calls += callsPerReading;
            }
            callsPerReading = (int) Math.max(1, calls / 100);
            return elapsed / calls;
        }

        private double evaluate(int calls) {
            double sum = 0;
            for (int call = 0; call < calls; call++) {
                sum += density.evaluate(position, gradient);
            }
            return sum;
        }
    }
}
