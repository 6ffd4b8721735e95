package org.kemiri.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.Posterior;
import org.kemiri.io.draws.DrawFiles;
import org.kemiri.io.draws.ElpdFile;
import org.kemiri.io.draws.Generation;
import org.kemiri.io.draws.SavedDraws;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.results.Owner;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.Elpd;
import org.kemiri.sampler.FittedModel;
import org.kemiri.sampler.LogLikelihood;
import org.kemiri.sbc.study.CrossValidation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        description = "Cross-validate a fit, or score held-out data.",
        footer = {
            "",
            "Each observation is left out in turn, with a refit if importance sampling fails.",
            "A series is predicted from its past alone. Exits 3 if the score is unreliable.",
            "",
            "--data is the data of the fit. With --out, the log density of each observation",
            "at each draw is written as Stan CSV, in a folder that compare accepts.",
            "",
            "Examples:",
            "  kemiri score Demand.java --data june.csv --fit fit --groups store",
            "  kemiri score Demand.java --data june.csv --fit fit --held-out july.csv"
        })
final class ScoreCommand implements StudyCommand {
    @Spec
    CommandSpec spec;

    @Mixin
    ModelOptions model;

    @Option(names = "--fit", required = true, paramLabel = "DIR", description = "The folder of the fit.")
    Path fit;

    @Mixin
    HoldOutOptions holdOut;

    @Option(names = "--held-out", paramLabel = "FILE", description = "Data to score. May be repeated.")
    List<Path> heldOut = new ArrayList<>();

    @Mixin
    StrictOption strict;

    @Option(names = "--out", paramLabel = "DIR", description = "The folder to write to.")
    @Nullable
    Path out;

    @Mixin
    OverwriteOption overwrite;

    @Mixin
    StudyOptions options = new StudyOptions();

    @Override
    public Integer call() throws IOException {
        if (out != null && Files.exists(out) && Files.exists(fit) && Files.isSameFile(out, fit)) {
            throw new KemiriException(out + " holds the fit itself. Choose another folder for --out");
        }
        Elpd elpd = heldOut.isEmpty() ? crossValidate() : scoreHeldOut();
        if (out != null) {
            ElpdFile.write(elpd, out);
            spec.commandLine().getErr().println("Wrote " + out);
        }
        spec.commandLine().getOut().println(elpd);
        return elpd.isReliable() ? ExitStatus.OK : ExitStatus.UNRELIABLE;
    }

    private Elpd crossValidate() {
        CrossValidation study = study();
        if (out != null) {
            // A mistake in the options must not cost the scores already there.
            Elpd.Scheme scheme = study.scheme();
            write(study.logLikelihood().draws(), out);
            if (scheme == Elpd.Scheme.FUTURE) ElpdFile.write(LooOption.UNSCORED_SERIES, out);
            study = study.withJournal(overwrite.journal(out));
        }
        return StudyOptions.run(study, "Refitting", CrossValidation::run);
    }

    private Elpd scoreHeldOut() {
        if (holdOut.isGiven())
            throw new KemiriException("--held-out data is scored directly, with no cross-validation: choose one");
        long seed = options.seed.value();
        FittedModel fitted = SavedDraws.fittedModel(List.of(fit), model.posterior(seed));
        LogLikelihood scores = (strict.given ? fitted.strict() : fitted)
                .logLikelihood(model.reader().readNewRows(heldOut), new SplittableRandom(seed));
        Elpd elpd = scores.predictiveDensity();
        if (out != null) write(scores.draws(), out);
        return elpd;
    }

    @Override
    public CrossValidation study() {
        model.key = holdOut.key();
        Posterior posterior = model.posterior(options.seed.value());
        Draws draws = SavedDraws.fittedModel(List.of(fit), posterior).draws();
        return holdOut.configure(options.configure(CrossValidation.of(posterior, draws)));
    }

    @Override
    public StudyOptions options() {
        return options;
    }

    private void write(Draws draws, Path folder) {
        OutputFiles.Lock lock = OutputFiles.lock(folder);
        try (lock) {
            DrawFiles.write(
                    Owner.Kind.SCORES,
                    model.program(),
                    draws.layout(),
                    draws.chains(),
                    Generation.of(draws).rows(),
                    overwrite.folder(folder, model));
        }
    }
}
