package org.kemiri.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.Posterior;
import org.kemiri.io.draws.SavedDraws;
import org.kemiri.io.draws.SavedFit;
import org.kemiri.io.results.Owner;
import org.kemiri.io.results.ResultFile;
import org.kemiri.io.sbc.SensitivityFiles;
import org.kemiri.sbc.study.Sensitivity;
import org.kemiri.sbc.study.SensitivityReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        description = "Find what each prior decides, and any that conflicts with the data.",
        footer = {
            "",
            "Example:",
            "  kemiri sensitivity trial.stan --data trial.json --decide 'mu > 0' --out priors",
            "",
            "Exit status: 0 no conflict, 1 a prior conflicts, 2 bad input, 3 unreliable."
        })
final class SensitivityCommand implements StudyCommand {
    @Spec
    CommandSpec spec;

    @Mixin
    ModelOptions model;

    @Option(names = "--fit", paramLabel = "DIR", description = "Start from this fit to --data (default: make one).")
    @Nullable
    Path fit;

    @Mixin
    DecisionOptions decide;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Write sensitivity.csv and sensitivity.html here, and resume from the refits saved here.")
    @Nullable
    Path out;

    @Mixin
    OverwriteOption overwrite;

    @Mixin
    StudyOptions options = new StudyOptions();

    @Override
    public Integer call() {
        Sensitivity study = study();
        ResultFile table = null;
        ResultFile page = null;
        if (out != null) {
            table = OverwriteOption.claim(out, overwrite.given, model, Owner.Kind.SENSITIVITY, "sensitivity.csv");
            page = OverwriteOption.claim(out, overwrite.given, model, Owner.Kind.SENSITIVITY, "sensitivity.html");
            study = study.withJournal(overwrite.journal(out));
        }
        SensitivityReport found = StudyOptions.run(study, "Refitting", Sensitivity::run);
        SensitivityReport report =
                fit == null ? found : found.doubting(SavedFit.open(List.of(fit)).summary());
        spec.commandLine().getOut().println(report);
        if (table != null && page != null) {
            table.write(file -> SensitivityFiles.writeCsv(report, file));
            spec.commandLine()
                    .getOut()
                    .println("Report: " + page.write(file -> SensitivityFiles.writePage(report, file)));
        }
        return !report.conflicts().isEmpty()
                ? ExitStatus.FAILED
                : report.isReliable() ? ExitStatus.OK : ExitStatus.UNRELIABLE;
    }

    @Override
    public Sensitivity study() {
        Posterior posterior = model.posterior(options.seed.value());
        Sensitivity study = options.configure(Sensitivity.of(posterior));
        if (fit != null)
            study = study.withDraws(
                    SavedDraws.fittedModel(List.of(fit), posterior).draws());
        return decide.decision().map(study::deciding).orElse(study);
    }

    @Override
    public StudyOptions options() {
        return options;
    }
}
