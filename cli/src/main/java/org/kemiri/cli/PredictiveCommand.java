package org.kemiri.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.kemiri.Program;
import org.kemiri.io.draws.PredictiveReport;
import org.kemiri.io.draws.SavedDraws;
import org.kemiri.io.results.Owner;
import org.kemiri.io.results.ResultFolder;
import org.kemiri.sampler.PredictiveCheck;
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

    @Mixin
    OverwriteOption overwrite;

    @Mixin
    SeedOption seed;

    @Override
    public Integer call() {
        SplittableRandom rng = new SplittableRandom(seed.value());
        PredictiveCheck check = fit == null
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
}
