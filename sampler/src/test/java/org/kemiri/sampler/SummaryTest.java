package org.kemiri.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.kemiri.sampler.Problem.Kind;

class SummaryTest {
    private final SplittableRandom rng = new SplittableRandom(7);
    private final Summary.Builder builder = Summary.builder(4, 500);

    @Test
    void goodDrawsAndStructuralConstantsRaiseNoAlarm() {
        Summary summary = builder.add("a", true, column(i -> 1000 + 0.01 * rng.nextGaussian()))
                .add("corr[1,1]", true, column(i -> 1 - i % 2 * 1e-16))
                .add("size", false, column(i -> 12))
                .build();
        assertThat(summary.problems()).isEmpty();
        assertThat(summary.toString()).startsWith("No problems detected.").contains("1000.01", "constant");
    }

    @Test
    void aConstantHasNoSpread() {
        Summary.Row row = builder.add("copy", false, column(i -> -1.29)).build().row("copy");
        assertThat(row.mean()).isEqualTo(-1.29);
        assertThat(row.sd()).isZero();
    }

    @Test
    void aParameterThatNeverMovesIsStuck() {
        assertOnly(
                builder.add("a", true, column(i -> 0.3)).add("b", true, noise()).build(), Kind.STUCK, "a never moved.");
    }

    @Test
    void aChainOnItsOwnShowsInRhat() {
        Summary summary = builder.add("fine", true, noise())
                .add("mu", true, column(i -> rng.nextGaussian() + (i < 500 ? 3 : 0)))
                .build();
        assertThat(summary.isReliable()).isFalse();
        assertThat(summary.problems()).extracting(Problem::kind).containsExactly(Kind.CHAINS_DISAGREE, Kind.LOW_ESS);
        assertThat(summary.problems().get(0).quantities()).containsExactly("mu");
    }

    @Test
    void chainsThatEachStandStillPrintATidyRhat() {
        assertThat(builder.add("a", true, column(i -> 0.1 * (i / 500))).build().toString())
                .contains("a (>1000)");
    }

    @Test
    void divergencesAreTracedToWhereTheyCluster() {
        double[] tau = noise();
        double[] divergent = column(i -> tau[i] < -2.3 ? 1 : 0);
        builder.withHealth(List.of(ChainHealth.of(divergent, new double[2000], 10, noise())), divergent);
        assertOnly(
                builder.add("mu", true, noise()).add("tau", true, tau).build(),
                Kind.DIVERGENCES,
                "They cluster where tau is low.");
    }

    @Test
    void sluggishEnergyIsSeriousButDepthIsNot() {
        double[] none = new double[2000];
        ChainHealth deep = ChainHealth.of(none, column(i -> i < 3 ? 10 : 9), 10, noise());
        assertThat(deep.eBfmi()).isCloseTo(2, within(0.2));
        Summary summary =
                builder.withHealth(List.of(deep), none).add("a", true, noise()).build();
        assertOnly(summary, Kind.TREE_DEPTH, "3 of 2000 iterations reached");
        assertThat(summary.isReliable()).isTrue();

        ChainHealth sluggish = ChainHealth.of(none, none, 10, column(i -> Math.sin(0.2 * i)));
        assertOnly(builder.withHealth(List.of(sluggish), none).build(), Kind.LOW_E_BFMI, "chain 1 (0.04)");
    }

    @Test
    void undefinedDrawsAreNamed() {
        assertOnly(
                builder.add("y", false, column(i -> i == 9 ? Double.NaN : i)).build(),
                Kind.NOT_FINITE,
                "draws of y are NaN");
        assertOnly(Summary.builder(2, 0).add("a", true, new double[0]).build(), Kind.TOO_FEW_DRAWS, "With 0 draws");
    }

    @Test
    void aLongVectorIsCutShortExceptWhereItIsInTrouble() {
        for (int k = 1; k <= 30; k++) {
            builder.add("v[" + k + "]", true, k == 25 ? column(i -> i) : noise());
        }
        assertThat(builder.build().format(2))
                .contains("\nv[2] ", "\nv[25] ", "27 more elements")
                .doesNotContain("v[3]");
    }

    @Test
    void aFunnelIsNotTrustedUnderStansSampler() {
        assertThatThrownBy(() -> Sampling.defaults()
                        .withSampler(Nuts.stan())
                        .run(Targets.funnel(10))
                        .requireReliable())
                .isInstanceOf(UnreliableFitException.class)
                .hasMessageContaining("q[1]");
    }

    private static void assertOnly(Summary summary, Kind kind, String words) {
        assertThat(summary.problems()).extracting(Problem::kind).containsExactly(kind);
        assertThat(summary.toString()).contains(words);
    }

    private double[] noise() {
        return column(i -> rng.nextGaussian());
    }

    private static double[] column(IntToDoubleFunction value) {
        return IntStream.range(0, 2000).mapToDouble(value).toArray();
    }
}
