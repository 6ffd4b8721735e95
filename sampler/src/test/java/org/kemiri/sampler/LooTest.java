package org.kemiri.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.kemiri.Layout;
import org.kemiri.Model;
import org.kemiri.Real;
import org.kemiri.Values;
import org.kemiri.Vec;

class LooTest {
    /** Observations of unit variance about a mean whose prior has the given standard deviation. */
    static final class Mean extends Model {
        final Real mu;
        final Vec y;

        Mean(double priorSd) {
            mu = param("mu", normal(0, priorSd));
            y = observe("y", dim("N"), normal(mu, 1).allowMissing());
        }

        Fit fit(double... ys) {
            return Sampling.defaults().run(compile().bind(Values.empty().with(y, ys)));
        }
    }

    private final double[] ys = DoubleStream.generate(new Random(4)::nextGaussian)
            .limit(30)
            .map(z -> z + 2)
            .toArray();

    private static double logNormal(double y, double mean, double variance) {
        return -0.5 * ((y - mean) * (y - mean) / variance + Math.log(2 * Math.PI * variance));
    }

    @Test
    void equalsRsLoo() throws IOException {
        List<String> lines = Files.readAllLines(Path.of("src/test/resources/org/kemiri/sampler/loo.csv"));
        double[][] rows = lines.stream()
                .skip(1)
                .map(line -> Stream.of(line.split(","))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toArray(double[][]::new);
        Layout layout = new Layout.Builder()
                .add("log_lik", Layout.Role.GENERATED, false, List.of(rows.length))
                .build();
        Draws.Builder draws = Draws.builder(layout, 1, rows[0].length - 3);
        for (int column = 3; column < rows[0].length; column++) {
            int draw = column;
            draws.put(0, draw - 3, Stream.of(rows).mapToDouble(row -> row[draw]).toArray());
        }
        Elpd loo = LogLikelihood.of(draws.build()).loo();
        for (int i = 0; i < rows.length; i++) {
            Elpd.Point point = loo.points().get(i);
            assertThat(new double[] {point.elpd(), point.optimism(), point.paretoK()})
                    .containsExactly(Arrays.copyOf(rows[i], 3), within(1e-10));
        }
        assertThat(loo.standardError())
                .isCloseTo(Double.parseDouble(lines.get(0).split("se ")[1]), within(1e-9));
        assertThat(loo.warnings()).singleElement().asString().contains("above 0.62", "log_lik[8]");
    }

    /** The Monte Carlo error of a point is under 0.015 here. Scoring in sample instead is off by about 1 in all. */
    @Test
    void isCloseToExactLeaveOneOut() {
        Fit fit = new Mean(10).fit(ys);
        Elpd loo = fit.loo();
        double precision = 0.01 + ys.length - 1;
        double exact = 0;
        for (int i = 0; i < ys.length; i++) {
            double point = logNormal(ys[i], (Arrays.stream(ys).sum() - ys[i]) / precision, 1 + 1 / precision);
            assertThat(loo.points().get(i).elpd()).isCloseTo(point, within(0.06));
            exact += point;
        }
        assertThat(loo.estimate()).isCloseTo(exact, within(0.15));
        assertThat(fit.model().logLikelihood().predictiveDensity().estimate()).isGreaterThan(exact + 0.5);
        assertThat(loo.warnings()).isEmpty();
    }

    @Test
    void heldOutDensityMatchesTheClosedForm() {
        Mean model = new Mean(10);
        Elpd heldOut = model.fit(ys)
                .model()
                .logLikelihood(Values.empty().with(model.y, 3, Double.NaN), new Random(1))
                .predictiveDensity();
        double precision = 0.01 + ys.length;
        assertThat(heldOut.points()).hasSize(1);
        assertThat(heldOut.estimate())
                .isCloseTo(logNormal(3, Arrays.stream(ys).sum() / precision, 1 + 1 / precision), within(0.03));
    }

    @Test
    void modelsAreRankedOnlyOnTheSameObservations() {
        Elpd wide = new Mean(10).fit(ys).loo();
        Mean narrow = new Mean(0.1);
        Comparison comparison = Comparison.of(Map.of("narrow", narrow.fit(ys).loo(), "wide", wide));
        assertThat(comparison.best().name()).isEqualTo("wide");
        assertThat(comparison.rows().get(1).difference()).isLessThan(-20);
        assertThat(comparison.toString()).contains("The best is wide", "under 100 observations");

        double[] others = ys.clone();
        others[3] += 1;
        assertThatThrownBy(() ->
                        Comparison.of(Map.of("a", wide, "b", narrow.fit(others).loo())))
                .hasMessageContaining("their observations differ");
        others[3] = Double.NaN;
        assertThatThrownBy(() ->
                        Comparison.of(Map.of("a", wide, "b", narrow.fit(others).loo())))
                .hasMessageContaining("they score 30 and 29");
    }

    @Test
    void predictiveChecksFlagWhatTheModelCannotProduce() {
        Mean model = new Mean(10);
        assertThat(PredictiveCheck.posterior(model.fit(ys).model(), 400, new Random(1))
                        .flagged())
                .isEmpty();
        double[] spread = Arrays.stream(ys).map(y -> 3 * y).toArray();
        assertThat(PredictiveCheck.posterior(model.fit(spread).model(), 400, new Random(1))
                        .flagged())
                .extracting(PredictiveCheck.Row::statistic)
                .contains("sd")
                .doesNotContain("mean");
        assertThat(PredictiveCheck.prior(new Mean(0.1).compile(), Values.empty().with(model.y, ys), 400, new Random(1))
                        .flagged())
                .extracting(PredictiveCheck.Row::statistic)
                .contains("mean");
    }
}
