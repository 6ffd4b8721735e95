package org.kemiri.sbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kemiri.sbc.ModelAssertions.assertDataContract;
import static org.kemiri.sbc.ModelAssertions.assertMatchesGolden;
import static org.kemiri.sbc.ModelAssertions.assertRecovers;
import static org.kemiri.sbc.ModelAssertions.assertRuns;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.sampler.Sampler;
import org.kemiri.sampler.Sampling;
import org.kemiri.sbc.Ladder.Rung;
import org.kemiri.sbc.Ladder.Status;
import org.kemiri.sbc.Ladder.Step;

/** A right model fails recovery, and calibration, each for at most 1 seed in 100. */
class LadderTest {
    private static final Line LINE = new Line();
    private static final Program PROGRAM = LINE.compile();
    private static final Sbc SBC = Sbc.of(PROGRAM, LINE.design()).withSimulations(200);

    private static Step last(Ladder ladder) {
        List<Step> steps = ladder.run();
        return steps.get(steps.size() - 1);
    }

    private static void assertFailsAt(Rung rung, Sbc sbc, String text) {
        Step step = last(Ladder.of(sbc));
        assertThat(step.rung()).as("%s", step).isEqualTo(rung);
        assertThat(step.status()).isEqualTo(Status.FAILED);
        assertThat(step.toString()).contains(text);
    }

    @Test
    void aRightModelClimbsEveryRung() {
        assertThat(Ladder.of(SBC).run()).hasSize(5).allMatch(step -> step.status() == Status.PASSED);
    }

    @Test
    void anInterruptedClimbDoesNotCallTheModelCalibrated() {
        Thread caller = Thread.currentThread();
        Step step = last(Ladder.of(SBC.withSimulations(1_000_000).onSimulation(simulation -> {
            if (simulation.number() == 50) caller.interrupt();
        })));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(step.status()).isEqualTo(Status.UNRELIABLE);
        assertThat(step.summary()).startsWith("interrupted at").doesNotContain("calibrated");
    }

    @Test
    void theFirstRungNeedsNoData() {
        assertThat(Ladder.of(Sbc.of(PROGRAM, Values.empty())).upTo(Rung.LINT).run())
                .singleElement()
                .matches(Step::holds);
    }

    @Test
    void eachFaultStopsTheClimbAtTheCheapestRungThatSeesIt() {
        assertFailsAt(Rung.LINT, Sbc.of(PROGRAM, LINE.design().with(LINE.y, 1, 2)), "y");
        assertFailsAt(
                Rung.GENERATOR, SBC.withGenerator(rng -> LINE.generate(rng).with(LINE.y, 1, 2)), "y");
        assertFailsAt(
                Rung.GENERATOR, SBC.withGenerator(rng -> LINE.generate(rng).with(LINE.sigma, -1.0)), "forbids");
        Sbc noisier = SBC.withGenerator(rng -> LINE.generate(rng, 1, 1.3));
        assertFailsAt(Rung.GENERATOR, noisier, "the draws of y vary");

        // With no audit, the later rungs see such faults.
        assertFailsAt(
                Rung.RECOVERY,
                SBC.withGenerator(rng -> LINE.generate(rng).with(LINE.alpha, 50.0))
                        .generatorFilters(),
                "incompatible with the true alpha");
        assertFailsAt(Rung.SBC, noisier.generatorFilters(), "sigma");
    }

    @Test
    void aFitThatStaysUnhealthyFailsRecovery() {
        assertFailsAt(Rung.RECOVERY, SBC.withSampler(Sampler.fixed()), "unhealthy even after running longer");
    }

    @Test
    void aParameterThatTheDataCannotReachIsNamed() {
        Sbc flat = Sbc.of(PROGRAM, Values.empty().with(LINE.x, new double[10]));
        assertThat(last(Ladder.of(flat).upTo(Rung.RECOVERY)).toString()).contains("next to nothing, for beta.");
    }

    @Test
    void theQuickAssertionsPassARightModelAndFailBadData() {
        assertDataContract(LINE, LINE.observed());
        assertDataContract(SBC);
        assertRuns(LINE, LINE.observed());
        assertRecovers(
                LINE, LINE.design().with(LINE.alpha, 1.0).with(LINE.beta, -0.5).with(LINE.sigma, 0.3));
        Values tooFew = LINE.design().with(LINE.y, 1, 2);
        assertThatThrownBy(() -> assertDataContract(LINE, tooFew)).isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> assertRuns(LINE, tooFew)).isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> assertRecovers(NormalMean.with(NormalMean.off(30, 1))))
                .hasMessageContaining("incompatible");
    }

    @Test
    void aGoldenSummaryAllowsAnotherSeedButNotOtherData(@TempDir Path folder) {
        Path golden = folder.resolve("new/line.tsv");
        Sampling sampling = Sampling.defaults();
        assertThatThrownBy(() -> assertMatchesGolden(sampling.run(PROGRAM.bind(LINE.observed())), golden))
                .hasMessageContaining("was written");
        assertMatchesGolden(sampling.withSeed(2).run(PROGRAM.bind(LINE.observed())), golden);
        double[] nudged = LINE.observed().get(LINE.y);
        nudged[0] += 0.3;
        assertThatThrownBy(() -> assertMatchesGolden(
                        sampling.run(PROGRAM.bind(LINE.design().with(LINE.y, nudged))), golden))
                .hasMessageContaining("the mean of beta was");
    }
}
