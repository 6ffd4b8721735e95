package org.kemiri.sbc;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import org.kemiri.Input;
import org.kemiri.KemiriException;
import org.kemiri.Model;
import org.kemiri.NdArray;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Problem;
import org.kemiri.sampler.Sampling;
import org.kemiri.sbc.Ladder.Rung;
import org.kemiri.sbc.Ladder.Step;

/** Checks of a model for any test framework, cheapest first. Each throws an {@link AssertionError} with the diagnosis. */
public final class ModelAssertions {
    /** The system property that names the folder for the reports of failed calibrations. By default, the temporary one. */
    public static final String REPORTS = "kemiri.reports";

    /** The system property that, when {@code true}, rewrites golden summaries. */
    public static final String UPDATE_GOLDEN = "kemiri.updateGolden";

    private static final int SMOKE_ITERATIONS = 50;

    private ModelAssertions() {}

    /** The data have the sizes, types and ranges that the model declares. */
    public static void assertDataContract(Model model, Values data) {
        Program program = model.compile();
        try {
            program.bind(data);
        } catch (KemiriException e) {
            throw new AssertionError(e.getMessage(), e);
        }
    }

    /** The generator runs, and what it simulates meets the model's declarations, reaches its density and does not crash it. */
    public static void assertDataContract(Sbc sbc) {
        // A generator that filters is not audited, which leaves the contract alone.
        require(sbc.generatorFilters().climb(Values.empty(), true).apply(Rung.GENERATOR));
    }

    /** A smoke test: one chain starts, and moves through 50 iterations, half of them warm-up, with finite values. */
    public static void assertRuns(Model model, Values data) {
        Program program = model.compile();
        Fit fit;
        try {
            int half = SMOKE_ITERATIONS / 2;
            fit = Sampling.defaults()
                    .withChains(1)
                    .withWarmup(half)
                    .withDraws(half)
                    .run(program.bind(data));
        } catch (KemiriException e) {
            throw new AssertionError(e.getMessage(), e);
        }
        for (Problem problem : fit.summary().problems()) {
            if (problem.kind() == Problem.Kind.STUCK || problem.kind() == Problem.Kind.NOT_FINITE) {
                throw new AssertionError(program.name() + " does not run: " + problem);
            }
        }
    }

    /**
     * A fit to data simulated at known values is healthy and compatible with them. A miss at a family-wise 1% must recur on a second data set, unless it is gross.
     *
     * @param values the design, and the parameters to fix; the others are drawn from their priors
     */
    public static void assertRecovers(Model model, Values values) {
        Program program = model.compile();
        List<String> data = program.inputs().stream().map(Input::name).toList();
        Map<String, NdArray> design = new LinkedHashMap<>();
        Map<String, NdArray> truth = new LinkedHashMap<>();
        for (String name : values.names()) (data.contains(name) ? design : truth).put(name, values.get(name));
        require(Sbc.of(program, Values.of(design)).climb(Values.of(truth), true).apply(Rung.RECOVERY));
    }

    /** As {@link #assertRecovers(Model, Values)}, for the first simulation of {@code sbc}'s generator. */
    public static void assertRecovers(Sbc sbc) {
        require(sbc.climb(Values.empty(), true).apply(Rung.RECOVERY));
    }

    /**
     * The fit's means and standard deviations equal those in {@code golden} within Monte Carlo error, at a
     * family-wise 0.1%. A missing file is written, and the assertion fails so that somebody reviews it.
     */
    public static void assertMatchesGolden(Fit fit, Path golden) {
        try {
            boolean update = Boolean.getBoolean(UPDATE_GOLDEN);
            if (update || !Files.exists(golden)) {
                Files.createDirectories(golden.toAbsolutePath().resolveSibling(""));
                Files.write(golden, Golden.lines(fit.summary()));
                if (update) return;
                throw new AssertionError(
                        "there was no golden summary, so " + golden + " was written. Review it and commit it.");
            }
            List<String> differences = Golden.differences(fit.summary(), Files.readAllLines(golden), golden.toString());
            if (differences.isEmpty()) return;
            throw new AssertionError("the fit differs from " + golden + " by more than Monte Carlo error\n  "
                    + String.join("\n  ", differences) + "\nIf that is intended, run once with -D" + UPDATE_GOLDEN
                    + "=true.");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each statement of the model agrees with the generator's draws. A right model fails for at most 1 seed in 100. */
    public static AuditReport assertAgrees(Audit audit) {
        AuditReport report = audit.run();
        if (report.outcome() != AuditReport.Outcome.AGREES) throw new AssertionError(report.toString());
        return report;
    }

    /** The run completes with the verdict {@link Verdict#CALIBRATED}. A right model fails for 1 seed in 100. */
    public static SbcReport assertCalibrated(Sbc sbc) {
        List<Path> written = new ArrayList<>();
        SbcReport report = sbc.run(written::add);
        if (report.verdict() == Verdict.CALIBRATED && report.ending() == SbcReport.Ending.COMPLETE) return report;
        String where;
        try {
            Path file = written.isEmpty() ? write(report) : written.get(0);
            where = "Report: " + file.toAbsolutePath();
        } catch (IOException | KemiriException e) {
            where = "The report could not be written: " + e.getMessage();
        }
        throw new AssertionError(report + "\n  " + where);
    }

    private static Path write(SbcReport report) throws IOException {
        Path reports = Path.of(System.getProperty(REPORTS, System.getProperty("java.io.tmpdir")));
        Path folder = Files.createTempDirectory(Files.createDirectories(reports), "kemiri-sbc-");
        Optional<ReportWriter> writer = ServiceLoader.load(ReportWriter.class).findFirst();
        return writer.isPresent()
                ? writer.get().write(report, folder)
                : Files.writeString(folder.resolve("report.txt"), report + "\n");
    }

    private static void require(Step step) {
        if (!step.holds()) throw new AssertionError(step.toString());
    }
}
