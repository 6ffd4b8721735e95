package org.kemiri.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.kemiri.io.internal.command.ReplayFiles;
import org.kemiri.io.results.ResultFolder;
import org.kemiri.sbc.Replay;
import org.kemiri.sbc.Sbc;
import org.kemiri.sbc.SbcReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        sortOptions = false,
        abbreviateSynopsis = true,
        description = "Check a model by simulation-based calibration.",
        footer = {
            "",
            "Examples:",
            "  kemiri sbc linear.stan --data linear.json",
            "  kemiri sbc linear.stan --generator generator.stan --data linear.json --out sbc",
            "",
            "Exit status: 0 calibrated, 1 miscalibrated, 2 bad input, 3 unreliable."
        })
final class SbcCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    ModelOptions model;

    @Option(
            names = "--replay",
            paramLabel = "N",
            converter = Count.Positive.class,
            description = "Repeat only this simulation, in full. With --out, save it.")
    @Nullable
    Integer replay;

    @Mixin
    SbcOptions options;

    /** Where the simulations run. */
    UnaryOperator<Sbc> placement = UnaryOperator.identity();

    @Override
    public Integer call() {
        Sbc sbc = placement.apply(options.sbc(model));
        return replay != null ? replay(sbc, replay) : CtrlC.interrupts(() -> calibrate(sbc));
    }

    private int calibrate(Sbc sbc) {
        SbcReport report;
        try (Progress bar = Progress.open("Simulating", sbc.simulations())) {
            report = sbc.onSimulation(simulation -> bar.stepTo(simulation.number()))
                    .run();
        }
        PrintWriter out = spec.commandLine().getOut();
        out.println(report);
        if (options.out != null) out.println("  Report: " + options.out.resolve("report.html"));
        return ExitStatus.of(report.verdict());
    }

    private int replay(Sbc sbc, int number) {
        Replay again = sbc.replay(number);
        PrintWriter out = spec.commandLine().getOut();
        out.println(again);
        if (options.out != null) {
            Path folder = options.out.resolve("replay-" + number);
            ResultFolder results = ResultFolder.at(folder).withModelFile(model.file);
            ReplayFiles.write(again, options.overwrite ? results.overwriting() : results);
            out.println("Saved in " + folder);
        }
        return ExitStatus.OK;
    }
}
