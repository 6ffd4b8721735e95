package org.kemiri.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import org.kemiri.KemiriException;
import org.kemiri.Posterior;
import org.kemiri.io.draws.DrawFiles;
import org.kemiri.io.draws.SavedFit;
import org.kemiri.io.draws.SavedPositions;
import org.kemiri.io.draws.StanCsv;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.results.Owner;
import org.kemiri.io.results.ResultFolder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        description = "Compute generated quantities from saved draws.",
        footer = {
            "",
            "MODEL needs the same parameters as the fit. Its generated quantities, and the",
            "data that only they use, may be new.",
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
        Posterior posterior = model.posterior(seed.value()).onRejection(rejections);
        List<StanCsv> chains = SavedFit.open(files).chains();
        List<SavedPositions> positions = chains.stream()
                .map(chain -> new SavedPositions(chain, posterior))
                .toList();
        Path folder = out.orNew(model.baseName() + "-generated");
        for (StanCsv chain : chains) {
            if (Files.exists(folder) && Files.isSameFile(folder, chain.file().resolveSibling("."))) {
                throw new KemiriException(folder + " holds the fit itself. Choose another folder for --out");
            }
        }
        SplittableRandom rng = new SplittableRandom(seed.value());
        OutputFiles.Lock lock = OutputFiles.lock(folder);
        try (lock) {
            ResultFolder results = overwrite.folder(folder, model);
            summaryOptions.requireRoom(results, posterior.name());
            DrawFiles.Rows rows = (chain, row) -> positions.get(chain).forEachRow(rng.split(), row);
            DrawFiles.write(Owner.Kind.GENERATED, model.program(), posterior.layout(), chains.size(), rows, results);
            rejections.report(spec.commandLine().getErr());
            spec.commandLine().getErr().println("Wrote " + folder);
            SavedFit generated = SavedFit.open(List.of(folder));
            return summaryOptions.show(generated.summary(), () -> generated, folder);
        }
    }
}
