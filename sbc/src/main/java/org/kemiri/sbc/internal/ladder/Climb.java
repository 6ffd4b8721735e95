package org.kemiri.sbc.internal.ladder;

import static org.kemiri.util.internal.Plural.count;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.KemiriException;
import org.kemiri.ModelException;
import org.kemiri.Program;
import org.kemiri.Target;
import org.kemiri.Values;
import org.kemiri.internal.audit.Mass;
import org.kemiri.sbc.AuditReport;
import org.kemiri.sbc.Ladder.Rung;
import org.kemiri.sbc.Ladder.Status;
import org.kemiri.sbc.Ladder.Step;
import org.kemiri.sbc.SbcReport;
import org.kemiri.sbc.Verdict;
import org.kemiri.sbc.internal.audit.Auditor;
import org.kemiri.sbc.internal.run.Experiment;
import org.kemiri.sbc.internal.run.Fallback;
import org.kemiri.sbc.internal.run.MassCheck;
import org.kemiri.sbc.internal.run.SbcRun;
import org.kemiri.sbc.internal.run.Scenarios;
import org.kemiri.sbc.internal.run.Settings;

/** One climb of the ladder, and what its rungs share. */
public final class Climb {
    private final Settings settings;
    private final Values truth;
    private final boolean needsData;
    private @Nullable Scenarios scenarios;
    private @Nullable KemiriException noScenarios;
    private @Nullable Experiment experiment;
    private @Nullable AuditReport audit;

    public Climb(Settings settings, Values truth, boolean needsData) {
        this.settings = settings;
        this.truth = truth;
        this.needsData = needsData;
    }

    public Step take(Rung rung) {
        return switch (rung) {
            case LINT -> guard(rung, this::lint);
            case MODE -> guard(rung, this::mode);
            case GENERATOR -> guard(rung, this::generator);
            case RECOVERY ->
                truth.names().isEmpty() ? guard(rung, () -> Recovery.check(experiment(), scenarios())) : recoverTruth();
            case SBC -> isWeighted(noScenarios) ? guard(rung, this::calibrate) : calibrate();
        };
    }

    /** What is bad input elsewhere is a finding here. */
    private static Step guard(Rung rung, Supplier<Step> test) {
        try {
            return test.get();
        } catch (KemiriException e) {
            Step step = Step.failed(rung, e);
            return isWeighted(e)
                    ? new Step(
                            rung, Status.SKIPPED, step.summary(), rung == Rung.GENERATOR ? step.details() : List.of())
                    : step;
        }
    }

    /** Weights are deliberate, and only leave nothing to simulate from. */
    private static boolean isWeighted(@Nullable KemiriException refusal) {
        return refusal != null && String.valueOf(refusal.getMessage()).contains(Mass.WEIGHTED_NOTE);
    }

    private Step lint() {
        Program program = settings.program;
        if (program == null) return new Step(Rung.LINT, Status.SKIPPED, "there is no model", List.of());
        List<String> warnings = program.warnings();
        if (!warnings.isEmpty()) {
            return new Step(
                    Rung.LINT, Status.FAILED, program.name() + " has " + count(warnings.size(), "warning"), warnings);
        }
        String data = !needsData && settings.design.names().isEmpty() ? "" : checkData(program);
        return new Step(Rung.LINT, Status.PASSED, program.name() + " compiles with no warning" + data, List.of());
    }

    /** A design may lack the data that are to be simulated, and a fault in those belongs to the generator's rung. */
    private String checkData(Program program) {
        String met = ", and the data meet their declarations";
        if (attempt(() -> program.bind(settings.design, settings.seed)).isPresent()) return met;
        Values filled = attempt(() -> scenarios().pilots().get(0).data())
                .orElse(Values.empty())
                .withAll(settings.design);
        try {
            program.bind(filled, settings.seed);
            return met;
        } catch (DataException fault) {
            if (settings.design.names().containsAll(program.observed())) throw fault;
        }
        try {
            program.generator(program.observed(), Set.of()).bind(filled, settings.seed);
            return met;
        } catch (ModelException cannotSimulate) {
            return "; the data are incomplete, and are checked once the rest is simulated";
        }
    }

