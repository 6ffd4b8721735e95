package org.kemiri.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.Layout;
import org.kemiri.Posterior;
import org.kemiri.Values;
import org.kemiri.io.DataFiles;
import org.kemiri.io.StanJson;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.internal.csv.GeneralFormat;
import org.kemiri.io.results.Owner;
import org.kemiri.io.results.ResultFile;
import org.kemiri.io.results.ResultFolder;
import org.kemiri.sampler.Lbfgs;
import org.kemiri.sampler.ModeSearch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        description = "Find the posterior's mode from several starts, and say whether they agree.",
        footer = {
            "",
            "Exits 3 unless every start that converged reached the same point.",
            "",
            "Examples:",
            "  kemiri optimize linear.stan --data linear.json --out best",
            "  kemiri sample linear.stan --data linear.json --init best/mode.json"
        })
final class OptimizeCommand implements Callable<Integer> {
    private static final int SHOWN_ELEMENTS = 20;

    @Spec
    CommandSpec spec;

    @Mixin
    ModelOptions model;

    @Option(names = "--out", paramLabel = "DIR", description = "The folder for mode.json, which holds every value.")
    @Nullable
    Path folder;

    @Mixin
    OverwriteOption overwrite;

    @Mixin
    SeedOption seed;

    @Option(names = "--starts", paramLabel = "N", converter = Count.Positive.class, description = "Default: 8.")
    int starts = 8;

    @Option(
            names = "--iterations",
            paramLabel = "N",
            converter = Count.Positive.class,
            description = "The limit for each start (default: 2000).")
    int iterations = 2000;

    @Option(names = "--jacobian", description = "Find the mode on the unconstrained scale, not on the parameters' own.")
    boolean jacobian;

    @Mixin
    InitOption init;

    @Override
    public Integer call() {
        Rejections rejections = new Rejections();
        Posterior posterior = model.posterior(seed.value()).onRejection(rejections);
        ResultFile result = folder == null ? null : claim(overwrite.folder(folder, model), posterior);
        ModeSearch search = Lbfgs.defaults()
                .withMaxIterations(iterations)
                .search(jacobian ? posterior : posterior.withoutJacobian(), init.value(), starts, seed.value());
        double[] row = search.best().row(posterior, seed.value());
        rejections.report(spec.commandLine().getErr());
        spec.commandLine().getOut().println(search + "\n");
        print(posterior.layout(), row, spec.commandLine().getOut());
        if (result != null) {
            Values mode = posterior.layout().values(row);
            Path file = result.write(path -> OutputFiles.replace(path, out -> StanJson.write(mode, out)));
            spec.commandLine().getErr().println("Wrote " + file);
        }
        return search.outcome() == ModeSearch.Outcome.ONE_MODE ? ExitStatus.OK : ExitStatus.UNRELIABLE;
    }

    private static ResultFile claim(ResultFolder folder, Posterior posterior) {
        Owner owner = folder.owner(
                Owner.Kind.MODE, posterior.name(), posterior.program().fingerprint());
        return ResultFile.claim(folder, "mode.json", owner, file -> hasVariables(file, posterior.layout()));
    }

    private static boolean hasVariables(Path file, Layout layout) {
        try {
            return DataFiles.read(file)
                    .names()
                    .equals(layout.values(new double[layout.width()]).names());
        } catch (DataException notValues) {
            return false;
        }
    }

    private static void print(Layout layout, double[] row, PrintWriter out) {
        Map<String, String> lines = new LinkedHashMap<>();
        for (Layout.Entry entry : layout.entries()) {
            for (int element = 0; element < Math.min(entry.length(), SHOWN_ELEMENTS); element++) {
                lines.put(layout.labelledName(entry, element), GeneralFormat.format(row[entry.offset() + element], 6));
            }
            if (entry.length() > SHOWN_ELEMENTS) {
                lines.put(entry.name() + "[...]", "(" + (entry.length() - SHOWN_ELEMENTS) + " more)");
            }
        }
        int width = lines.keySet().stream().mapToInt(String::length).max().orElse(0);
        lines.forEach((name, value) ->
                out.println(name + " ".repeat(width - name.length() + (value.startsWith("-") ? 2 : 3)) + value));
    }
}
