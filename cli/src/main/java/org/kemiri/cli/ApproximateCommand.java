package org.kemiri.cli;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.kemiri.Posterior;
import org.kemiri.io.draws.DrawFiles;
import org.kemiri.io.draws.SavedFit;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.internal.csv.StanCsvWriter;
import org.kemiri.io.results.ResultFolder;
import org.kemiri.sampler.Advi;
import org.kemiri.sampler.Approximation;
import org.kemiri.sampler.ApproximationException;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Laplace;
import org.kemiri.sampler.Pathfinder;
import org.kemiri.util.internal.Plural;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What the commands for the approximations share. */
abstract class ApproximateCommand implements Callable<Integer> {
    private static final String EXITS =
            "Exits 3 if the approximation should not be trusted. The draws are written all the same.";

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

    @Option(names = "--draws", paramLabel = "N", converter = Count.Positive.class, description = "Default: 1000.")
    int draws = 1000;

    @Option(
            names = "--proposals",
            paramLabel = "N",
            converter = Count.Positive.class,
            description = "Draws to weigh against the posterior (default: 4 for each draw, and at least 4000).")
    @Nullable
    Integer proposals;

    @Option(
            names = "--resample",
            negatable = true,
            description = "Choose the draws among the proposals by their weights (default: only for pathfinder).")
    @Nullable
    Boolean resample;

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = Count.Positive.class,
            description = "Default: one for each processor.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Mixin
    InitOption init;

    @Mixin
    LooOption loo;

    @Mixin
    SummaryOptions summaryOptions;

    abstract Approximation<?> method();

    @Override
    public Integer call() {
        long start = System.nanoTime();
        PrintWriter err = spec.commandLine().getErr();
        Approximation<?> method = method().withDraws(draws)
                .withProposals(
                        proposals != null
                                ? proposals
                                : (int) Math.min(Integer.MAX_VALUE / 2, 4L * Math.max(1000, draws)))
                .withResampling(resample != null ? resample : method().isResampling())
                .withInit(init.value())
                .withSeed(seed.value())
                .withThreads(threads);
        Rejections rejections = new Rejections();
        Posterior posterior = model.posterior(seed.value()).onRejection(rejections);
        if (out.folder != null && Files.exists(out.folder)) {
            ResultFolder results = overwrite.folder(out.folder, model);
            summaryOptions.requireRoom(results, posterior.name());
            DrawFiles.requireRoom(results, posterior);
        }
        Fit fit;
        try {
            fit = method.run(posterior);
        } catch (ApproximationException nothingToDrawFrom) {
            err.println("error: " + nothingToDrawFrom.getMessage());
            return ExitStatus.UNRELIABLE;
        }
        rejections.report(err);
        Path folder = out.orNew(model.baseName() + "-" + spec.name());
        OutputFiles.Lock lock = OutputFiles.lock(folder);
        try (lock) {
            ResultFolder results = overwrite.folder(folder, model);
            summaryOptions.requireRoom(results, posterior.name());
            DrawFiles.writeApproximation(fit, results);
            loo.write(fit, posterior, folder, err);
            err.println("Wrote " + Plural.count(draws, "draw") + " to " + folder + " in "
                    + StanCsvWriter.seconds(Duration.ofNanos(System.nanoTime() - start)));
            return summaryOptions.show(fit.summary(), () -> SavedFit.open(List.of(folder)), folder);
        }
    }

    @Command(
            description = "Approximate a posterior by Pathfinder, and say how far to trust that.",
            footer = {"", EXITS, "", "Example:", "  kemiri pathfinder linear.stan --data linear.json --out quick"})
    static final class OfPathfinder extends ApproximateCommand {
        @Option(names = "--paths", paramLabel = "N", converter = Count.Positive.class, description = "Default: 4.")
        int paths = 4;

        @Override
        Approximation<?> method() {
            return Pathfinder.defaults().withPaths(paths);
        }
    }

    @Command(
            description = "Approximate a posterior by the normal at its mode, and say how far to trust that.",
            footer = {"", EXITS, "", "Example:", "  kemiri laplace linear.stan --data linear.json --resample"})
    static final class OfLaplace extends ApproximateCommand {
        @Option(
                names = "--starts",
                paramLabel = "N",
                converter = Count.Positive.class,
                description = "Climbs in search of the mode (default: 4).")
        int starts = 4;

        @Override
        Approximation<?> method() {
            return Laplace.defaults().withStarts(starts);
        }
    }

    @Command(
            aliases = "advi",
            description = "Approximate a posterior by ADVI, and say how far to trust that.",
            footer = {
                "",
                EXITS,
                "",
                "Example:",
                "  kemiri variational linear.stan --data linear.json --algorithm fullrank"
            })
    static final class OfAdvi extends ApproximateCommand {
        enum Algorithm {
            MEANFIELD,
            FULLRANK
        }

        @Option(names = "--algorithm", paramLabel = "NAME", description = "meanfield (the default) or fullrank.")
        Algorithm algorithm = Algorithm.MEANFIELD;

        @Option(
                names = "--iterations",
                paramLabel = "N",
                converter = Count.Positive.class,
                description = "The most to take (default: 10000).")
        int iterations = 10_000;

        @Option(
                names = "--gradient-draws",
                paramLabel = "N",
                converter = Count.Positive.class,
                description = "Pairs of draws in each iteration (default: 1).")
        int gradientDraws = 1;

        @Override
        Approximation<?> method() {
            Advi advi = algorithm == Algorithm.FULLRANK ? Advi.fullRank() : Advi.meanField();
            return advi.withMaxIterations(iterations).withGradientDraws(gradientDraws);
        }
    }
}
