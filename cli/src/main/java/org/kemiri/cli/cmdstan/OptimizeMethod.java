package org.kemiri.cli.cmdstan;

import java.io.PrintWriter;
import java.util.List;
import org.kemiri.Posterior;
import org.kemiri.io.internal.csv.CsvColumns;
import org.kemiri.io.internal.csv.StanCsvWriter;
import org.kemiri.sampler.Lbfgs;
import org.kemiri.sampler.Optimum;
import org.kemiri.sampler.Optimum.Termination;

/** {@code method=optimize}. L-BFGS serves for all three of CmdStan's algorithms. */
final class OptimizeMethod {
    /** With this many steps remembered, L-BFGS is BFGS on most problems. */
    private static final int LONG_HISTORY = 200;

    private final MethodStart call;
    private final CmdStanArguments arguments;

    OptimizeMethod(MethodStart call) {
        this.call = call;
        arguments = call.arguments;
    }

    boolean run(PrintWriter err) {
        Posterior target = arguments.flag("jacobian") ? call.posterior : call.posterior.withoutJacobian();
        CsvColumns columns = call.columns(role -> true);
        try (StanCsvWriter csv = call.openOutput(0)) {
            csv.header(columns.after(List.of("lp__", "converged__")));
            Optimum end = optimiser().maximize(target, call.init(0), call.chainSeed(0), state -> {
                show(state);
                if (state.termination() != Termination.RUNNING || arguments.flag("save_iterations")) {
                    double[] row = state.row(target, call.chainSeed(0));
                    csv.add(state.logDensity())
                            .add(state.termination().code())
                            .add(row, columns)
                            .endRow();
                }
            });
            call.reach(end.position());
            boolean failed = end.termination() == Termination.LINE_SEARCH_FAILED;
            String outcome = "Optimization terminated " + (failed ? "with error: " : "normally: ");
            (failed ? err : call.out).println(outcome + "\n  " + reason(end.termination()));
            csv.comments(List.of(outcome + reason(end.termination())));
            if (end.unbounded()) {
                call.out.println("Warning: the density seems to rise without limit, so this point is not a mode.");
            }
            return !failed;
        }
    }

    private Lbfgs optimiser() {
        String algorithm = arguments.text("algorithm");
        Lbfgs lbfgs =
                Lbfgs.defaults().withMaxIterations(arguments.count("iter")).withHistory(LONG_HISTORY);
        if (algorithm.equals("lbfgs")) {
            lbfgs = lbfgs.withHistory(arguments.count("history_size"));
        } else {
            call.out.println(
                    "Kemiri runs algorithm=" + algorithm + " as L-BFGS with a history of " + LONG_HISTORY + " steps.");
        }
        return algorithm.equals("newton") ? lbfgs : withTolerances(lbfgs, arguments);
    }

    static Lbfgs withTolerances(Lbfgs lbfgs, CmdStanArguments arguments) {
        return lbfgs.withFirstStep(arguments.real("init_alpha"))
                .withTolerances(new Lbfgs.Tolerances(
                        arguments.real("tol_obj"),
                        arguments.real("tol_rel_obj"),
                        arguments.real("tol_grad"),
                        arguments.real("tol_rel_grad"),
                        arguments.real("tol_param")));
    }

    private void show(Optimum state) {
        int refresh = arguments.count("refresh");
        if (state.iterations() == 0) {
            call.out.println("Initial log joint probability = " + Text.number(state.logDensity()));
        } else if (refresh > 0 && (state.iterations() % refresh == 0 || state.termination() != Termination.RUNNING)) {
            call.out.println("    Iter      log prob        ||dx||      ||grad||       alpha  # evals");
            call.out.println(Text.right(state.iterations(), 8)
                    + Text.right(state.logDensity(), 14)
                    + Text.right(state.stepNorm(), 14)
                    + Text.right(state.gradientNorm(), 14)
                    + Text.right(state.stepLength(), 12)
                    + Text.right(state.gradients(), 9));
        }
    }

    /** Scripts look for the words before the colon. */
    private static String reason(Termination termination) {
        String kind = switch (termination) {
            case LINE_SEARCH_FAILED -> "Line search failed";
            case ITERATION_LIMIT -> "Maximum number of iterations hit";
            default -> "Convergence detected";
        };
        return kind + ": " + termination.reason();
    }
}
