package org.kemiri.io.derived;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.kemiri.Model;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Recorder;
import org.kemiri.Values;
import org.kemiri.internal.audit.Derived;
import org.kemiri.sbc.Audit;
import org.kemiri.sbc.AuditReport;
import org.kemiri.stan.Stan;

/**
 * Holds each way of drawing against an independent generator: every number of a draw, and the product of every two or three, by the
 * Kolmogorov-Smirnov distance. The limit is a false alarm in a million for each, so under 1 in 500 for the whole class.
 */
class WaysTest {
    private static final int DRAWS = 3000;
    private static final double LIMIT = Math.sqrt(-Math.log(1e-6 / 2) / DRAWS);
    private static final Values DATA = Values.empty()
            .with("N", 3)
            .with("x", new double[] {-1, 0, 1})
            .with("flag", new int[] {0, 1, 0})
            .with("y", new double[] {1, 1, 1});

    record Case(String way, String model, String draws, String old, String wrong) {
        @Override
        public String toString() {
            return way + ": " + wrong;
        }
    }

    static List<Case> cases() throws IOException {
        try (InputStream in = WaysTest.class.getResourceAsStream("ways.txt")) {
            return Pattern.compile("way: (.*?)\nmodel: (.*?)\ndraws: (.*?)\nwrong: (.*?) => (.*?)\n", Pattern.DOTALL)
                    .matcher(new String(in.readAllBytes(), StandardCharsets.UTF_8))
                    .results()
                    .map(found ->
                            new Case(found.group(1), found.group(2), found.group(3), found.group(4), found.group(5)))
                    .toList();
        }
    }

    static Collection<Case> firstOfEachWay() throws IOException {
        Map<String, Case> first = new LinkedHashMap<>();
        cases().forEach(example -> first.putIfAbsent(example.way, example));
        return first.values();
    }

    @ParameterizedTest
    @MethodSource("firstOfEachWay")
    void drawsAsAnIndependentGeneratorDoes(Case example) {
        Program model = Stan.parse(example.model).compile();
        Program generator = model.generator(model.observed(), Set.of());
        assertThat(((Derived) generator).ways()).anyMatch(way -> way.contains(example.way));
        List<Values> derived = draws(generator, 1);
        assertThat(distance(derived, independent(example.draws))).isLessThan(LIMIT);
        assertThat(distance(derived, independent(example.draws.replace(example.old, example.wrong))))
                .isGreaterThan(LIMIT);
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("cases")
    void everyCaseDoesAndPassesTheAudit(Case example) {
        drawsAsAnIndependentGeneratorDoes(example);
        Model model = Stan.parse(example.model);
        Program program = model.compile();
        AuditReport report = Audit.of(model, DATA)
                .withDatasets(draws(program.generator(program.observed(), Set.of()), 3))
                .run();
        assertThat(report.findings()).isEmpty();
    }

    private static List<Values> independent(String statements) {
        return draws(
                Stan.parse("data { int N; vector[N] x; } generated quantities { " + statements + " }")
                        .compile(),
                2);
    }

    private static List<Values> draws(Program generator, long seed) {
        Posterior bound = generator.bind(DATA);
        Recorder recorder = bound.newRecorder();
        var random = new SplittableRandom(seed);
        double[] row = new double[bound.layout().width()];
        List<Values> draws = new ArrayList<>();
        for (int i = 0; i < DRAWS; i++) {
            recorder.record(new double[0], random, row);
            draws.add(bound.layout().values(row));
        }
        return draws;
    }

    private static double distance(List<Values> derived, List<Values> independent) {
        Set<String> names = independent.get(0).names();
        assertThat(derived.get(0).names()).isEqualTo(names);
        double[][] first = rows(derived, names);
        double[][] second = rows(independent, names);
        double largest = 0;
        for (int i = 0; i < first[0].length; i++) {
            for (int j = 0; j < i; j++) {
                for (int k = 0; k < Math.max(j, 1); k++) {
                    largest = Math.max(largest, distance(products(first, i, j, k), products(second, i, j, k)));
                }
            }
        }
        return largest;
    }

    /** Each begins with a 1, whose products are the numbers themselves. */
    private static double[][] rows(List<Values> draws, Set<String> names) {
        return draws.stream()
                .map(draw -> DoubleStream.concat(
                                DoubleStream.of(1),
                                names.stream()
                                        .flatMapToDouble(name ->
                                                Arrays.stream(draw.get(name).toDoubles())))
                        .toArray())
                .toArray(double[][]::new);
    }

    private static double[] products(double[][] rows, int i, int j, int k) {
        double[] products = new double[rows.length];
        Arrays.setAll(products, draw -> rows[draw][i] * rows[draw][j] * rows[draw][k]);
        Arrays.sort(products);
        assertThat(products[rows.length - 1]).isNotNaN();
        return products;
    }

    private static double distance(double[] a, double[] b) {
        int largest = 0;
        for (int i = 0, j = 0; i < DRAWS && j < DRAWS; largest = Math.max(largest, Math.abs(i - j))) {
            double next = Math.min(a[i], b[j]);
            while (i < DRAWS && a[i] <= next) i++;
            while (j < DRAWS && b[j] <= next) j++;
        }
        return (double) largest / DRAWS;
    }
}
