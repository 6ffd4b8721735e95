package org.kemiri.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.io.draws.DrawFiles;
import org.kemiri.io.draws.ElpdFile;
import org.kemiri.io.draws.SavedDraws;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.results.Owner;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.Elpd;
import org.kemiri.sampler.FittedModel;
import org.kemiri.sampler.LogLikelihood;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        description = "Score a fit's observations by PSIS-LOO, or held-out ones directly.",
        footer = {
            "",
            "--data is the data of the fit. With --out, the log density of each observation",
            "at each draw is written as Stan CSV, in a folder that compare accepts.",
            "",
            "Example:",
            "  kemiri score Demand.java --data june.csv --fit fit --held-out july.csv"
        })
final class ScoreCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    ModelOptions model;

    @Option(names = "--fit", required = true, paramLabel = "DIR", description = "The folder of the fit.")
    Path fit;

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
    SeedOption seed;

    @Override
    public Integer call() throws IOException {
        if (out != null && Files.exists(out) && Files.exists(fit) && Files.isSameFile(out, fit)) {
            throw new KemiriException(out + " holds the fit itself. Choose another folder for --out");
        }
        FittedModel fitted = SavedDraws.fittedModel(List.of(fit), model.posterior(seed.value()));
        LogLikelihood scores = heldOut.isEmpty()
                ? fitted.logLikelihood()
                : (strict.given ? fitted.strict() : fitted)
                        .logLikelihood(model.reader().readNewRows(heldOut), new SplittableRandom(seed.value()));
        Elpd elpd = heldOut.isEmpty() ? scores.loo() : scores.predictiveDensity();
        if (out != null) {
            write(scores.draws(), elpd, out);
        }
        spec.commandLine().getOut().println(elpd);
        return elpd.unreliable().isEmpty() ? ExitStatus.OK : ExitStatus.UNRELIABLE;
    }

    private void write(Draws draws, Elpd elpd, Path folder) {
        double[] row = new double[draws.layout().width()];
        DrawFiles.Rows rows = (chain, sink) -> {
            for (int draw = 0; draw < draws.drawsPerChain(); draw++) {
                draws.copyRow(chain * draws.drawsPerChain() + draw, row);
                sink.accept(row);
            }
        };
        OutputFiles.Lock lock = OutputFiles.lock(folder);
        try (lock) {
            DrawFiles.write(
                    Owner.Kind.SCORES,
                    model.program(),
                    draws.layout(),
                    draws.chains(),
                    rows,
                    overwrite.folder(folder, model));
            ElpdFile.write(elpd, folder);
        }
        spec.commandLine().getErr().println("Wrote " + folder);
    }
}
