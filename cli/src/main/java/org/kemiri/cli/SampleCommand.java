package org.kemiri.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.kemiri.Posterior;
import org.kemiri.io.draws.DrawFiles;
import org.kemiri.io.draws.SavedFit;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.internal.csv.StanCsvWriter;
import org.kemiri.io.results.ResultFolder;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Sampling;
import org.kemiri.sampler.Statistic;
import org.kemiri.sampler.Summary;
import org.kemiri.util.internal.Plural;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        description = "Draw from a posterior, write the draws as Stan CSV, and summarise them.",
        footer = {
            "",
            "Exits 3 if the fit should not be trusted. The draws are written all the same.",
            "",
            "Examples:",
            "  kemiri sample linear.stan --data linear.json --out fit --report",
            "  kemiri sample Clinics.java --data visits.csv --target-accept 0.95"
        })
final class SampleCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    ModelOptions model;

    @Mixin
    OutOption out;

    @Mixin
    OverwriteOption overwrite;

    @Mixin
    SeedOption seed;

    @Option(names = "--chains", paramLabel = "N", converter = Count.Positive.class, description = "Default: 4.")
    int chains = 4;

    @Option(
            names = "--draws",
            paramLabel = "N",
            converter = Count.Positive.class,
            description = "Kept by each chain, after thinning (default: 1000).")
    int draws = 1000;

    @Option(
            names = "--warmup",
            paramLabel = "N",
            converter = Count.NotNegative.class,
            description = "Warm-up iterations (default: as many as each chain needs).")
    @Nullable
    Integer warmup;

    @Option(
            names = "--thin",
            paramLabel = "N",
            converter = Count.Positive.class,
            description = "Keep one iteration in N (default: 1, or more in a chain that mixes slowly).")
    @Nullable
    Integer thin;

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = Count.Positive.class,
            description = "Threads for the chains and their long loops (default: one for each processor).")
    int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--save-warmup", description = "Write the warm-up iterations too.")
    boolean saveWarmup;

    @Mixin
    InitOption init;

    @Mixin
    SamplerOptions sampler;

    @Mixin
    LooOption loo;

    @Mixin
    SummaryOptions summaryOptions;

    @Override
    public Integer call() {
        long start = System.nanoTime();
        Rejections rejections = new Rejections();
        Posterior posterior = model.posterior(seed.value()).onRejection(rejections);
        // Draws that would crowd the heap are summarised from their files instead.
        int columns = posterior.layout().width() + Statistic.values().length;
        boolean inMemory = loo.isRequired()
                || (double) Double.BYTES * columns * chains * draws
                        < Runtime.getRuntime().maxMemory() / 4.0;
        Sampling sampling = sampling().withKeepDraws(inMemory);
        Path folder = out.orNew(model.baseName() + "-fit");
        OutputFiles.Lock lock = OutputFiles.lock(folder);
        try (lock) {
            ResultFolder results = overwrite.folder(folder, model);
            summaryOptions.requireRoom(results, posterior.name());
            Fit fit = CtrlC.cancels(() -> sample(sampling, posterior, results));
            PrintWriter err = spec.commandLine().getErr();
            rejections.report(err);
            loo.write(
                    fit,
                    posterior,
                    study -> study.withSeed(seed.value()).withThreads(threads).withSampler(sampling.sampler()),
                    folder,
                    err);
            err.println("Wrote " + Plural.count(chains, "chain") + " of " + draws + " draws to " + folder + " in "
                    + StanCsvWriter.seconds(Duration.ofNanos(System.nanoTime() - start)));
            Summary summary =
                    inMemory ? fit.summary() : SavedFit.open(List.of(folder)).summary();
            int status = summaryOptions.show(summary, () -> SavedFit.open(List.of(folder)), folder);
            if (!summary.isReliable()) {
                // The draws show only symptoms. The program may show the cause, such as a missing bound.
                model.program().warnings().forEach(warning -> err.println("warning: " + warning));
            }
            return status;
        }
    }

    private Fit sample(Sampling sampling, Posterior posterior, ResultFolder folder) {
        try (Progress bar = Progress.open("Sampling", 1)) {
            return DrawFiles.sample(
                    sampling.onProgress(now -> bar.stepTo(now.done(), now.total())), posterior, folder, saveWarmup);
        } catch (CancellationException e) {
            spec.commandLine()
                    .getErr()
                    .println("Interrupted. The draws so far are in " + folder.path()
                            + ", in files whose names end in .partial. Any earlier fit there is unchanged.");
            throw e;
        }
    }

    private Sampling sampling() {
        Sampling sampling = Sampling.defaults()
                .withSampler(sampler.sampler())
                .withInit(init.value())
                .withSeed(seed.value())
                .withChains(chains)
                .withDraws(draws)
                .withThreads(threads);
        sampling = thin == null ? sampling : sampling.withThin(thin);
        return warmup == null ? sampling : sampling.withWarmup(warmup);
    }
}
