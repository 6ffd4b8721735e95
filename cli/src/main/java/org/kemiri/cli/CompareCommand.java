package org.kemiri.cli;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.kemiri.KemiriException;
import org.kemiri.io.draws.ElpdFile;
import org.kemiri.sampler.Comparison;
import org.kemiri.sampler.Elpd;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        description = "Rank fits of the same observations by PSIS-LOO, the best first.",
        footer = {
            "",
            "Exits 3 if an observation's Pareto k is too high for its estimate to be trusted.",
            "",
            "Example:",
            "  kemiri compare pooled-fit hierarchical-fit"
        })
final class CompareCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(arity = "2..*", paramLabel = "DIR", description = "Folders that sample or score wrote.")
    List<Path> folders;

    @Override
    public Integer call() {
        Map<String, Elpd> models = new HashMap<>();
        for (Path folder : folders) {
            if (models.put(folder.toString(), ElpdFile.read(folder)) != null) {
                throw new KemiriException(folder + " is given twice");
            }
        }
        Comparison comparison = Comparison.of(models);
        spec.commandLine().getOut().println(comparison);
        return comparison.isReliable() ? ExitStatus.OK : ExitStatus.UNRELIABLE;
    }
}
