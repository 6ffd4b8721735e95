package org.kemiri.sbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kemiri.sbc.NormalMean.draw;
import static org.kemiri.sbc.NormalMean.exact;
import static org.kemiri.sbc.NormalMean.off;
import static org.kemiri.sbc.NormalMean.sticky;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.KemiriException;
import org.kemiri.NdArray;

/** The harness against samplers whose faults are known. Each run of a right one fails for 1 seed in 100. */
class BackendTest {
    @Test
    void anExactSamplerIsCalibratedWithinStatedLimits() {
        SbcReport report = NormalMean.with(exact())
                .withSimulations(1000)
                .withTolerance(0.05)
                .run();
        assertThat(report.verdict()).isEqualTo(Verdict.CALIBRATED);
        assertThat(report.certainty().largestBias()).isBetween(0.08, 0.2);
        assertThat(report.certainty().simulationsNeeded()).isPositive();
        assertThat(report.certainty().probability()).isGreaterThan(0.5);
        assertThat(report.toString()).contains("all fits healthy", "log_likelihood is not ranked");
    }

    @ParameterizedTest
    @CsvSource({"0.4, 1, OVERESTIMATES", "-0.4, 1, UNDERESTIMATES", "0, 0.6, TOO_NARROW", "0, 1.6, TOO_WIDE"})
    void plantedErrorsAreFlaggedAndBlamedOnAMismatch(double bias, double width, Shape shape) {
        SbcReport report = NormalMean.with(off(bias, width)).run();
        assertThat(report.verdict()).isEqualTo(Verdict.MISCALIBRATED);
        assertThat(report.quantity("mu").shape()).isEqualTo(shape);
        assertThat(report.cause()).isEqualTo(Cause.MISMATCH);
    }

    @Test
    void aSlowChainIsLengthenedUntilItsRanksAreUniform() {
        List<Simulation> simulations = new ArrayList<>();
        Sbc sbc = NormalMean.with(sticky(0.95));
        assertThat(sbc.onSimulation(simulations::add).run().verdict()).isEqualTo(Verdict.CALIBRATED);
        assertThat(simulations).allMatch(simulation -> simulation.health().thin() >= 8);

        SbcReport unthinned = sbc.withThin(1).run();
        assertThat(unthinned.verdict()).isEqualTo(Verdict.MISCALIBRATED);
        assertThat(unthinned.fits().poorlyMixed()).isGreaterThan(380);
    }

    @Test
    void badRanksInUnhealthyFitsPointAtTheSampler() {
        Backend sometimesStuck =
                (data, rng) -> (NormalMean.posteriorMean(data) > 0.7 ? sticky(0.9999) : exact()).sample(data, rng);
        assertThat(NormalMean.with(sometimesStuck).withThin(4).run().cause()).isEqualTo(Cause.SAMPLER);
    }

    @Test
    void chainsThatDisagreeMixPoorly() {
        Backend twoModes = (data, rng) -> off(rng.nextBoolean() ? 5 : -5, 1).sample(data, rng);
        SbcReport report = NormalMean.with(twoModes)
                .withChains(8)
                .withThin(4)
                .withSimulations(30)
                .run();
        assertThat(report.fits().poorlyMixed()).isGreaterThan(25);
    }

    @Test
    void aFixedListOfIndependentDrawsIsEnough() {
        Backend list = (data, rng) -> {
            var draws = exact().sample(data, rng);
            return Stream.generate(draws::next).limit(99).toList().iterator();
        };
        assertThat(NormalMean.with(list).run().verdict()).isEqualTo(Verdict.CALIBRATED);
        assertThat(NormalMean.with(list).withDraws(100).withSimulations(3).run().toString())
                .contains("unreliable", "fewer than the 100 draws");
    }

    @Test
    void failedFitsAreCountedAndMakeTheRunUnreliable() {
        Backend fragile = (data, rng) -> {
            if (rng.nextInt(5) == 0) throw new ArithmeticException("singular");
            return exact().sample(data, rng);
        };
        SbcReport report = NormalMean.with(fragile).run();
        assertThat(report.verdict()).isEqualTo(Verdict.UNRELIABLE);
        assertThat(report.quantity("mu").ranked() + report.fits().failed()).isEqualTo(400);
        assertThat(report.toString()).contains("ArithmeticException: singular");
    }

    @Test
    void onlyAQuantityOfTheDataExposesThePriorPosingAsAPosterior() {
        Sbc sbc = NormalMean.with((data, rng) ->
                        Stream.generate(() -> draw(rng.nextGaussian())).iterator())
                .withQuantity(
                        "miss", d -> Math.abs(d.get("y").get(0) - d.get("mu").get(0)));
        assertThat(sbc.run().flagged()).extracting(QuantityReport::name).containsExactly("miss");
    }

