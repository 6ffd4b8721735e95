package org.kemiri.stan;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.kemiri.KemiriException;
import org.kemiri.LogDensity;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Recorder;
import org.kemiri.internal.model.Stopwatch;

/** Runs a copy of a program whose {@code profile} blocks hold stopwatches. */
final class Profiler {
    /** A fit takes several gradients for each draw that it records. */
    private static final int GRADIENTS_PER_DRAW = 10;

    private final List<String> names;
    private final List<Stopwatch> watches;

    Profiler(Map<String, Stopwatch> byName) {
        names = List.copyOf(byName.keySet());
        watches = List.copyOf(byName.values());
    }

    List<StanCode.Profile> measure(Program timed, Posterior original, double[] position, Duration duration) {
        Posterior posterior = timed.bind(original.data(), original.seed(), line -> {});
        LogDensity density = posterior.newDensity();
        Recorder recorder = posterior.newRecorder();
        double[] gradient = new double[position.length];
        double[] row = new double[posterior.layout().width()];
        SplittableRandom rng = new SplittableRandom(original.seed());
        long[] withGradient = new long[watches.size()];
        Runnable round = () -> {
            List<Stopwatch.Reading> before = read();
            for (int i = 0; i < GRADIENTS_PER_DRAW; i++) {
                density.evaluate(position, gradient);
            }
            for (int i = 0; i < withGradient.length; i++) {
                withGradient[i] += watches.get(i).read().minus(before.get(i)).passes();
            }
            try {
                recorder.record(position, rng, row);
            } catch (KemiriException rejected) {
                // The fit has reported any that it met. The blocks before this one have their times.
            }
        };
        List<Stopwatch.Reading> bound = read();
        // The first half is for the JIT compiler.
        repeat(round, duration.dividedBy(2));
        List<Stopwatch.Reading> warm = read();
        Arrays.fill(withGradient, 0);
        repeat(round, duration.dividedBy(2));
        return IntStream.range(0, watches.size())
                .mapToObj(i -> {
                    Stopwatch.Reading total =
                            watches.get(i).read().minus(warm.get(i).minus(bound.get(i)));
                    return new StanCode.Profile(
                            names.get(i),
                            Duration.ofNanos(total.forwardNanos()),
                            Duration.ofNanos(total.backwardNanos()),
                            withGradient[i],
                            total.passes() - withGradient[i]);
                })
                .toList();
    }

    private List<Stopwatch.Reading> read() {
        return watches.stream().map(Stopwatch::read).toList();
    }

    private static void repeat(Runnable round, Duration duration) {
        long start = System.nanoTime();
        do {
            round.run();
        } while (System.nanoTime() - start < duration.toNanos());
    }
}
