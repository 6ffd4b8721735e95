package org.kemiri.benchmarks;

import java.util.concurrent.TimeUnit;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Sampling;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Binding the data and sampling one chain of 1000 draws after the default warm-up. */
@SuppressWarnings("NullAway.Init")
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class FitBenchmark extends Timed {
    @Param({"REGRESSION", "LOGISTIC", "GATHERS"})
    public Workload workload;

    private Program program;
    private Values data;

    @Setup
    public void setUp() {
        program = workload.model().compile();
        data = workload.data();
    }

    @Benchmark
    public Fit fit() {
        return Sampling.defaults().withChains(1).run(program.bind(data));
    }
}
