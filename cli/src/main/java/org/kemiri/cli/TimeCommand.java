package org.kemiri.cli;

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
            "is the best of five batches, taken once the JIT compiler has stopped gaining.",
            "",
            "Example:",
            "  kemiri time linear.stan --data linear.json"
        })
final class TimeCommand implements Callable<Integer> {
    private static final int BATCHES = 5;
    private static final double BATCH_NANOS = 1e8;
    private static final int STEADY_BATCHES = 12;
    private static final int MAX_WARMUP_BATCHES = 100;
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
        double record = Double.POSITIVE_INFINITY;
        for (int batch = 0, steady = 0; steady < STEADY_BATCHES && batch < MAX_WARMUP_BATCHES; batch++, steady++) {
            double nanos = stopwatch.batch();
            if (nanos < GAIN * record) {
                record = nanos;
                steady = 0;
            }
        }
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
