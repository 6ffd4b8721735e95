package org.kemiri.benchmarks;

import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.kemiri.Dim;
import org.kemiri.Model;
import org.kemiri.Values;
import org.kemiri.Vec;
import org.kemiri.sbc.Sbc;
import org.kemiri.sbc.SbcReport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** Simulations per second on one thread, for a line through 200 points: 1000 warm-up iterations, 99 draws thinned by 10. */
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.SECONDS)
public class SbcBenchmark extends Timed {
    private static final int SIMULATIONS = 500;

    private static final class Line extends Model {
        final Dim n = dim("N");
        final Vec x = data("x", n);

        Line() {
            Vec mean = x.times(param("beta", normal(0, 1))).plus(param("alpha", normal(0, 2.5)));
            observe("y", n, normal(mean, param("sigma", halfNormal(1))));
        }
    }

    private final Line line = new Line();
    private final Sbc sbc = Sbc.of(
                    line.compile(),
                    Values.empty()
                            .with(line.x, new Random(1).doubles(200, -2, 2).toArray()))
            .withSimulations(SIMULATIONS)
            .withThreads(1)
            .withChains(1)
            .withWarmup(1000)
            .withDraws(99)
            .withThin(10);

    @Benchmark
    @OperationsPerInvocation(SIMULATIONS)
    public SbcReport simulation() {
        return sbc.run();
    }
}