    @Test
    void discreteQuantitiesHaveUniformRanksAndConstantsAreLeftOut() {
        SbcReport report = NormalMean.with(exact())
                .withQuantity("positive", d -> d.get("mu").get(0) > 0 ? 1 : 0)
                .withQuantity(
                        "one",
                        d -> Math.exp(d.get("mu").get(0))
                                * Math.exp(-d.get("mu").get(0)))
                .run();
        assertThat(report.verdict()).isEqualTo(Verdict.CALIBRATED);
        assertThat(report.quantities())
                .extracting(QuantityReport::name)
                .containsExactlyInAnyOrder("mu", "prior_distance(mu)", "positive");
        assertThat(report.toString()).contains("Ties may hide larger errors in positive.");
    }

    @Test
    void rejectingByTheDataKeepsRanksUniformAndHidesTheTruth() {
        SbcReport report = NormalMean.with(exact())
                .rejectingIf(
                        data -> data.find("mu").isPresent() || data.get("y").get(0) < 0)
                .run();
        assertThat(report.verdict()).isEqualTo(Verdict.CALIBRATED);
        assertThat(report.fits().rejections()).isBetween(280L, 520L);
        assertThat(report.quantity("mu").meanTruth()).isGreaterThan(0.3);
        assertThatThrownBy(NormalMean.with(exact()).rejectingIf(data -> true)::run)
                .hasMessageContaining("10000 data sets in a row");
    }

    @Test
    void aSimulationDependsOnlyOnTheSeedAndItsNumber() {
        Sbc sbc = NormalMean.with(sticky(0.7)).withSimulations(60);
        List<Simulation> alone = sbc.withThreads(1).run().sample();
        assertThat(sbc.withThreads(4).withSimulations(300).run().sample().subList(0, 60))
                .isEqualTo(alone);
        assertThat(sbc.replay(37).simulation()).isEqualTo(alone.get(36));
        assertThat(sbc.withSeed(2).run().sample()).doesNotContainAnyElementsOf(alone);
    }

    @Test
    void anEarlyStopFallsOnTheSameSimulationWhateverTheThreads() {
        Sbc sbc = NormalMean.with(off(0.8, 1)).stoppingEarly();
        SbcReport report = sbc.withThreads(1).run();
        assertThat(report.ending()).isEqualTo(SbcReport.Ending.STOPPED_EARLY);
        assertThat(report.verdict()).isEqualTo(Verdict.MISCALIBRATED);
        assertThat(report.simulations()).isLessThan(100);
        assertThat(sbc.withThreads(4).run()).isEqualTo(report);
        assertThat(NormalMean.with(exact()).stoppingEarly().run().simulations()).isEqualTo(400);
    }

    @Test
    void aQuickLookListsExtremeRanks() {
        SbcReport report = NormalMean.with(off(4, 1)).quickLook().run();
        assertThat(report.simulations()).isEqualTo(20);
        assertThat(report.extremes()).hasSizeGreaterThan(12);
        assertThat(report.toString()).contains("is below every draw");
    }

    @Test
    void anInterruptLeavesAPartialReport() {
        Thread caller = Thread.currentThread();
        SbcReport report = NormalMean.with(exact())
                .withSimulations(1_000_000)
                .onSimulation(simulation -> {
                    if (simulation.number() == 10) caller.interrupt();
                })
                .run();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(report.ending()).isEqualTo(SbcReport.Ending.INTERRUPTED);
        assertThat(report.headline()).contains("PARTIAL");
    }

    @Test
    void aGeneratorThatThrowsEndsTheRunAsTheUsersMistake() {
        AtomicInteger calls = new AtomicInteger();
        Generator generator = (design, rng) -> {
            if (calls.incrementAndGet() > 50) throw new IllegalStateException("out of ideas");
            return NormalMean.generate(design, rng);
        };
        assertThatThrownBy(Sbc.of(exact(), generator, "y")::run)
                .isInstanceOf(KemiriException.class)
                .hasMessageContaining("the generator threw in simulation")
                .hasMessageContaining("out of ideas");
    }

    @Test
    void namesThatDoNotMatchAreExplained() {
        Generator noTruth = (design, rng) -> NormalMean.generate(design, rng).without("mu");
        assertThatThrownBy(Sbc.of(exact(), noTruth, "y")::run)
                .hasMessageContaining("the parameter mu has no simulated value");
        assertThatThrownBy(Sbc.of(exact(), NormalMean::generate, "z")::run).hasMessageContaining("cannot simulate z");
        assertThatThrownBy(NormalMean.with(exact()).excluding("nu")::run).hasMessageContaining("has no variable nu");
        Generator vector = (design, rng) -> NormalMean.generate(design, rng).with("mu", NdArray.of(new double[2]));
        assertThatThrownBy(Sbc.of(exact(), vector, "y")::run).hasMessageContaining("the true mu has sizes [2]");
    }
}
