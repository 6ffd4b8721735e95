package org.kemiri.cli;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.kemiri.Input;
import org.kemiri.KemiriException;
import org.kemiri.Model;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.io.draws.ElpdFile;
import org.kemiri.io.sbc.FitJournal;
import org.kemiri.sampler.Comparison;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.Elpd;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Problem;
import org.kemiri.sampler.Sampling;
import org.kemiri.sbc.study.CrossValidation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        description = "Rank models by how well they predict the same observations.",
        footer = {
            "",
            "Each MODEL is a file, which is fitted to --data and cross-validated, or a folder",
            "that sample or score wrote. Exits 3 if a score cannot be trusted.",
            "",
            "Examples:",
            "  kemiri compare pooled.stan hierarchical.stan --data sales.csv --groups store",
            "  kemiri compare pooled-fit hierarchical-fit"
        })
final class CompareCommand implements Callable<Integer> {
    /** No model may give its data such a name. */
    private static final String LENT_TIME = "time__";

    @Spec
    CommandSpec spec;

    @Mixin
    ModelOptions first;

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "MODEL", description = "Its rivals.")
    List<Path> rivals;

    @Mixin
    HoldOutOptions holdOut;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Save the refits here as they come, and resume from them.")
    @Nullable
    Path refits;

    @Mixin
    StudyOptions options;

    private final List<String> doubts = new ArrayList<>();

    @Override
    public Integer call() {
        first.key = holdOut.key();
        List<Path> paths = new ArrayList<>(rivals);
        paths.add(0, first.file);
        Set<Path> seen = new HashSet<>();
        Map<String, Elpd> scores = new HashMap<>();
        List<ModelOptions> models = new ArrayList<>();
        for (Path path : paths) {
            if (!seen.add(path)) throw new KemiriException(path + " is given twice");
            if (isModel(path)) models.add(first.forFile(path));
            else scores.put(path.toString(), stored(path));
        }
        if (models.isEmpty() && (holdOut.isGiven() || refits != null || !first.dataFiles.isEmpty())) {
            throw new KemiriException(
                    "a folder holds no model to refit. Give the models' files in place of the folders");
        }
        scores.putAll(crossValidate(models));
        Comparison comparison = Comparison.of(scores);
        PrintWriter out = spec.commandLine().getOut();
        out.println(comparison);
        doubts.forEach(out::println);
        if (comparison.rows().stream()
                .anyMatch(row -> !isModel(Path.of(row.name()))
                        && !row.elpd().unreliable().isEmpty())) {
            out.println("To refit those observations, give the models' files and --data in place of the folders.");
        }
        return comparison.isReliable() && doubts.isEmpty() ? ExitStatus.OK : ExitStatus.UNRELIABLE;
    }

    private static boolean isModel(Path path) {
        return !Files.isDirectory(path)
                && (GeneratorOptions.isJava(path) || path.toString().endsWith(".stan"));
    }

    private static Elpd stored(Path folder) {
        Elpd elpd = ElpdFile.read(folder);
        if (elpd.method().scheme() == Elpd.Scheme.OBSERVATIONS_OF_SERIES) {
            throw new KemiriException(
                    folder + " is the fit of a series, and predicting that from its past takes refits."
                            + " Give the models' files and --data in place of the folders, or compare the folders that kemiri score --out writes");
        }
        return elpd;
    }

    private record Fitted(ModelOptions model, Posterior posterior, Draws draws, CrossValidation study) {}

    private Map<String, Elpd> crossValidate(List<ModelOptions> models) {
        List<Fitted> fits = new ArrayList<>();
        for (ModelOptions model : models) {
            model.checkSettings(models.stream().map(ModelOptions::model).toArray(Model[]::new));
            fits.add(fit(model));
        }
        // If one model makes a series of the observations, all are held to the past.
        Fitted series = fits.stream()
                .filter(fit -> holdOut.isAutomatic() && fit.study.time().isPresent())
                .findFirst()
                .orElse(null);
        Map<String, Elpd> scores = new HashMap<>();
        for (Fitted fit : fits) {
            CrossValidation study = series != null && fit.study.time().isEmpty() ? inStepWith(series, fit) : fit.study;
            study = holdOut.configure(options.configure(study));
            if (refits != null) {
                Path own = refits.resolve(models.indexOf(fit.model) + 1 + "-" + fit.model.baseName());
                study = study.withJournal(FitJournal.at(own).followingChanges());
            }
            scores.put(fit.model.file.toString(), StudyOptions.run(study, "Refitting", CrossValidation::run));
        }
        return scores;
    }

    /** Lends a model the times of another's rows. If those are a size by another name, its own rows are in order. */
    private static CrossValidation inStepWith(Fitted series, Fitted fit) {
        String time = series.study.time().orElseThrow();
        Program program = fit.posterior.program();
        Values data = fit.posterior.data();
        NdArray times = series.posterior.data().find(time).orElse(null);
        if (times != null && times.sizes().size() == 1) {
            Posterior timed = program.bind(data.with(LENT_TIME, times.toDoubles()), fit.posterior.seed());
            return CrossValidation.of(timed, fit.draws).fromPast(LENT_TIME);
        }
        List<Input> inputs = program.inputs();
        return fit.study.fromPast(
                inputs.stream().anyMatch(input -> input.name().equals(time))
                        ? time
                        : inputs.stream()
                                .filter(input -> program.observed().contains(input.name())
                                        && input.sizes().size() == 1)
                                .map(input -> input.sizes().get(0))
                                .findFirst()
                                .orElse(time));
    }

    private Fitted fit(ModelOptions model) {
        long seed = options.seed.value();
        Posterior posterior = model.program().bind(model.data(), seed);
        Sampling sampling = Sampling.defaults()
                .withSampler(options.sampler.sampler())
                .withSeed(seed)
                .withThreads(options.threads);
        try (Progress bar = Progress.open("Sampling", 1)) {
            Fit fit = sampling.onProgress(now -> bar.stepTo(now.done(), now.total()))
                    .run(posterior);
            fit.summary().problems().stream()
                    .filter(Problem::serious)
                    .forEach(problem -> doubts.add(model.file + ": " + problem));
            return new Fitted(model, posterior, fit.draws(), CrossValidation.of(fit));
        }
    }
}
