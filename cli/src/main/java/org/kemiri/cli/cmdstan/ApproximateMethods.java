package org.kemiri.cli.cmdstan;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.kemiri.DataException;
import org.kemiri.KemiriException;
import org.kemiri.Posterior;
import org.kemiri.io.draws.SavedPositions;
import org.kemiri.io.draws.StanCsv;
import org.kemiri.io.internal.Json;
import org.kemiri.io.internal.csv.ApproximationComments;
import org.kemiri.io.internal.csv.CsvColumns;
import org.kemiri.io.internal.csv.StanCsvWriter;
import org.kemiri.sampler.Advi;
import org.kemiri.sampler.ApproximateDraws;
import org.kemiri.sampler.Approximation;
import org.kemiri.sampler.Laplace;
import org.kemiri.sampler.Lbfgs;
import org.kemiri.sampler.Pathfinder;

/** {@code method=pathfinder}, {@code laplace} and {@code variational}. One that should not be trusted warns, and succeeds. */
final class ApproximateMethods {
    /** Pareto k needs about so many, however few draws are asked for. */
    private static final int FEWEST_PROPOSALS = 1000;

    private final MethodStart call;
    private final CmdStanArguments arguments;
    private final CsvColumns columns;
    private final long start = System.nanoTime();

    ApproximateMethods(MethodStart call) {
        this.call = call;
        arguments = call.arguments;
        columns = call.columns(role -> true);
    }

    boolean pathfinder() {
        int paths = arguments.count("num_paths");
        int proposals = (int) Math.min(Integer.MAX_VALUE / 2, (long) paths * arguments.count("num_draws"));
        boolean resampling = paths > 1 && arguments.flag("psis_resample") && arguments.flag("calculate_lp");
        ChainFiles files = call.files.withCount(paths);
        Lbfgs optimiser = OptimizeMethod.withTolerances(Lbfgs.stan(), arguments)
                .withHistory(arguments.count("history_size"))
                .withMaxIterations(arguments.count("max_lbfgs_iters"));
        ApproximateDraws draws = draw(Pathfinder.defaults()
                .withPaths(paths)
                .withOptimiser(optimiser)
                .withElboDraws(arguments.count("num_elbo_draws"))
                .withInits(IntStream.range(0, paths)
                        .mapToObj(path -> call.init(files, path))
                        .toList())
                .withResampling(resampling)
                .withDraws(resampling ? arguments.count("num_psis_draws") : proposals)
                .withProposals(resampling ? proposals : FEWEST_PROPOSALS));
        String output = arguments.text("output.file");
        writePaths(draws, call.files.output(output, 0), paths > 1 ? "Pathfinders" : "Pathfinder");
        for (int path = 0; path < paths && paths > 1 && arguments.flag("save_single_paths"); path++) {
            writePaths(
                    draws.ofPath(path + 1),
                    files.withEnding(output, "_path_" + (files.firstId + path) + ".csv"),
                    "Pathfinder");
        }
        return true;
    }

    private void writePaths(ApproximateDraws draws, Path file, String stage) {
        boolean namesPaths = !call.isForBrms;
        try (StanCsvWriter csv =
                open(file, draws, List.of("lp_approx__", "lp__", "path__").subList(0, namesPaths ? 3 : 2))) {
            draws.forEachRow((row, draw) -> {
                csv.add(draws.logApproximation(draw)).add(draws.logDensity(draw));
                if (namesPaths) {
                    csv.add(call.files.firstId + draws.path(draw) - 1.0);
                }
                csv.add(row, columns).endRow();
            });
            String time = StanCsvWriter.seconds(Duration.ofNanos(System.nanoTime() - start));
            csv.comments(List.of(
                    "", "Elapsed Time: " + time + " (" + stage + ")", "              " + time + " (Total)", ""));
        }
    }

    boolean laplace() {
        double[] mode = mode();
        boolean jacobian = arguments.flag("jacobian");
        Posterior climbed = jacobian ? call.posterior : call.posterior.withoutJacobian();
        ApproximateDraws draws = draw(Laplace.defaults()
                .withMode(mode)
                .withJacobian(jacobian)
                .onHessian(rows -> writeHessian(climbed, mode, rows))
                .withDraws(arguments.count("draws"))
                .withProposals(FEWEST_PROPOSALS));
        ToDoubleFunction<double[]> withoutJacobian = climbed.newLogDensityValue();
        double peak = draws.logPeak();
        try (StanCsvWriter csv = open(output(), draws, List.of("log_p__", "log_q__"))) {
            draws.forEachRow((row, draw) -> csv.add(
                            jacobian ? draws.logDensity(draw) : withoutJacobian.applyAsDouble(draws.position(draw)))
                    .add(draws.logApproximation(draw) - peak)
                    .add(row, columns)
                    .endRow());
        }
        return true;
    }

    /** An optimiser's file may hold its iterations, of which the last is the mode. */
    private double[] mode() {
        String name = arguments.text("mode");
        if (name.isEmpty()) {
            throw new KemiriException("laplace needs mode=FILE: the output of optimize, or the parameters as JSON");
        }
        Path file = call.caller.path(name);
        call.files.requireDifferent(output(), file);
        if (!name.endsWith(".csv")) {
            return GradientMethods.unconstrain(file, call.posterior);
        }
        StanCsv csv = StanCsv.open(file);
        Deque<double[]> last = new ArrayDeque<>();
        if (csv.setting("method").orElse("").equals("optimize")) {
            new SavedPositions(csv, call.posterior).forEach(position -> {
                last.clear();
                last.add(position);
            });
        }
        if (last.isEmpty()) {
            throw new DataException(name + " holds no result of optimize, so it gives laplace no mode");
        }
        return last.element();
    }

