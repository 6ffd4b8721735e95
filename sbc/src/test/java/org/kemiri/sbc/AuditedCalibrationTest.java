package org.kemiri.sbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.kemiri.Values;

/** What a run makes of its audit and its ranks together. Each run of a right model fails for 1 seed in 100. */
class AuditedCalibrationTest {
    private static final Line LINE = new Line();
    private static final Sbc SBC = Sbc.of(LINE, LINE.design()).withSimulations(200);

    @Test
    void aPriorThatTheDataSwampFailsByTheAuditAlone() {
        SbcReport report = SBC.withGenerator(rng -> LINE.generate(rng, 0.85, 1)).run();
        assertThat(report.flagged()).isEmpty();
        assertThat(report.verdict()).isEqualTo(Verdict.MISCALIBRATED);
        assertThat(report.simulations()).isEqualTo(200);
        assertThat(report.headline()).contains("differs from its generator at Line.java:");
        assertThat(report.toString()).contains("the draws of sigma", "barely affected", "--generator-filters");
    }

    @Test
    void badRanksOfAModelThatAgreesAreTheSamplersFault() {
        SbcReport report = SBC.withGenerator(rng -> LINE.generate(rng))
                .withSampler(SbcTest.OVERCONFIDENT)
                .run();
        assertThat(report.cause()).isEqualTo(Cause.SAMPLER);
        assertThat(report.toString()).contains("The audit found the model to agree with its generator");
    }

    @Test
    void aGeneratorThatFiltersMustSaySoButARejectionRuleNeedNot() {
        Predicate<Values> isLow = data -> data.get(LINE.y)[0] < 0;
        Sbc filtering = SBC.withGenerator((RandomGenerator rng) -> Stream.generate(() -> LINE.generate(rng))
                .filter(isLow.negate())
                .findFirst()
                .orElseThrow());
        assertThat(filtering.run().verdict()).isEqualTo(Verdict.MISCALIBRATED);
        assertThat(filtering.generatorFilters().run().verdict()).isEqualTo(Verdict.CALIBRATED);
        assertThatThrownBy(Audit.of(filtering.generatorFilters())::run).hasMessageContaining("rejectingIf");

        SbcReport rejecting =
                SBC.withGenerator(rng -> LINE.generate(rng)).rejectingIf(isLow).run();
        assertThat(rejecting.verdict()).isEqualTo(Verdict.CALIBRATED);
        assertThat(rejecting.info().audit().orElseThrow().vouchesForAll()).isTrue();
    }

    @Test
    void aCalibratedRunNamesTheNextStep() {
        var rng = new SplittableRandom(1);
        Sbc stored = SBC.withDatasets(
                Stream.generate(() -> LINE.generate(rng)).limit(200).toList());
        Sbc independent = SBC.withGenerator(own -> LINE.generate(own)).withSimulations(300);
        assertThat(SBC.run().toString()).contains("for its cost: an independent generator");
        assertThat(stored.run().toString()).contains("for its cost: more draws");
        assertThat(independent.run().toString()).contains("for its cost: more simulations");
        assertThat(independent.withTolerance(0.5).run().toString()).contains("for its cost: posterior SBC");
    }
}
