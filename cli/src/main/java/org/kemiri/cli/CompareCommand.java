package org.kemiri.cli;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.kemiri.Input;
import org.kemiri.KemiriException;
import org.kemiri.Model;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.io.draws.ElpdFile;
import org.kemiri.sampler.Comparison;
import org.kemiri.sampler.Elpd;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Problem;
import org.kemiri.sampler.Sampling;
import org.kemiri.sbc.study.CrossValidation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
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
    @Spec
    CommandSpec spec;

    @Mixin
    ModelOptions first;

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "MODEL", description = "Its rivals.")
    List<Path> rivals;

    @Mixin
    HoldOutOptions holdOut;

    @Mixin
    StudyOptions options;

    private final List<String> doubts = new ArrayList<>();

    @Override
    public Integer call() {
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
        if (models.isEmpty() && (holdOut.isGiven() || !first.dataFiles.isEmpty())) {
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

    private Map<String, Elpd> crossValidate(List<ModelOptions> models) {
        Map<ModelOptions, CrossValidation> studies = new LinkedHashMap<>();
        for (ModelOptions model : models) {
            model.checkSettings(models.stream().map(ModelOptions::model).toArray(Model[]::new));
            studies.put(model, holdOut.configure(options.configure(CrossValidation.of(fit(model)))));
        }
        // If one model makes a series of the observations, all are held to the past.
        Optional<String> time = studies.values().stream()
                .filter(study -> holdOut.isAutomatic())
                .flatMap(study -> study.time().stream())
                .findFirst();
        Map<String, Elpd> scores = new HashMap<>();
        studies.forEach((model, study) -> {
            CrossValidation chosen = time.isPresent() && study.time().isEmpty()
                    ? study.fromPast(ownName(time.get(), model.program()))
                    : study;
            scores.put(model.file.toString(), StudyOptions.run(chosen, "Refitting", CrossValidation::run));
        });
        return scores;
    }

    /** A model that does not know the time by that name has its rows in order. */
    private static String ownName(String time, Program program) {
        List<Input> inputs = program.inputs();
        return inputs.stream().anyMatch(input -> input.name().equals(time))
                ? time
                : inputs.stream()
                        .filter(input -> program.observed().contains(input.name())
                                && input.sizes().size() == 1)
                        .map(input -> input.sizes().get(0))
                        .findFirst()
                        .orElse(time);
    }

    private Fit fit(ModelOptions model) {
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
            return fit;
        }
    }
}
