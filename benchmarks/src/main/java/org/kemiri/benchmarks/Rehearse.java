package org.kemiri.benchmarks;

import java.util.Map;
import java.util.function.Supplier;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** For CI: fails if a hot path allocates, and runs every benchmark once so that none rots. It times nothing. */
public final class Rehearse {
    private Rehearse() {}

    public static void main(String[] args) throws RunnerException {
        for (Map.Entry<String, Supplier<HotPath>> path : HotPath.all().entrySet()) {
            double bytes = path.getValue().get().bytesPerCall();
            if (bytes > 0) {
                System.err.println(path.getKey() + " allocates " + bytes + " bytes a call");
                System.exit(1);
            }
        }
        int count = new Runner(new OptionsBuilder()
                        .forks(0)
                        .warmupIterations(0)
                        .measurementIterations(1)
                        .measurementTime(TimeValue.milliseconds(10))
                        .param("rows", "10000")
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .run()
                .size();
        System.out.println("No hot path allocates, and " + count + " benchmarks run.");
    }
}
