package org.kemiri.io.verdicts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.kemiri.Values;
import org.kemiri.sbc.Cause;
import org.kemiri.sbc.Sbc;
import org.kemiri.sbc.SbcReport;
import org.kemiri.sbc.Verdict;
import org.kemiri.stan.Stan;

/** Short runs with a fixed seed. Each run of a right model fails for at most 1 seed in 100. */
final class Runs {
    private static final int SIMULATIONS = 300;

    private Runs() {}

    static Sbc of(String model) {
        return of(model, Values.empty());
    }

    static Sbc of(String model, Values design) {
        return Sbc.of(Stan.parse(model), design).withSimulations(SIMULATIONS);
    }

    /** @param generator the body of a block of generated quantities */
    static Sbc of(String model, String generator) {
        return from(of(model), generator);
    }

    static Sbc from(Sbc sbc, String generator) {
        return sbc.withGenerator(Stan.parse("generated quantities {" + generator + "}"));
    }

    static List<Values> datasets(Function<RandomGenerator, Values> generator) {
        RandomGenerator rng = new SplittableRandom(1);
        return Stream.generate(() -> generator.apply(rng)).limit(SIMULATIONS).toList();
    }

    static SbcReport assertVerdict(Sbc sbc, Verdict verdict, Cause cause, String... texts) {
        SbcReport report = sbc.run();
        assertThat(report.verdict()).as("%s", report).isEqualTo(verdict);
        assertThat(report.cause()).as("%s", report).isEqualTo(cause);
        for (String text : texts) assertThat(report.toString()).contains(text);
        return report;
    }

    static SbcReport assertRight(Sbc sbc, String... texts) {
        return assertVerdict(sbc, Verdict.CALIBRATED, Cause.NONE, texts);
    }

    static SbcReport assertMismatch(Sbc sbc, String... texts) {
        return assertVerdict(sbc, Verdict.MISCALIBRATED, Cause.MISMATCH, texts);
    }
}
