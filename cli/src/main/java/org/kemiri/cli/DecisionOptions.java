package org.kemiri.cli;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.sbc.study.Decision;
import picocli.CommandLine.Option;

/** The decision that a study is about. */
final class DecisionOptions {
    @Option(
            names = "--decide",
            paramLabel = "CLAIM",
            description = "As in 'mu > 0', 'b[2] - b[1] < 0.5', '-1 < mu < 1' or 'mu != 0'.")
    @Nullable
    String claim;

    @Option(
            names = "--probability",
            paramLabel = "P",
            description = "The posterior probability that the claim needs (default: 0.95).")
    @Nullable
    Double probability;

    Optional<Decision> decision() {
        if (claim == null && probability != null) throw new KemiriException("--probability needs --decide");
        return Optional.ofNullable(claim)
                .map(Decision::parse)
                .map(decision -> probability == null ? decision : decision.withProbability(probability));
    }
}
