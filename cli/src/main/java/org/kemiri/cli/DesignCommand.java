package org.kemiri.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.Model;
import org.kemiri.Values;
import org.kemiri.io.StanJson;
import org.kemiri.io.draws.SavedDraws;
import org.kemiri.io.results.Owner;
import org.kemiri.io.results.ResultFile;
import org.kemiri.io.sbc.DesignFiles;
import org.kemiri.io.sbc.FitJournal;
import org.kemiri.sbc.Generator;
import org.kemiri.sbc.study.Decision;
import org.kemiri.sbc.study.Design;
import org.kemiri.sbc.study.DesignReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        description = "Find how much data a decision needs, by simulation.",
        footer = {
            "",
            "True values come from the prior, unless --truth, --fit or --generator gives them.",
            "Exits 3 if many fits failed or mixed poorly.",
            "",
            "Examples:",
            "  kemiri design trial.stan --data pilot.json --vary N=25,100 --decide 'mu > 0'",
            "  kemiri design trial.stan --data pilot.json --vary N=25,100 --decide 'mu > 0' \\",
            "    --truth mu=0.3 --target 0.8 --out design"
        })
final class DesignCommand implements StudyCommand {
    @Spec
    CommandSpec spec;

    @Mixin
    ModelOptions model;

    @Option(
            names = "--vary",
            paramLabel = "NAME=VALUES",
            description =
                    "Values of a size, of a number in the data or of a true value, as in N=25,100. May be repeated.")
    List<String> varied = new ArrayList<>();

    @Mixin
    DecisionOptions decide;

    @Option(
            names = "--target",
            paramLabel = "SHARE",
            description = "Find the least value of the first --vary that reaches the decision this often.")
    @Nullable
    Double target;

    @Option(
            names = "--truth",
            paramLabel = "NAME=VALUE",
            description = "A parameter's true value, as in mu=0.3 or b=[1,2]. May be repeated.")
    Map<String, String> truths = new LinkedHashMap<>();

    @Option(names = "--fit", paramLabel = "DIR", description = "Take true values from this fit to --data.")
    @Nullable
    Path fit;

    @Option(
            names = "--generator",
            paramLabel = "FILE",
            description = "A .stan program of _rng calls, or a .java Generator.")
    @Nullable
    Path generator;

    @Option(
            names = "--simulations",
            paramLabel = "N",
            converter = Count.Positive.class,
            description = "For each setting (default: 1000).")
    int simulations = 1000;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Write design.csv and design.html here, and resume from the fits saved here.")
    @Nullable
    Path out;

    @Option(names = "--overwrite", description = "Discard the design study already in --out.")
    boolean overwrite;

    @Mixin
    StudyOptions options = new StudyOptions();

    @Override
    public Integer call() {
        Design design = study();
        ResultFile table = null;
        ResultFile page = null;
        if (out != null) {
            table = OverwriteOption.claim(out, overwrite, model, Owner.Kind.DESIGN, "design.csv");
            page = OverwriteOption.claim(out, overwrite, model, Owner.Kind.DESIGN, "design.html");
            design = design.withJournal(overwrite ? FitJournal.at(out).overwriting() : FitJournal.at(out));
        }
        DesignReport report = StudyOptions.run(design, "Simulating", Design::run);
        spec.commandLine().getOut().println(report);
        if (table != null && page != null) {
            table.write(file -> DesignFiles.writeCsv(report, file));
            spec.commandLine().getOut().println("Report: " + page.write(file -> DesignFiles.writePage(report, file)));
        }
        return report.isReliable() ? ExitStatus.OK : ExitStatus.UNRELIABLE;
    }

    @Override
    public Design study() {
        Decision decision = decide.decision()
                .orElseThrow(() -> new KemiriException("say what the data should show, as in --decide 'mu > 0'"));
        Design design = options.configure(Design.of(model.program(), model.data(), decision))
                .withSimulations(simulations);
        for (String setting : varied) design = vary(design, setting);
        Values truth = Values.empty();
        for (Map.Entry<String, String> given : truths.entrySet()) {
            truth = truth.withAll(StanJson.parseValue(given.getKey(), given.getValue()));
        }
        design = design.withTruth(truth);
        if (target != null) design = design.withTarget(target);
        if (fit != null) {
            design = design.withTruthFrom(SavedDraws.fittedModel(List.of(fit), model.posterior(options.seed.value()))
                    .draws());
        }
        if (generator == null) {
            model.checkSettings();
            return design;
        }
        Object found = GeneratorOptions.generatorOrModel(generator, model);
        if (found instanceof Model second) {
            model.checkSettings(second);
            return design.withGenerator(second);
        }
        return design.withGenerator((Generator) found)
                .withInputHash("generator", SourceHash.of(generator, out != null));
    }

    private static Design vary(Design design, String setting) {
        String[] parts = setting.split("=", 2);
        try {
            if (parts.length == 2 && !parts[0].isBlank()) {
                double[] values = Arrays.stream(parts[1].split(",", -1))
                        .mapToDouble(Double::parseDouble)
                        .toArray();
                return design.varying(parts[0].strip(), values);
            }
        } catch (NumberFormatException e) {
            // Falls through to the message.
        }
        throw new KemiriException(
                "cannot read --vary " + setting + ": give a name and some numbers, as in N=25,50,100");
    }

    @Override
    public StudyOptions options() {
        return options;
    }
}
