package org.kemiri.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.kemiri.DataException;
import org.kemiri.KemiriException;
import org.kemiri.Program;
import org.kemiri.Table;
import org.kemiri.Values;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.FittedModel;
import org.kemiri.sampler.Sampling;
import org.kemiri.stan.Stan;

/** A Stan fit in a service: labels, new groups, requests with no outcome, and saved fits. */
class StanServiceTest {
    private static final int DRAWS = 4000;

    /** Five standard errors of a mean of unit draws: a false alarm under once in a million. */
    private static final double SLACK = 5 / Math.sqrt(DRAWS);

    private static final Program CITIES = Stan.parse("""
            data { int N; int J; array[N] int<lower=1, upper=J> city; vector[J] height; vector[N] x; vector[N] y; }
            parameters { real mu; real<lower=0> tau; vector[J] a; }
            model { a ~ normal(mu + height, tau); y ~ normal(a[city] + x, 0.5); }
            generated quantities { vector[N] forecast = a[city] + x; vector[N] error = y - forecast; }
            """).compile();

    private static final Table OLD = Table.empty()
            .with("city", "lima", "oslo", "rome", "oslo")
            .with("height", 1, 2, 3, 2)
            .with("x", 0.125, 0.25, 0.375, 0.625)
            .with("y", 10.0625, 20.0625, 30.0625, 20.1875);

    private final SplittableRandom rng = new SplittableRandom(1);
    private final FittedModel cities = FixedDraws.at(
            CITIES.bind(OLD),
            Values.empty().with("mu", 100.0).with("tau", 2.0).with("a", new double[] {10, 20, 30}),
            DRAWS);

    @Test
    void groupsGoByLabelAndNewOnesComeFromTheirPrior() {
        Draws next = cities.predict(
                Table.empty()
                        .with("city", "zug", "rome", "zug")
                        .with("height", 7, 3, 7)
                        .with("x", 0, 1, 1),
                rng);
        assertThat(cities.draws().vec("a").at("oslo").mean()).isEqualTo(20);
        assertThat(next.vec("forecast").at(1).toArray()).containsOnly(31);
        assertThat(next.vec("a").at("zug").mean()).isCloseTo(107, within(2 * SLACK));
        assertThat(next.vec("a").at("zug").sd()).isCloseTo(2, within(2 * SLACK));
        assertThat(next.vec("forecast").at(2).get(0))
                .isEqualTo(next.vec("forecast").at(0).get(0) + 1);
    }

    @Test
    void anOutcomeThatIsLeftOutIsDrawnAndWhatNeedsItIsNot() {
        Draws next = cities.predict(Table.empty().with("city", "rome").with("x", 1), rng);
        assertThat(next.vec("y").at(0).mean()).isCloseTo(31, within(0.5 * SLACK));
        assertThat(next.vec("y").at(0).sd()).isCloseTo(0.5, within(0.5 * SLACK));
        assertThat(next.layout().find("error")).isEmpty();
        Draws known =
                cities.predict(Table.empty().with("city", "rome").with("x", 1).with("y", 33), rng);
        assertThat(known.vec("error").at(0).toArray()).containsOnly(2);
    }

    @Test
    void aMissingColumnIsNotTakenFromTheFit() {
        assertThatThrownBy(() -> cities.predict(Table.empty().with("city", "lima", "lima", "rome", "rome"), rng))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("x (model.stan:1) is missing from the new data");
        assertThatThrownBy(
                        () -> cities.predict(Table.empty().with("city", "zug").with("x", 1), rng))
                .hasMessageContaining("height (model.stan:1) is needed for zug");
    }

    @Test
    void strictModeRefusesAnUnknownLabel() {
        Table rows = Table.empty().with("city", "olso").with("height", 2).with("x", 1);
        assertThatThrownBy(() -> cities.strict().predict(rows, rng))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("the fit never saw olso along J. It knows lima, oslo, rome");
        assertThat(cities.strict()
                        .predict(Table.empty().with("city", "oslo").with("x", 1), rng)
                        .vec("forecast")
                        .at(0)
                        .mean())
                .isEqualTo(21);
    }

    @Test
    void heldOutRowsMayCoverSomeOfTheGroups() {
        double score = cities.logLikelihood(
                        Table.empty().with("city", "rome").with("x", 1).with("y", 32), rng)
                .draws()
                .column(0)
                .get(0);
        assertThat(score).isCloseTo(-2 - Math.log(0.5 * Math.sqrt(2 * Math.PI)), within(1e-12));
    }

