package org.kemiri.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Against answers from the R package posterior; the file names the version. */
class ConvergenceTest {
    record Case(Map<String, Double> expected, double[][] chains) {}

    @ParameterizedTest
    @MethodSource("cases")
    void equalsTheReference(Case reference) {
        Summary.Row row = Convergence.row(reference.chains);
        Map<String, Double> actual = new HashMap<>(Map.of(
                "rhat",
                row.rhat(),
                "ess_bulk",
                row.essBulk(),
                "ess_tail",
                row.essTail(),
                "mcse_mean",
                row.mcseMean(),
                "mcse_sd",
                row.mcseSd()));
        actual.putAll(Map.of(
                "mean",
                row.mean(),
                "sd",
                row.sd(),
                "mad",
                row.mad(),
                "q5",
                row.q5(),
                "median",
                row.median(),
                "q95",
                row.q95(),
                "mcse_q5",
                row.mcseQ5(),
                "mcse_median",
                row.mcseMedian(),
                "mcse_q95",
                row.mcseQ95()));
        assertThat(actual.keySet()).isEqualTo(reference.expected.keySet());
        reference.expected.forEach((name, expected) -> assertThat((double) actual.get(name))
                .as(name)
                .isCloseTo(expected, within(Double.isFinite(expected) ? 1e-9 * Math.abs(expected) : 0)));
    }

    @Test
    void aVerySlowChainHasItsTheoreticalEss() {
        double correlation = 0.995;
        var rng = new SplittableRandom(1);
        double[] chain = new double[400_000];
        for (int i = 1; i < chain.length; i++) {
            chain[i] = correlation * chain[i - 1] + rng.nextGaussian();
        }
        // The estimate's relative error is about 10%. Stopping at the last direct lag would give 1.6 times too much.
        assertThat(Convergence.ess(chain))
                .isCloseTo(chain.length * (1 - correlation) / (1 + correlation), withinPercentage(30));
    }

    @Test
    void drawsThatDifferOnlyInTheirLastBitsAreOrdered() {
        double[] offsets =
                new SplittableRandom(2).ints(1001, -500, 500).asDoubleStream().toArray();
        double[] close = Arrays.stream(offsets).map(k -> -3 + k * Math.ulp(3.0)).toArray();
        assertThat(Convergence.essBulk(close)).isEqualTo(Convergence.essBulk(offsets));
    }

    @Test
    void saysWhyThereIsNoAnswer() {
        assertThat(Convergence.row(new double[0]).undefined()).contains(Summary.Undefined.TOO_FEW_DRAWS);
        assertThat(Convergence.row(new double[10]).undefined()).contains(Summary.Undefined.CONSTANT);
        double[] withNan = {1, 2, 3, Double.NaN, 5, 6, 7, 8};
        assertThat(Convergence.row(withNan).undefined()).contains(Summary.Undefined.NOT_FINITE);
        assertThat(Convergence.ess(withNan)).isNaN();
        assertThat(Convergence.ess(new double[0])).isNaN();
    }

    static List<Named<Case>> cases() throws IOException {
        List<Named<Case>> cases = new ArrayList<>();
        try (JsonParser json =
                new JsonFactory().createParser(ConvergenceTest.class.getResourceAsStream("convergence.json"))) {
            String name = "";
            Map<String, Double> expected = new HashMap<>();
            while (json.nextToken() != null) {
                String field = json.currentToken() == JsonToken.FIELD_NAME ? json.currentName() : "";
                if (field.equals("name")) {
                    name = json.nextTextValue();
                } else if (field.equals("expected")) {
                    expected = new HashMap<>();
                    for (json.nextToken(); json.nextFieldName() != null; ) {
                        json.nextToken();
                        expected.put(json.currentName(), number(json));
                    }
                } else if (field.equals("chains")) {
                    cases.add(Named.of(name, new Case(expected, chains(json))));
                }
            }
        }
        return cases;
    }

    private static double[][] chains(JsonParser json) throws IOException {
        List<double[]> chains = new ArrayList<>();
        for (json.nextToken(); json.nextToken() == JsonToken.START_ARRAY; ) {
            DoubleStream.Builder chain = DoubleStream.builder();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                chain.add(number(json));
            }
            chains.add(chain.build().toArray());
        }
        return chains.toArray(double[][]::new);
    }

    private static double number(JsonParser json) throws IOException {
        return Double.parseDouble(json.getText().replace("Inf", "Infinity").replace("null", "NaN"));
    }
}
