package org.kemiri.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.ModelException;
import org.kemiri.io.StanJson;
import org.kemiri.sbc.Ladder;
import org.kemiri.sbc.Ladder.Rung;
import org.kemiri.sbc.Ladder.Step;
import org.kemiri.sbc.Sbc;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Run five tests of a model, the cheapest first.",
        footer = {
            "",
            "Rungs: (a) lint, (b) mode, (c) generator, (d) recovery, (e) sbc. Examples:",
            "  kemiri check linear.stan --data linear.json",
            "  kemiri check --up-to a models/*.stan",
            "",
            "Exit status: 0 all rungs hold, 1 one fails, 2 bad input, 3 unreliable."
        })
final class CheckCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    ModelOptions model;

    @Parameters(index = "1..*", paramLabel = "MORE", description = "More models, with --up-to a.")
    List<Path> more = new ArrayList<>();

    @Option(
            names = "--up-to",
            paramLabel = "RUNG",
            converter = RungName.class,
            description = "Stop after this rung, by letter or name.")
    Rung last = Rung.SBC;

    @Option(names = "--truth", paramLabel = "FILE", description = "JSON values of the parameters for rung (d).")
    @Nullable
    Path truth;

    @Mixin
    SbcOptions options;

    private @Nullable Progress bar;

    @Override
    public Integer call() {
        if (!more.isEmpty() && last != Rung.LINT)
            throw new KemiriException("several models can be checked only with --up-to a");
        return CtrlC.interrupts(() -> {
            int status = climb(model);
            for (Path file : more) status = Math.max(status, climb(optionsFor(file)));
            return status;
        });
    }

    private ModelOptions optionsFor(Path file) {
        ModelOptions other = new ModelOptions();
        other.command = spec;
        other.file = file;
        other.dataFiles = model.dataFiles;
        other.settings = model.settings;
        other.includePaths = model.includePaths;
        return other;
    }

    private int climb(ModelOptions one) {
        try {
            one.program();
        } catch (ModelException e) {
            if (!Files.isRegularFile(one.file)) throw e; // a mistyped name is no finding about a model
            show(Step.failed(Rung.LINT, e));
            return ExitStatus.FAILED;
        }
        Sbc sbc = options.sbc(one);
        Ladder ladder = Ladder.of(sbc.onSimulation(simulation -> {
                    if (bar == null) bar = Progress.open("Simulating", sbc.simulations());
                    bar.stepTo(simulation.number());
                }))
                .upTo(last);
        if (truth != null) ladder = ladder.withTruth(StanJson.read(truth));
        List<Step> steps = ladder.run(this::show);
        return switch (steps.get(steps.size() - 1).status()) {
            case PASSED, SKIPPED -> ExitStatus.OK;
            case FAILED -> ExitStatus.FAILED;
            case UNRELIABLE -> ExitStatus.UNRELIABLE;
        };
    }

    private void show(Step step) {
        if (bar != null) bar.close();
        spec.commandLine().getOut().println(step);
    }

    static final class RungName implements ITypeConverter<Rung> {
        @Override
        public Rung convert(String text) {
            for (Rung rung : Rung.values()) {
                if (text.equalsIgnoreCase(rung.label()) || text.equalsIgnoreCase(String.valueOf(rung.letter())))
                    return rung;
            }
            throw new TypeConversionException(
                    "expected a to e, or lint, mode, generator, recovery or sbc, but got '" + text + "'");
        }
    }
}
