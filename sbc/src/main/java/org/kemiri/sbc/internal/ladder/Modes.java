package org.kemiri.sbc.internal.ladder;

import java.util.List;
import org.kemiri.Target;
import org.kemiri.sampler.Init;
import org.kemiri.sampler.Lbfgs;
import org.kemiri.sampler.ModeSearch;
import org.kemiri.sampler.Optimum;
import org.kemiri.sbc.Ladder.Rung;
import org.kemiri.sbc.Ladder.Status;
import org.kemiri.sbc.Ladder.Step;

/** The optimiser's rung. Several modes, a kink or an unbounded density are explained, since a right model may have them. */
final class Modes {
    private static final int STARTS = 4;
    private static final int MOST_ITERATIONS = 10_000;

    private Modes() {}

    static Step check(Target target, long seed) {
        ModeSearch search =
                Lbfgs.defaults().withMaxIterations(MOST_ITERATIONS).search(target, Init.random(), STARTS, seed);
        if (search.outcome() != ModeSearch.Outcome.NOT_CONVERGED) {
            return new Step(Rung.MODE, Status.PASSED, search.toString(), List.of());
        }
        if (search.ends().stream().allMatch(end -> end.termination() == Optimum.Termination.ITERATION_LIMIT)) {
            String advice =
                    "Look for a parameter with no prior that the data cannot identify, or for wildly different scales.";
            return new Step(Rung.MODE, Status.FAILED, search.toString(), List.of(advice));
        }
        String reason =
                "The density stayed finite. A kink or an edge at the mode stops the optimiser, but not the sampler.";
        return new Step(Rung.MODE, Status.PASSED, search.toString(), List.of(reason));
    }
}
