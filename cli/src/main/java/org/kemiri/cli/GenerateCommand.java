package org.kemiri.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import org.kemiri.KemiriException;
import org.kemiri.io.draws.DrawFiles;
import org.kemiri.io.draws.Generation;
import org.kemiri.io.draws.SavedDraws;
import org.kemiri.io.draws.SavedFit;
import org.kemiri.io.draws.StanCsv;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.results.Owner;
import org.kemiri.io.results.ResultFolder;
import org.kemiri.sampler.FittedModel;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        description = "Predict new rows, or compute generated quantities, from saved draws.",
        footer = {
            "",
            "MODEL needs the same parameters as the fit. Its generated quantities, and the",
            "data that only they use, may be new. So may the rows: groups are matched by",
            "label, and outcomes that the data leaves out are predicted.",
            "",
            "Example:",
            "  kemiri generate forecast.stan --data next-week.json --fit fit --out forecast"
        })
final class GenerateCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    ModelOptions model;

    @Option(
            names = "--fit",
            required = true,
            arity = "1..*",
            paramLabel = "FILE",
            description = "The Stan CSV files of a fit, or their folder.")
    List<Path> files;

    @Option(
            names = "--fitted-data",
            paramLabel = "FILE",
            description = "The data of the fit, which an exact Gaussian process needs. May be repeated.")
    List<Path> fittedData = new ArrayList<>();

    @Mixin
    StrictOption strict;

    @Mixin
    OutOption out;

    @Mixin
    OverwriteOption overwrite;

    @Mixin
    SeedOption seed;

    @Mixin
    SummaryOptions summaryOptions;

    @Override
    public Integer call() throws IOException {
        Rejections rejections = new Rejections();
        SplittableRandom rng = new SplittableRandom(seed.value());
        SavedFit fit = SavedFit.open(files);
        List<StanCsv> chains = fit.chains();
        model.checkSettings();
        Generation generation = !fittedData.isEmpty()
                ? fromFittedData(rng)
                : Generation.of(
                        fit,
                        model.program(),
                        model.newRows(),
                        () -> model.posterior(seed.value()).onRejection(rejections),
                        strict.given,
                        rng);
        Path folder = out.orNew(model.baseName() + "-generated");
        for (StanCsv chain : chains) {
            if (Files.exists(folder) && Files.isSameFile(folder, chain.file().resolveSibling("."))) {
                throw new KemiriException(folder + " holds the fit itself. Choose another folder for --out");
            }
        }
        OutputFiles.Lock lock = OutputFiles.lock(folder);
        try (lock) {
            ResultFolder results = overwrite.folder(folder, model);
            summaryOptions.requireRoom(results, model.program().name());
            DrawFiles.write(
                    Owner.Kind.GENERATED,
                    model.program(),
                    generation.layout(),
                    chains.size(),
                    generation.rows(),
                    results);
            rejections.report(spec.commandLine().getErr());
            spec.commandLine().getErr().println("Wrote " + folder);
            SavedFit generated = SavedFit.open(List.of(folder));
            return summaryOptions.show(generated.summary(), () -> generated, folder);
        }
    }

    private Generation fromFittedData(SplittableRandom rng) {
        FittedModel fitted = SavedDraws.fittedModel(
                files, model.program().bind(model.reader().read(fittedData), seed.value()));
        return Generation.of((strict.given ? fitted.strict() : fitted).predict(model.newRows(), rng));
    }
}
