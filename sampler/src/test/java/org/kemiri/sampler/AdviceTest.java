package org.kemiri.sampler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.kemiri.Target;
import org.kemiri.sampler.Problem.Kind;

/** A summary names a cause only where the draws show it. */
class AdviceTest {
    private static final int DRAWS = 500;

    private final SplittableRandom rng = new SplittableRandom(1);
    private final Summary.Builder builder = Summary.builder(4, DRAWS);

    @Test
    void copiesOfOneChainAreASeriousProblem() {
        double[] noise = noise();
        Summary summary = builder.add("a", true, column(i -> noise[i % DRAWS])).build();
        assertThat(summary.isReliable()).isFalse();
        assertThat(summary.problems().get(0).kind()).isEqualTo(Kind.IDENTICAL_CHAINS);
        assertThat(summary.toString()).contains("chain 4 repeats chain 1");
    }

    @Test
    void oneCopyIsFoundThoughItsGeneratedQuantitiesDiffer() {
        double[] noise = noise();
        builder.add("a", false, column(i -> noise[i < 3 * DRAWS ? i : i - 2 * DRAWS]))
                .add("y", false, noise());
        assertThat(builder.build().problems()).singleElement().asString().contains(": chain 4 repeats chain 2.");
    }

    @Test
    void copiesOfDiscreteDrawsAreFound() {
        double[] noise = noise();
        builder.add("heads", false, column(i -> noise[i % (2 * DRAWS)] > 0 ? 1 : 0));
        assertThat(builder.build().problems()).extracting(Problem::kind).contains(Kind.IDENTICAL_CHAINS);
    }

    @Test
    void aRareEventThatCoincidesIsNoCopy() {
        builder.add("a", true, noise()).add("rare", false, column(i -> i == 7 || i == DRAWS + 7 ? 1 : 0));
        assertThat(builder.build().problems()).extracting(Problem::kind).doesNotContain(Kind.IDENTICAL_CHAINS);
    }

    @Test
    void aCentredHierarchyIsToldToNonCentre() {
        double[] tau = column(i -> Math.exp(rng.nextGaussian()));
        divergeWhere(column(i -> tau[i] < 0.1 ? 1 : 0)).add("tau", true, tau);
        addGroups("theta", true, i -> tau[i] * rng.nextGaussian());
        assertThat(builder.build().toString()).contains("if tau sets their scale, write theta in non-centred form");
    }

    @Test
    void aHierarchyThatIsNotCentredIsNot() {
        double[] tau = column(i -> Math.exp(rng.nextGaussian()));
        divergeWhere(column(i -> tau[i] < 0.1 ? 1 : 0)).add("tau", true, tau);
        addGroups("z", true, i -> rng.nextGaussian());
        addGroups("theta", false, i -> tau[i] * rng.nextGaussian());
        assertThat(builder.build().toString()).contains("tau is low").doesNotContain("centred");
    }

    @Test
    void norIsOneWhoseDataPinItsStandardisedEffects() {
        double[] tau = column(i -> Math.exp(rng.nextGaussian()));
        divergeWhere(column(i -> tau[i] > 10 ? 1 : 0)).add("tau", true, tau);
        addGroups("z", true, i -> rng.nextGaussian() / tau[i]);
        assertThat(builder.build().toString()).contains("tau is high").doesNotContain("centred");
    }

    @Test
    void norIsAnUndefinedGradient() {
        Target cut = Target.of(3, () -> (q, gradient) -> {
            double logDensity = Targets.standardNormal(3).newDensity().evaluate(q, gradient);
            gradient[0] = q[0] < 0 ? Double.NaN : gradient[0];
            return logDensity;
        });
        assertThat(Sampling.defaults().run(cut).summary().toString())
                .contains("diverged", "missing bound")
                .doesNotContain("centred");
    }

    @Test
    void aFrozenChainIsNamedAndExplainsTheRest() {
        IntToDoubleFunction frozen = i -> i / DRAWS == 1 ? 1 : 0;
        divergeWhere(column(frozen));
        builder.add("tau", true, column(i -> i / DRAWS == 1 ? -9 + 1e-12 * rng.nextDouble() : rng.nextGaussian()));
        addGroups("theta", true, i -> i / DRAWS == 1 ? 3 : rng.nextGaussian());
        builder.add("y", false, noise());
        List<Problem> problems = builder.build().problems();
        assertThat(problems.get(0).description()).isEqualTo("Chain 2 stood still.");
        assertThat(problems.subList(1, problems.size()))
                .isNotEmpty()
                .allMatch(problem -> problem.advice().equals("Get every chain moving first."));
    }

    private Summary.Builder divergeWhere(double[] divergent) {
        return builder.withHealth(List.of(ChainHealth.of(divergent, column(i -> 2), 10, noise())), divergent);
    }

    private void addGroups(String name, boolean parameter, IntToDoubleFunction value) {
        IntStream.rangeClosed(1, 8).forEach(j -> builder.add(name + "[" + j + "]", parameter, column(value)));
    }

    private double[] noise() {
        return column(i -> rng.nextGaussian());
    }

    private static double[] column(IntToDoubleFunction value) {
        return IntStream.range(0, 4 * DRAWS).mapToDouble(value).toArray();
    }
}
