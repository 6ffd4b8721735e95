package org.kemiri.sbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ConfidenceTest {
    private final Confidence twoBits = Confidence.of(4, 2);

    @Test
    void eachDistinctCaseHalvesTheFunctionsLeft() {
        assertThat(IntStream.rangeClosed(0, 4)
                        .mapToDouble(k -> twoBits.withPassed(k).probability()))
                .containsExactly(0.0625, 0.125, 0.25, 0.5, 1.0);
    }

    @Test
    void aFailureGivesZeroAndARepeatAddsNothing() {
        assertThat(twoBits.withPassed(3).withFailure().probability()).isZero();
        var inputs = List.of(new int[] {0, 1}, new int[] {0, 1}, new int[] {1, 1});
        assertThat(twoBits.withPassing(inputs).probability()).isEqualTo(0.25);
    }

    @Test
    void aPriorIsUpdatedByTheWrongFunctionsThatSurvive() {
        // Of the 15 wrong functions, 3 pass two given cases.
        assertThat(twoBits.withPrior(0.5).withPassed(2).probability()).isCloseTo(1 / (1 + 3 / 15.0), within(1e-15));
        assertThat(twoBits.withPrior(1 / 16.0).withPassed(1).probability()).isCloseTo(0.125, within(1e-15));
        assertThat(twoBits.withPrior(0.01).withPassed(4).probability()).isEqualTo(1);
    }

    @Test
    void hugeDomainsKeepTheirDigits() {
        BigInteger longs = BigInteger.TWO.pow(64);
        Confidence hash = Confidence.of(longs, BigInteger.TWO).withPassed(3);
        assertThat(hash.logProbability()).isCloseTo(-0x1p64 * Math.log(2), within(1e4));
        assertThat(hash.withPrior(0.5).probability()).isCloseTo(8 / 9.0, within(1e-15));
        assertThat(hash.casesFor(0.25)).isEqualTo(longs.subtract(BigInteger.TWO));
        BigInteger texts = BigInteger.TWO.pow(8192);
        assertThat(Confidence.of(texts, texts).withPrior(0.5).casesFor(0.99)).isOne();
    }

    @Test
    void aRareBugNeedsManyRandomCases() {
        Confidence rare = Confidence.ofBugShare(0.01);
        assertThat(rare.withPassed(100).probability()).isCloseTo(1 / (1 + Math.pow(0.99, 100)), within(1e-14));
        assertThat(rare.casesFor(0.99)).isEqualTo(458);
    }

    @Test
    void impossibleRequestsAreRefused() {
        assertThatThrownBy(() -> twoBits.withPassed(5)).hasMessageContaining("5 distinct cases cannot come from 4");
        assertThatThrownBy(() -> twoBits.withPrior(Double.NaN)).hasMessageContaining("NaN");
        assertThatThrownBy(() -> Confidence.ofBugShare(0.1).casesFor(1)).hasMessageContaining("never give certainty");
    }

    @Test
    void theClassToTestIsWhereOneMoreCaseGainsMost() {
        InputClasses classes = Confidence.ofClass("common", 9, 8).withClass("rare", 1, 2);
        assertThat(classes.probability()).isCloseTo(1 - 0.9 / 10 - 0.1 / 4, within(1e-15));
        // The gains are 0.9 / 110 and 0.1 / 20, and then 0.9 / 182 for the common class.
        assertThat(classes.classToTest()).isEqualTo("common");
        assertThat(Confidence.ofClass("common", 9, 11).withClass("rare", 1, 2).classToTest())
                .isEqualTo("rare");
        assertThatThrownBy(() -> classes.withClass("rare", 1, 0)).hasMessageContaining("two classes are named rare");
        assertThatThrownBy(() -> classes.withClass("none", 0, 0)).hasMessageContaining("must be a positive number");
    }
}
