package org.kemiri.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.NdArray;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.Elpd;
import org.kemiri.sampler.FittedModel;
import org.kemiri.stan.Stan;

/** Scores of a Stan program in which one observation has several numbers. */
class VectorObservationsTest {
    @ParameterizedTest
    @ValueSource(strings = {"2", "K"})
    void aParameterForEachPartOfAnObservationKeepsItsFittedValue(String size) {
        Program program = Stan.parse("""
                data { int N; int K; vector[%1$s] first; array[N] vector[%1$s] y; }
                parameters { vector[%1$s] level; }
                model { level ~ normal(0, 9); first ~ normal(level, 1); for (n in 1:N) y[n] ~ normal(level, 1); }
                """.formatted(size)).compile();
        Values common = Values.empty().with("K", 2).with("first", new double[] {0.5, 1});
        FittedModel fitted = FixedDraws.scattered(
                program.bind(common.with("N", 2).with("y", NdArray.of(new double[][] {{1, 2}, {3, 4}}))), 3);
        Draws all = fitted.logLikelihood().draws();
        Draws last = fitted.logLikelihood(
                        common.with("y", NdArray.of(new double[][] {{3, 4}})), new SplittableRandom(1))
                .draws();
        assertThat(last.draw(2).get("y").toDoubles())
                .containsExactly(
                        all.draw(2).get("y").get(1), all.draw(2).get("y").get(3));
    }

    @Test
    void eachStretchOfARaggedVectorIsAnObservation() {
        Program program = Stan.parse("""
                data { int N; int J; array[J] int visits; vector[N] y; }
                parameters { real a; }
                model {
                  int at = 1;
                  for (n in visits) {
                    if (n > 0) segment(y, at, n) ~ multi_normal(rep_vector(a, n), identity_matrix(n));
                    at += n;
                  }
                }
                """).compile();
        Values data = Values.empty().with("visits", new int[] {2, 0, 1}).with("y", new double[] {1, 2, 3});
        Elpd elpd = FixedDraws.at(
                        program.bind(program.complete(data)), Values.empty().with("a", 0.0), 2)
                .logLikelihood()
                .predictiveDensity();
        double constant = -0.5 * Math.log(2 * Math.PI);
        assertThat(elpd.points()).extracting(Elpd.Point::name).containsExactly("y[1]", "y[3]");
        assertThat(elpd.points().stream().mapToDouble(Elpd.Point::elpd).toArray())
                .containsExactly(new double[] {2 * constant - 2.5, constant - 4.5}, within(1e-12));
    }
}
