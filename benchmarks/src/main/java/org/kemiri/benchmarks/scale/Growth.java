package org.kemiri.benchmarks.scale;

import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.kemiri.LogDensity;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.io.DataFiles;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Sampling;
import org.kemiri.stan.Stan;

/** Compares the costs of a job with those of one ten times its size. */
final class Growth {
    /** Linear growth gives 10, and somewhat more once a job outgrows a cache. Quadratic growth gives 100. */
    private static final double WORST_RATIO = 20;

    private static final int GRADIENTS = 200;

    /** Its rows are all different and its likelihood is not normal, so no pass can shrink the data. */
    static final String LOGISTIC = """
        data { int N; vector[N] x, w; array[N] int g, y; }
        parameters { real b, c; vector[50] a; }
        model { a ~ std_normal(); b ~ std_normal(); c ~ std_normal(); y ~ bernoulli_logit(a[g] + b * x + c * w); }
        """;

    private static final String GROUPS = """
        data { int J; vector[J] y; }
        parameters { real mu; real<lower=0> tau; vector[J] theta; }
        model { mu ~ std_normal(); tau ~ std_normal(); theta ~ normal(mu, tau); y ~ normal(theta, 0.3); }
        """;

    private Growth() {}

    static boolean inRows(Path scratch) {
        Program program = Stan.parse(LOGISTIC).compile();
        return compare(100_000, rows -> rowCosts(program, writeTable(scratch.resolve("rows.csv"), rows)));
    }

    static boolean inParameters() {
        Program program = Stan.parse(GROUPS).compile();
        return compare(1000, groups -> fitCosts(program, groups));
    }

    private static boolean compare(int size, IntFunction<Map<String, Double>> costs) {
        // Each size may compile a variant of its own, as rows that threads can share do. That cost does not grow.
        for (int warmUp : new int[] {size, size, 10 * size}) {
            Map<String, Double> unused = costs.apply(warmUp);
        }
        Map<String, Double> small = costs.apply(size);
        Map<String, Double> large = costs.apply(10 * size);
        Usage.print("%-32s %,12d %,12d %7s", "", size, 10 * size, "ratio");
        boolean met = true;
        for (Map.Entry<String, Double> cost : small.entrySet()) {
            double more = large.getOrDefault(cost.getKey(), Double.NaN);
            Usage.print("%-32s %12.3f %12.3f %7.1f", cost.getKey(), cost.getValue(), more, more / cost.getValue());
            met &= more <= WORST_RATIO * cost.getValue();
        }
        return met;
    }

    private static Path writeTable(Path file, int rows) {
        SplittableRandom rng = new SplittableRandom(1);
        OutputFiles.replace(file, out -> {
            out.write("x,w,g,y\n");
            for (int row = 0; row < rows; row++) {
                out.write((float) rng.nextGaussian() + "," + (float) rng.nextGaussian() + "," + rng.nextInt(1, 51) + ","
                        + rng.nextInt(2) + "\n");
            }
        });
        return file;
    }

    private static Map<String, Double> rowCosts(Program program, Path table) {
        Map<String, Double> costs = new LinkedHashMap<>();
        double empty = Usage.liveMegabytes();
        double start = Usage.threadSeconds();
        Values data = DataFiles.of(program).read(List.of(table));
        costs.put("read the CSV, s", Usage.threadSeconds() - start);

        start = Usage.threadSeconds();
        Posterior posterior = program.bind(data);
        LogDensity density = posterior.newDensity();
        double[] position = new double[posterior.dimension()];
        double[] gradient = new double[position.length];
        double total = density.evaluate(position, gradient);
        costs.put("bind and first gradient, s", Usage.threadSeconds() - start);

        start = Usage.threadSeconds();
        for (int i = 0; i < GRADIENTS; i++) {
            Arrays.fill(position, 1e-3 * i);
            total += density.evaluate(position, gradient);
        }
        costs.put("one gradient, ms", 1e3 * (Usage.threadSeconds() - start) / GRADIENTS);
        costs.put("live memory, MB", Usage.liveMegabytes() - empty);
        Reference.reachabilityFence(List.of(posterior, density));
        if (!Double.isFinite(total)) {
            throw new IllegalStateException("the density was rejected, so nothing was measured");
        }
        return costs;
    }

    private static Map<String, Double> fitCosts(Program program, int groups) {
        SplittableRandom rng = new SplittableRandom(1);
        double[] y = new double[groups];
        Arrays.setAll(y, group -> rng.nextGaussian());
        Values data = Values.empty().with("J", groups).with("y", NdArray.of(y));

        Map<String, Double> costs = new LinkedHashMap<>();
        double empty = Usage.liveMegabytes();
        double start = Usage.threadSeconds();
        Fit fit = Sampling.defaults().withChains(1).withExecutor(Runnable::run).run(program.bind(data));
        double seconds = Usage.threadSeconds() - start;
        costs.put("thousands of gradients", fit.gradients() / 1e3);
        costs.put("fit, ms for each gradient", 1e3 * seconds / fit.gradients());

        start = Usage.threadSeconds();
        int summarised = fit.summary().rows().size();
        costs.put("summary, s", Usage.threadSeconds() - start);
        costs.put("live memory, MB", Usage.liveMegabytes() - empty);
        Reference.reachabilityFence(fit);
        if (summarised < groups) {
            throw new IllegalStateException("the summary left parameters out");
        }
        return costs;
    }
}