    private void writeHessian(Posterior climbed, double[] mode, double[][] rows) {
        String name = arguments.text("diagnostic_file");
        if (name.isEmpty()) {
            return;
        }
        double[] gradient = new double[mode.length];
        double logDensity = climbed.newDensity().evaluate(mode, gradient);
        Json.replace(call.files.json(name), json -> {
            json.writeStartObject();
            json.writeNumberField("lp_mode", logDensity);
            json.writeFieldName("gradient");
            json.writeArray(gradient, 0, gradient.length);
            json.writeArrayFieldStart("Hessian");
            for (double[] row : rows) {
                json.writeArray(row, 0, row.length);
            }
            json.writeEndArray();
            json.writeEndObject();
        });
    }

    boolean variational() {
        Advi family = arguments.text("algorithm").equals("fullrank") ? Advi.fullRank() : Advi.meanField();
        Advi advi = family.withMaxIterations(arguments.count("variational.iter"))
                .withGradientDraws(arguments.count("grad_samples"))
                .withElboDraws(arguments.count("elbo_samples"))
                .withTrialIterations(arguments.count("adapt.iter"))
                .withTolerance(arguments.real("tol_rel_obj"))
                .withFirstCheck(arguments.count("eval_elbo"))
                .withInit(call.init(0))
                .withDraws(arguments.count("output_samples"))
                .withProposals(FEWEST_PROPOSALS);
        ElboTrace trace = new ElboTrace();
        ApproximateDraws draws =
                draw((arguments.flag("engaged") ? advi : advi.withStepSize(arguments.real("eta"))).onProgress(trace));
        trace.finish();
        double[] mean = call.posterior.row(draws.centre(), new SplittableRandom(call.chainSeed(0)));
        double peak = draws.logPeak();
        try (StanCsvWriter csv = open(output(), draws, List.of("lp__", "log_p__", "log_g__"))) {
            csv.comments(List.of(
                    "Stepsize adaptation complete.",
                    "eta = " + Text.number(trace.last().stepSize())));
            csv.add(new double[3]).add(mean, columns).endRow();
            draws.forEachRow((row, draw) -> csv.add(0)
                    .add(draws.logDensity(draw))
                    .add(draws.logApproximation(draw) - peak)
                    .add(row, columns)
                    .endRow());
        }
        call.out.println("COMPLETED.");
        return true;
    }

    /** Shows the ELBO as it is estimated, and keeps it for the diagnostic file. */
    private final class ElboTrace implements Consumer<Advi.Progress> {
        private final List<Advi.Progress> checks = new ArrayList<>();
        private final List<Double> seconds = new ArrayList<>();

        @Override
        public void accept(Advi.Progress check) {
            if (checks.isEmpty()) {
                call.out.println("Begin stochastic gradient ascent with eta " + Text.number(check.stepSize()) + ".");
                call.out.println("    iter             ELBO   gain per parameter");
            }
            call.out.println(Text.right(check.iteration(), 8)
                    + Text.right(check.elbo(), 17)
                    + (checks.isEmpty() ? "" : Text.right(check.change(), 21))
                    + (check.converged() ? "   ELBO CONVERGED" : ""));
            checks.add(check);
            seconds.add((System.nanoTime() - start) / 1e9);
        }

        Advi.Progress last() {
            return checks.get(checks.size() - 1);
        }

        void finish() {
            // CmdStanPy makes an error of this sentence, so it is kept for runs that CmdStan's laxer rule would fail
            // too.
            double gain = Math.abs(last().change()) * call.posterior.dimension();
            if (!last().converged() && !(gain < arguments.real("tol_rel_obj") * Math.abs(last().elbo()))) {
                call.out.println("The maximum number of iterations is reached! The algorithm may not have converged.");
            }
            String name = arguments.text("diagnostic_file");
            if (!name.isEmpty()) {
                try (StanCsvWriter csv = call.open(call.files.output(name, 0))) {
                    csv.comments(List.of("iter,time_in_seconds,ELBO"));
                    for (int i = 0; i < checks.size(); i++) {
                        csv.add(checks.get(i).iteration())
                                .add(seconds.get(i))
                                .add(checks.get(i).elbo())
                                .endRow();
                    }
                }
            }
        }
    }

    private ApproximateDraws draw(Approximation<?> method) {
        ApproximateDraws draws =
                method.withSeed(call.chainSeed(0)).withThreads(call.threads()).draw(call.posterior);
        call.reach(draws.centre());
        call.out.println(draws.report());
        draws.report().problems().forEach(problem -> call.out.println("Warning: " + problem));
        return draws;
    }

    private Path output() {
        return call.files.output(arguments.text("output.file"), 0);
    }

    private StanCsvWriter open(Path file, ApproximateDraws draws, List<String> leading) {
        StanCsvWriter csv = call.open(file);
        csv.comments(ApproximationComments.write(draws.report()));
        csv.header(columns.after(leading));
        return csv;
    }
}
