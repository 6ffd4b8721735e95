package org.kemiri.cli.cmdstan;

import java.io.PrintWriter;
import java.util.List;
import org.kemiri.io.draws.SavedFit;
import org.kemiri.io.internal.Version;
import org.kemiri.sampler.Problem;
import org.kemiri.sampler.Summary;

/** Stands in for CmdStan's diagnose tool: Kemiri's findings, with the phrases that scripts look for. */
final class Diagnose {
    /** @param fromSampler whether it needs the sampler's own columns */
    private record Check(String passed, boolean fromSampler, List<Problem.Kind> kinds) {}

    private static final List<Check> CHECKS = List.of(
            new Check("Treedepth satisfactory for all transitions.", true, List.of(Problem.Kind.TREE_DEPTH)),
            new Check("No divergent transitions found.", true, List.of(Problem.Kind.DIVERGENCES)),
            new Check("E-BFMI satisfactory.", true, List.of(Problem.Kind.LOW_E_BFMI)),
            new Check(
                    "Rank-normalized split effective sample size satisfactory for all parameters.",
                    false,
                    List.of(
                            Problem.Kind.LOW_ESS,
                            Problem.Kind.TOO_FEW_DRAWS,
                            Problem.Kind.STUCK,
                            Problem.Kind.IDENTICAL_CHAINS)),
            new Check(
                    "Rank-normalized split R-hat values satisfactory for all parameters.",
                    false,
                    List.of(
                            Problem.Kind.CHAINS_DISAGREE,
                            Problem.Kind.TOO_FEW_DRAWS,
                            Problem.Kind.STUCK,
                            Problem.Kind.IDENTICAL_CHAINS)));

    private Diagnose() {}

    static void run(List<String> files, Caller caller) {
        PrintWriter out = caller.out();
        Summary summary =
                SavedFit.open(files.stream().map(caller::path).toList()).summary();
        out.println("Checked by Kemiri " + Version.current() + ".\n");
        summary.problems().forEach(problem -> out.println(problem + "\n"));
        for (Check check : CHECKS) {
            boolean ran = check.fromSampler()
                    ? !summary.health().isEmpty()
                    : summary.approximation().isEmpty();
            if (ran
                    && summary.problems().stream()
                            .noneMatch(problem -> check.kinds().contains(problem.kind()))) {
                out.println(check.passed() + "\n");
            }
        }
        out.println(
                summary.problems().isEmpty() ? "Processing complete, no problems detected." : "Processing complete.");
    }
}