    private Step mode() {
        if (settings.program == null) return new Step(Rung.MODE, Status.SKIPPED, "there is no model", List.of());
        return target().map(target -> Modes.check(target, settings.seed))
                .orElseGet(() -> new Step(
                        Rung.MODE, Status.SKIPPED, "the data are incomplete, and none could be simulated", List.of()));
    }

    /** The posterior for the real data if there are any, or else for simulated ones. */
    private Optional<Target> target() {
        Program program = Objects.requireNonNull(settings.program);
        return Climb.<Target>attempt(() -> program.bind(settings.design, settings.seed))
                .or(() -> attempt(() -> program.bind(scenarios().pilots().get(0).data(), settings.seed)));
    }

    private Step generator() {
        Step contract = Contract.check(experiment());
        Optional<String> cut = contract.holds()
                ? attempt(() -> MassCheck.ofBounds(settings, scenarios())).flatMap(found -> found)
                : Optional.empty();
        if (cut.isPresent()) return Step.failed(Rung.GENERATOR, new KemiriException(cut.get()));
        AuditReport report = contract.holds() ? audit().orElse(null) : null;
        if (report == null) return contract;
        if (!report.findings().isEmpty()) {
            List<String> shown =
                    report.findings().stream().map(AuditReport.Finding::shown).toList();
            return new Step(Rung.GENERATOR, Status.FAILED, report.headline(), shown);
        }
        List<String> details = new ArrayList<>(contract.details());
        details.add("Audit: " + report.headline() + ".");
        details.addAll(report.doubts());
        return new Step(Rung.GENERATOR, Status.PASSED, contract.summary(), details);
    }

    private Optional<AuditReport> audit() {
        if (audit == null) audit = Auditor.within(settings).orElse(null);
        return Optional.ofNullable(audit);
    }

    private Step recoverTruth() {
        List<String> notes = new ArrayList<>();
        Experiment fixed = atTruth(notes);
        Step step = guard(
                Rung.RECOVERY,
                () -> Recovery.check(fixed, attempt(this::scenarios).orElse(null)));
        notes.addAll(step.details());
        return new Step(step.rung(), step.status(), step.summary(), notes);
    }

    /** The user's generator makes the data if it can hold the parameters at their true values, and else the model. */
    private Experiment atTruth(List<String> notes) {
        try {
            return new Experiment(settings.atTruth(truth, true));
        } catch (KemiriException e) {
            if (settings.generator == null && settings.generatorProgram == null) throw e;
            notes.add("The model simulates these data, and not the generator: "
                    + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
            return new Experiment(settings.atTruth(truth, false));
        }
    }

    private Step calibrate() {
        SbcRun.Result result = SbcRun.run(experiment(), audit());
        SbcReport report = result.report();
        Status status = switch (report.verdict()) {
            case CALIBRATED -> report.ending() == SbcReport.Ending.COMPLETE ? Status.PASSED : Status.UNRELIABLE;
            case MISCALIBRATED -> Status.FAILED;
            case UNRELIABLE -> Status.UNRELIABLE;
        };
        List<String> details = new ArrayList<>(report.findings());
        details.addAll(report.info().notes());
        if (status != Status.PASSED) {
            details = new ArrayList<>(
                    report.toString().lines().skip(1).map(String::strip).toList());
        }
        experiment().redraws().ifPresent(details::remove); // the generator's rung has said it
        if (result.file().isPresent()) details.add("Report: " + result.file().get());
        boolean cutShort = report.verdict() == Verdict.CALIBRATED && status != Status.PASSED;
        String summary = cutShort
                ? "interrupted at " + report.simulations() + " of " + report.requested()
                        + " simulations, with no fault so far"
                : report.headline();
        return new Step(Rung.SBC, status, summary, details);
    }

    private Scenarios scenarios() {
        if (noScenarios != null) throw noScenarios;
        try {
            if (scenarios == null) scenarios = Fallback.scenarios(settings);
            return scenarios;
        } catch (KemiriException e) {
            noScenarios = e;
            throw e;
        }
    }

    private Experiment experiment() {
        if (experiment == null) experiment = new Experiment(settings, scenarios());
        return experiment;
    }

    /** For what a later rung will try again, and report. */
    private static <T> Optional<T> attempt(Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (KemiriException e) {
            return Optional.empty();
        }
    }
}
