package org.kemiri.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.internal.command.BenchJson;
import org.kemiri.io.results.Owner;
import org.kemiri.io.results.ResultFile;
import org.kemiri.io.results.ResultFolder;
import org.kemiri.sampler.Approximation;
import org.kemiri.sampler.ApproximationException;
import org.kemiri.sampler.Nuts;
import org.kemiri.sampler.Sampler;
import org.kemiri.sampler.Sampling;
import org.kemiri.sbc.bench.Bench;
import org.kemiri.sbc.bench.BenchModel;
import org.kemiri.sbc.bench.BenchReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Compares two samplers, or two versions of one, and tests whether the candidate is right. */
@Command(
        description = "Find out whether a sampler is better than another, and still right.",
        footer = {
            "",
            "Examples:",
            "  kemiri bench --sampler nuts:accept=0.9",
            "  kemiri bench --sampler MySampler.java funnel linear.stan --data linear.json",
            "  kemiri bench --sampler pathfinder linear.stan --data linear.json",
            "  kemiri bench --baseline HEAD",
            "",
            "Exit status: 0 better, 1 worse or biased, 3 undecided."
        })
final class BenchCommand implements Callable<Integer> {
    private static final int PROGRESS_STEPS = 100;
    private static final String SAMPLER = "(nuts|stan|hmc|fixed)(:.*)?|.*\\.java";

    @Spec
    CommandSpec spec;

    @Mixin
    BenchModels models;

    @Mixin
    SamplerOptions candidate;

    @Option(
            names = "--baseline",
            paramLabel = "SAMPLER|COMMIT",
            description =
                    "What to compare with: a sampler, or a commit of this checkout (default: nuts, or stan if the candidate is nuts).")
    @Nullable
    String baseline;

    @Option(
            names = "--seeds",
            paramLabel = "N",
            converter = Count.Positive.class,
            description = "Fits of each model by each side (default: 10).")
    int seeds = 10;

    @Option(
            names = "--draws",
            paramLabel = "N",
            converter = Count.Positive.class,
            description = "Draws in each of a fit's four chains (default: 1000).")
    int draws = 1000;

    @Option(
            names = "--invariance-draws",
            paramLabel = "N",
            converter = Count.NotNegative.class,
            description = "Exact draws for each target of the invariance test; 0 skips it (default: 1000000).")
    int invarianceDraws = 1_000_000;

    @Option(
            names = "--simulations",
            paramLabel = "N",
            converter = Count.NotNegative.class,
            description = "Simulations for SBC; 0 skips it (default: 1000).")
    int simulations = 1000;

    @Mixin
    SeedOption seed;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Write bench.json, with every seed's figures, to this folder.")
    @Nullable
    Path folder;

    @Mixin
    OverwriteOption overwrite;

    /** Makes this JVM one side of another's comparison: it prints the trials of this seed. */
    @Option(names = "--measure", hidden = true)
    @Nullable
    Long measuredSeed;

    @Override
    public Integer call() throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        Optional<Approximation<?>> approximation = candidate.approximation();
        Sampler sampler = approximation.isPresent() ? baselineOfApproximation() : candidate.sampler();
        List<BenchModel> targets = models.load(seed.value(), spec.commandLine().getErr()::println);
        Bench bench = Bench.defaults()
                .withModels(targets)
                .withSampling(Sampling.defaults().withDraws(draws).withSeed(seed.value()))
                .withSeeds(seeds)
                .withInvarianceDraws(invarianceDraws)
                .withSimulations(simulations);
        if (measuredSeed != null) {
            BenchJson.writeTrials(bench.contender(sampler).trials().apply(measuredSeed), out);
            out.println();
            return ExitStatus.OK;
        }
        ResultFile result = folder == null ? null : claim(overwrite.folder(folder), targets);
        BenchReport report;
        try (Progress bar = Progress.open("Comparing", PROGRESS_STEPS)) {
            Bench watched = bench.onProgress(share -> bar.stepTo(Math.round(PROGRESS_STEPS * share)));
            report = approximation.isPresent()
                    ? watched.compare(sampler, approximation.get())
                    : compare(watched, sampler);
        } catch (ApproximationException nothingToDrawFrom) {
            out.println("worse: " + nothingToDrawFrom.getMessage());
            return ExitStatus.FAILED;
        }
        out.println(report);
        if (result != null) {
            result.write(file -> OutputFiles.replace(file, writer -> BenchJson.write(report, writer)));
        }
        return switch (report.outcome()) {
            case BETTER -> ExitStatus.OK;
            case WORSE, BIASED -> ExitStatus.FAILED;
            case UNDECIDED -> ExitStatus.UNRELIABLE;
        };
    }

    private static ResultFile claim(ResultFolder folder, List<BenchModel> targets) {
        List<String> names = targets.stream().map(BenchModel::name).toList();
        Owner owner = folder.owner(Owner.Kind.BENCH, String.join(", ", names), "");
        return ResultFile.claim(
                folder, "bench.json", owner, file -> BenchJson.models(file).equals(names));
    }

    private Sampler baselineOfApproximation() {
        if (baseline != null && !baseline.matches(SAMPLER)) {
            throw new KemiriException(
                    "the baseline for an approximation is a sampler, such as nuts, but got " + baseline);
        }
        return baseline == null ? Nuts.defaults() : SamplerOptions.resolve(baseline);
    }

    private BenchReport compare(Bench bench, Sampler sampler) {
        if (baseline == null) {
            return bench.compare(sampler.toString().equals("nuts") ? Nuts.stan() : Nuts.defaults(), sampler);
        }
        if (baseline.matches(SAMPLER)) {
            return bench.compare(SamplerOptions.resolve(baseline), sampler);
        }
        List<String> arguments = spec.root().commandLine().getParseResult().originalArgs();
        Checkout working = Checkout.containing(Path.of(""));
        return bench.compare(working.at(baseline).contender(arguments), working.contender(arguments), sampler);
    }
}