    @Test
    void nestedNonCentredGroupsAreKnownByUseAndByPosition() {
        Program program = Stan.parse("""
                data { int N; int S; int D; array[N] int school; array[S] int district; array[N] int y; }
                parameters { vector[D] d; real<lower=0> sd_1; array[1] vector[S] z; }
                transformed parameters { vector[S] r = d[district] + sd_1 * z[1]; }
                model {
                  target += normal_lpdf(d | 5, 1) + std_normal_lpdf(z[1]);
                  target += normal_lpdf(sd_1 | 0, 1) - normal_lccdf(0 | 0, 1);
                  for (n in 1:N) target += poisson_log_lpmf(y[n] | r[school[n]]);
                }
                """).compile();
        Values old = Values.empty()
                .with("N", 2)
                .with("S", 2)
                .with("D", 1)
                .with("school", new int[] {1, 2})
                .with("district", new int[] {1, 1})
                .with("y", new int[] {0, 1});
        FittedModel fitted = FixedDraws.at(
                program.bind(old), Values.empty().with("d", new double[] {-1}).with("sd_1", 0.5), DRAWS);
        Draws next = fitted.predict(
                Values.empty().with("school", new int[] {2, 3, 4}).with("district", new int[] {1, 1, 1, 2}), rng);
        assertThat(next.vec("r").at(1).toArray()).containsOnly(-1);
        assertThat(next.vec("r").at(2).mean()).isCloseTo(-1, within(SLACK));
        assertThat(next.vec("r").at(3).mean()).isCloseTo(5, within(1.2 * SLACK));
        assertThat(next.vec("r").at(3).sd()).isCloseTo(Math.sqrt(1.25), within(SLACK));
        assertThat(next.vec("y").at(0).mean()).isCloseTo(Math.exp(-1), within(SLACK));
    }

    @Test
    void aParameterForEachRowIsNewUnlessTheRowsAreTheFittedOnes() {
        Program program = Stan.parse("""
                data { int N; vector[N] s; vector[N] y; }
                parameters { vector[N] t; }
                model { t ~ normal(3, 1); y ~ normal(t, s); }
                """).compile();
        Values old = Values.empty().with("s", new double[] {1, 2}).with("y", new double[] {0, 0});
        FittedModel fitted =
                FixedDraws.at(program.bind(old.with("N", 2)), Values.empty().with("t", new double[] {-9, 9}), DRAWS);
        assertThat(fitted.predict(old.without("y"), rng).vec("y").at(0).mean()).isCloseTo(-9, within(SLACK));
        assertThat(fitted.predict(Values.empty().with("s", new double[] {1, 1}), rng)
                        .vec("t")
                        .at(0)
                        .mean())
                .isCloseTo(3, within(SLACK));
    }

    @Test
    void groupsThatAreDrawnTogetherTakeNoNewOne() {
        for (String prior : List.of(
                "sum_to_zero_vector[J] a; } model { a ~ normal(0, 1);",
                "vector[J] a; } model { a ~ multi_normal(zeros_vector(J), identity_matrix(J));",
                "vector[J] a; } model {")) {
            Program program = Stan.parse(
                            "data { int N; int J; array[N] int<lower=1, upper=J> city; vector[N] y; } parameters { "
                                    + prior + " y ~ normal(a[city], 1); }")
                    .compile();
            FittedModel fitted = FixedDraws.scattered(program.bind(OLD), 2);
            assertThat(fitted.predict(Table.empty().with("city", "rome"), rng)
                            .vec("y")
                            .at(0)
                            .mean())
                    .isFinite();
            assertThatThrownBy(() -> fitted.predict(Table.empty().with("city", "zug"), rng))
                    .isInstanceOf(KemiriException.class)
                    .hasMessageStartingWith("cannot predict with model: ")
                    .hasMessageNotContaining("generator");
        }
    }

    @Test
    void aSavedFitHoldsNoRowsAndStillPredicts() throws IOException {
        Program program = Stan.parse("""
                data { int N; vector[N] x; vector[N] y; int M; vector[M] next; }
                transformed data { vector[N] c = x - mean(x); }
                parameters { real b; }
                model { y ~ normal(b * c, 1); }
                generated quantities { vector[N] fitted = b * c; vector[M] ahead = b * (next - mean(x)); }
                """).compile();
        Fit fit = Sampling.defaults()
                .withChains(1)
                .withDraws(20)
                .run(program.bind(program.complete(
                        OLD.valuesFor(program, Values.empty().with("next", new double[] {0})))));
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        fit.save(file);
        String bytes = file.toString(StandardCharsets.ISO_8859_1);
        for (double cell : new double[] {0.375, 30.0625}) {
            assertThat(bytes)
                    .doesNotContain(
                            new String(ByteBuffer.allocate(8).putDouble(cell).array(), StandardCharsets.ISO_8859_1));
        }
        Values request = Values.empty().with("next", new double[] {1, 2});
        Draws loaded =
                Fit.load(new ByteArrayInputStream(file.toByteArray()), program).predict(request, rng);
        assertThat(loaded.vec("ahead").at(1).get(7)).isEqualTo(fit.real("b").get(7) * (2 - 1.375 / 4));
        assertThat(loaded.layout().find("fitted")).isEmpty();
        assertThat(fit.predict(request, rng).vec("fitted").at(3).toArray())
                .containsExactly(fit.vec("fitted").at(3).toArray(), within(1e-12));
    }
}
