package org.kemiri.cli;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kemiri.Input;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.io.draws.PredictiveReport;
import org.kemiri.io.draws.SavedDraws;
import org.kemiri.io.results.Owner;
import org.kemiri.io.results.ResultFolder;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.PredictiveCheck;
import org.kemiri.sbc.Generator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        description = "Compare the observed data with data simulated from the prior or from a fit.",
        footer = {
            "",
            "Exits 1 if under 1%% of the simulations reach one of the observed statistics.",
            "",
            "Examples:",
            "  kemiri predictive Linear.java --data linear.json",
            "  kemiri predictive Linear.java --data linear.json --fit fit --out fit"
        })
final class PredictiveCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    ModelOptions model;

    @Option(names = "--fit", paramLabel = "DIR", description = "The folder of a fit (default: use the prior).")
    @Nullable
    Path fit;

    @Option(
            names = "--simulations",
            paramLabel = "N",
            converter = Count.Positive.class,
            description = "Data sets to simulate (default: 400).")
    int simulations = 400;

    @Option(names = "--out", paramLabel = "DIR", description = "Also write the plots, as predictive.html.")
    @Nullable
    Path out;

    @Option(
            names = "--generator",
            paramLabel = "FILE",
            description = "A .stan program of _rng calls, or a .java Generator, to draw in place of the model.")
    @Nullable
    Path generator;

    @Mixin
    OverwriteOption overwrite;

    @Mixin
    SeedOption seed;

    @Override
    public Integer call() {
        SplittableRandom rng = new SplittableRandom(seed.value());
        PredictiveCheck check = generator != null
                ? byGenerator(generator, rng)
                : fit == null
                        ? PredictiveCheck.prior(model.program(), model.data(), simulations, rng)
                        : PredictiveCheck.posterior(
                                SavedDraws.fittedModel(List.of(fit), model.posterior(seed.value())), simulations, rng);
        spec.commandLine().getOut().println(check);
        if (out != null) {
            ResultFolder folder = overwrite.folder(out, model);
            Owner.Kind kind = fit == null ? Owner.Kind.PRIOR_CHECK : Owner.Kind.POSTERIOR_CHECK;
            Program program = model.program();
            Path page =
                    PredictiveReport.write(check, folder, folder.owner(kind, program.name(), program.fingerprint()));
            spec.commandLine().getErr().println("Wrote " + page);
        }
        return check.flagged().isEmpty() ? ExitStatus.OK : ExitStatus.FAILED;
    }

    private PredictiveCheck byGenerator(Path file, SplittableRandom rng) {
        Draws draws = fit == null
                ? null
                : SavedDraws.fittedModel(List.of(fit), model.posterior(seed.value()))
                        .draws();
        Set<String> parameters = draws == null
                ? Set.of()
                : draws.layout().entries().stream()
                        .filter(entry -> entry.role() == Layout.Role.PARAMETER)
                        .map(Layout.Entry::name)
                        .collect(Collectors.toSet());
        Generator supplied = GeneratorOptions.load(file, model, parameters);
        int count = draws == null ? simulations : Math.min(simulations, draws.size());
        IntFunction<Values> simulation = i -> {
            Values design = model.data();
            Values draw = draws == null ? Values.empty() : draws.draw((int) ((long) i * draws.size() / count));
            for (String name : parameters) {
                design = design.with(name, draw.get(name));
            }
            return supplied.generate(design, rng);
        };
        Set<String> variables = new LinkedHashSet<>(
                model.program().inputs().stream().map(Input::name).toList());
        if (!model.program().observed().isEmpty()) {
            variables.retainAll(model.program().observed());
        }
        variables.retainAll(simulation.apply(0).names());
        if (variables.isEmpty()) {
            throw new KemiriException(file + " outputs none of the outcomes of "
                    + model.program().name() + ". Name an output as the model does.");
        }
        String title = (fit == null ? "Prior" : "Posterior") + " predictive check of "
                + model.program().name() + ", by " + file;
        return PredictiveCheck.of(title, variables, model.data(), count, simulation);
    }
}
