package org.kemiri.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.kemiri.Dim;
import org.kemiri.Index;
import org.kemiri.Ints;
import org.kemiri.Mat;
import org.kemiri.Model;
import org.kemiri.Real;
import org.kemiri.Values;
import org.kemiri.Vec;
import org.kemiri.sampler.Convergence;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Sampling;
import org.kemiri.sampler.Summary;

/**
 * Posteriors that have a closed form. A mean and a variance are each allowed 5 Monte Carlo errors, so the class raises a
 * false alarm for about one seed in 100,000.
 */
class ConjugateTest {
    static final class Conjugates extends Model {
        final Dim n = dim("N"), k = dim("K", 3), two = dim("D", 2);
        final Real mean = param("mean", normal(1, 2)), chance = param("chance", beta(2, 3));
        final Real variance = param("variance", inverseGamma(6, 2)),
                shifted = param("shifted", normal(1, 2).nonCentred());
        final Real positive = param("positive", halfNormal(2));
        final Vec shares = param("shares", k, dirichlet(2));
        final Mat correlation = param("correlation", k, k, lkj(2));
        final Vec sorted = param("sorted", two, exponential(1).ordered());
        final Vec a = observe("a", n, normal(mean, 1)),
                b = observe("b", n, normal(0, variance.sqrt())),
                c = observe("c", n, normal(shifted, 1));
        final Real zero = observe("zero", normal(positive, 2)), wins = observe("wins", binomial(10, chance));
        final Index kind = observe("kind", n, categorical(shares));
        final Ints counts;

        Conjugates(double priorRate) {
            counts = observe("counts", n, poisson(param("rate", gamma(3, priorRate))));
        }

        Fit fit() {
            Values data = Values.empty()
                    .with(a, 2, 3, 1, 4)
                    .with(b, 1, -1, 2, 0)
                    .with(c, 2, 3, 1, 4)
                    .with(zero, 0)
                    .with(wins, 7)
                    .with(kind, 0, 2, 2, 2)
                    .with(counts, 4, 0, 2, 3);
            return Sampling.defaults().withDraws(4000).run(compile().bind(data));
        }
    }

    private static final Fit FIT = new Conjugates(1).fit();

    static Stream<Arguments> closedForms() {
        return Stream.of(
                Arguments.of("mean", 10.25 / 4.25, 1 / 4.25),
                Arguments.of("shifted", 10.25 / 4.25, 1 / 4.25),
                Arguments.of("chance", 9 / 15.0, 9 * 6 / (15.0 * 15 * 16)),
                Arguments.of("variance", 5 / 7.0, 25 / (49.0 * 6)),
                Arguments.of("positive", 2 / Math.sqrt(Math.PI), 2 * (1 - 2 / Math.PI)),
                Arguments.of("rate", 12 / 5.0, 12 / 25.0),
                Arguments.of("shares[1]", 0.3, 0.3 * 0.7 / 11),
                Arguments.of("correlation[3,2]", 0, 1 / 6.0),
                Arguments.of("sorted[2]", 1.5, 1.25));
    }

    /** How many Monte Carlo errors lie between the mean of a function of the draws and its expected value. */
    private static double errors(Fit fit, String name, DoubleUnaryOperator function, double expected) {
        double[][] chains = Stream.of(fit.real(name).byChain())
                .map(chain -> Arrays.stream(chain).map(function).toArray())
                .toArray(double[][]::new);
        Summary.Row row = Convergence.row(chains);
        return Math.abs(row.mean() - expected) / row.mcseMean();
    }

    @ParameterizedTest
    @MethodSource("closedForms")
    void momentsMatch(String name, double mean, double variance) {
        assertThat(errors(FIT, name, x -> x, mean)).isLessThan(5);
        assertThat(errors(FIT, name, x -> (x - mean) * (x - mean), variance)).isLessThan(5);
    }

    @Test
    void aSlightlyWrongPriorIsCaught() {
        assertThat(errors(new Conjugates(1.2).fit(), "rate", x -> x, 12 / 5.0)).isGreaterThan(5);
    }
}
