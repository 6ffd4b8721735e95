package org.kemiri.benchmarks.scale;

import java.nio.file.Path;
import java.util.List;
import org.kemiri.Posterior;
import org.kemiri.Values;
import org.kemiri.io.draws.DrawFiles;
import org.kemiri.io.draws.SavedFit;
import org.kemiri.io.sbc.SbcFolder;
import org.kemiri.sampler.Sampling;
import org.kemiri.sampler.Summary;
import org.kemiri.sbc.Sbc;
import org.kemiri.sbc.SbcReport;
import org.kemiri.sbc.Verdict;
import org.kemiri.stan.Stan;

/** Runs whose fits or draws would not fit in the heap. */
final class LongRuns {
    private static final int SIMULATIONS = 100_000;
    private static final int DRAWS = 52_000;
    private static final int COLUMNS = 1000;

    private static final String NORMAL = """
        data { int N; vector[N] y; }
        parameters { real mu; real<lower=0> sigma; }
        model { mu ~ std_normal(); sigma ~ lognormal(0, 0.5); y ~ normal(mu, sigma); }
        """;

    private static final String WIDE = """
        data { int K; }
        parameters { real mu; }
        model { mu ~ std_normal(); }
        generated quantities { array[K] real z = normal_rng(rep_vector(mu, K), 1); }
        """;

    private LongRuns() {}

    static boolean simulations(Path scratch) {
        double start = Usage.cpuSeconds();
        SbcReport report = Sbc.of(Stan.parse(NORMAL), Values.empty().with("N", 10))
                .withSimulations(SIMULATIONS)
                .withStore(SbcFolder.at(scratch))
                .onSimulation(simulation -> {
                    if (simulation.number() == SIMULATIONS / 10 || simulation.number() == SIMULATIONS) {
                        Usage.print(
                                "%,d simulations: %.1f CPU s, %.1f MB live",
                                simulation.number(), Usage.cpuSeconds() - start, Usage.liveMegabytes());
                    }
                })
                .run();
        Usage.print("%s%nWith the reports: %.1f CPU s", report, Usage.cpuSeconds() - start);
        return report.simulations() == SIMULATIONS && report.verdict() == Verdict.CALIBRATED;
    }

    static boolean files(Path scratch) {
        Posterior posterior = Stan.parse(WIDE).compile().bind(Values.empty().with("K", COLUMNS));
        double[] mostLive = new double[1];
        long[] nextLook = new long[1];
        Sampling sampling = Sampling.defaults()
                .withChains(1)
                .withDraws(DRAWS)
                .withKeepDraws(false)
                .onProgress(progress -> {
                    if (progress.done() >= nextLook[0]) {
                        nextLook[0] += DRAWS / 10;
                        mostLive[0] = Math.max(mostLive[0], Usage.liveMegabytes());
                    }
                });
        double start = Usage.cpuSeconds();
        DrawFiles.sample(sampling, posterior, scratch, false);
        long bytes = scratch.resolve("draws_1.csv").toFile().length();
        Usage.print(
                "%,d draws of %,d columns, %.2f GB: written in %.1f CPU s, at most %.1f MB live",
                DRAWS, COLUMNS, bytes / 1e9, Usage.cpuSeconds() - start, mostLive[0]);

        start = Usage.cpuSeconds();
        Summary summary = SavedFit.open(List.of(scratch)).summary();
        double sd = summary.row("z[" + COLUMNS + "]").sd();
        Usage.print("summarised in %.1f CPU s; the last column's sd is %.3f", Usage.cpuSeconds() - start, sd);
        return bytes >= 1e9 && mostLive[0] < bytes / 1e6 / 20 && Math.abs(sd - Math.sqrt(2)) < 0.05;
    }
}
