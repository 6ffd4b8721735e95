package org.kemiri.sbc;

import java.util.List;
import java.util.Optional;
import org.kemiri.Values;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Sampling;

/**
 * One simulation again, in full.
 *
 * @param data all of the model's data, simulated or not
 * @param ranked the draws that the run ranked the truth among; empty if its fit failed
 * @param sampling the settings of {@code fit}
 * @param fit four chains on the same data; empty with a {@link Backend}, or if no chain can start
 */
public record Replay(
        RunInfo info,
        Simulation simulation,
        Values data,
        Values truth,
        List<Values> ranked,
        Sampling sampling,
        Optional<Fit> fit) {
    public Replay {
        ranked = List.copyOf(ranked);
    }

    /** The true values and their ranks, then the full fit's summary. */
    @Override
    public String toString() {
        return Implementation.ENGINE.replayText(this);
    }
}
