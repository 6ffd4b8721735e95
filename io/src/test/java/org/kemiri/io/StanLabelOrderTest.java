package org.kemiri.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.Program;
import org.kemiri.Table;
import org.kemiri.Values;
import org.kemiri.stan.Stan;

/** Which position each label or id takes in a Stan program. */
class StanLabelOrderTest {
    private static final String GROUPS = "y ~ normal(a[g], 1);";
    private static final String ORDINAL = "g ~ ordered_logistic(y, sort_asc(b));";
    private static final String WALK = "for (k in 2:K) a[k] ~ normal(a[k - 1], 1);";
    private static final String WORDS = "g,y\nhigh,1\nlow,2\nmedium,4\n";

    @TempDir
    Path folder;

    private static Program program(String model) {
        return Stan.parse("""
                functions {
                  real walk_lpdf(vector x) { int n = rows(x); return normal_lpdf(x[2:n] | x[1:n - 1], 1); }
                  real at(vector x, int i) { return x[i]; }
                  real mo(vector s, int i) { return sum(s[1:i]); }
                  real part(array[] int h, int from, int to, vector x) { return sum(x[h]); }
                }
                data { int N; int K; array[N] int<lower=1, upper=K> g; vector[N] y; }
                parameters { vector[K] a; vector[K - 1] b; matrix[2, K] m; }
                model { %s }
                """.formatted(model)).compile();
    }

    private Values read(DataFiles reader, String text) throws IOException {
        return reader.read(List.of(Files.writeString(folder.resolve(text.startsWith("{") ? "d.json" : "d.csv"), text)));
    }

    private Values read(String model, String text) throws IOException {
        return read(DataFiles.of(program(model)), text);
    }

    private static void assertPositions(Values data, int size, double... positions) {
        assertThat(data.get("K").get(0)).isEqualTo(size);
        assertThat(data.get("g").toDoubles()).containsExactly(positions);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ORDINAL,
                WALK,
                "a[2:K] ~ normal(a[1:(K - 1)], 1);",
                "tail(a, K - 1) ~ normal(head(a, K - 1), 1);",
                "for (k in 1:(K - 1)) m[1, k + 1] ~ normal(m[1][k], 1);",
                "a ~ walk();",
                "y ~ normal(cumulative_sum(2 * a)[g], 1);",
                "vector[K] c = append_row(0, cumulative_sum(b)); y ~ normal(c[g], 1);",
                "for (k in 1:K) a[k] ~ normal(b[1] * k, 1);",
                "y ~ normal(a[1] * to_vector(g), 1);",
                "for (n in 1:N) { int h = g[n]; y[n] ~ normal(a[1] * h, 1); }",
                "for (n in 1:N) y[n] ~ normal(g[n] > 1 ? a[1] : 0, 1);",
                "for (n in 1:N) y[n] ~ normal(g[n] == 2 ? a[1] : 0, 1);",
                "for (n in 1:N) y[n] ~ normal(mo(a, g[n]), 1);",
                "g ~ poisson(exp(y));"
            })
    void anOrderThatMattersIsAskedFor(String model) throws IOException {
        assertThatThrownBy(() -> read(model, WORDS))
                .hasMessageContainingAll("in which order high, low, medium come", "--order g=");
        assertPositions(read(DataFiles.of(program(model)).withOrder("g", "low", "medium", "high"), WORDS), 3, 3, 1, 2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                GROUPS,
                "for (n in 1:N) y[n] ~ normal(at(a, g[n]) + m[2, g[n]], 1);",
                "g ~ categorical_logit(a);",
                "y ~ normal(append_row(0, b)[g], 1);",
                "vector[K] c; c[1] = 0; for (k in 2:K) c[k] = b[k - 1]; y ~ normal(c[g], 1);",
                "vector[K] c; c[1:(K - 1)] = b; c[K] = -sum(c[1:(K - 1)]); y ~ normal(c[g], 1);",
                "for (k in 1:K) for (n in 1:N) if (g[n] == k) y[n] ~ normal(a[k], 1);",
                "for (n in 2:N) if (g[n] == g[n - 1]) y[n] ~ normal(y[n - 1] + a[g[n]], 1);",
                "for (n in 1:N) y[n] ~ normal(to_vector(m)[(g[n] - 1) * K + 1], 1);",
                "target += reduce_sum(part, g, 1, a);"
            })
    void groupsNeedNoOrder(String model) throws IOException {
        assertPositions(read(model, WORDS), 3, 1, 2, 3);
    }

    @Test
    void cutPointsShowAnOrderWhateverReadsThem() {
        Program probit = Stan.parse("""
                data { int N; int K; array[N] int<lower=1, upper=K> g; }
                parameters { ordered[K - 1] c; }
                model { g ~ categorical(append_row(Phi(c), 1) - append_row(0, Phi(c))); }
                """).compile();
        Table words = Table.empty().with("g", "high", "low");
        assertThatThrownBy(() -> probit.bind(words)).hasMessageContaining("depends on the order of g");
        assertPositions(
                probit.bind(words.withOrder("g", "low", "medium", "high")).data(), 3, 3, 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"array[N] int<lower=1, upper=3> g;", "array[N] int g;", "vector[N] g;"})
    void anOrderNumbersAnyVariable(String declaration) throws IOException {
        DataFiles reader =
                DataFiles.of(Stan.parse("data { int N; " + declaration + " }").compile());
        for (String text : List.of(WORDS, "{\"g\": [\"high\", \"low\", \"medium\"]}")) {
            assertThatThrownBy(() -> read(reader, text)).hasMessageMatching("(?s).*(not a number|--order g=).*");
            assertThat(read(reader.withOrder("g", "low", "medium", "high"), text)
                            .get("g")
                            .toDoubles())
                    .containsExactly(3, 1, 2);
        }
    }

    @Test
    void aSeriesKeepsItsGaps() throws IOException {
        assertPositions(read(WALK, "g,y\n2026-03-02,1\n2026-02-27,2\n2026-02-28,4\n"), 4, 4, 1, 2);
        assertPositions(read(WALK, "g,y\n2021,1\n2018,2\n2019,4\n"), 4, 4, 1, 2);
        assertPositions(read(WALK, "g,y\n5,1\n1,2\n3,4\n"), 5, 5, 1, 3);
        DataFiles three =
                DataFiles.of(program(WALK)).withOverrides(Values.empty().with("K", 3));
        assertThatThrownBy(() -> read(three, "g,y\nw1,1\nw2,2\nw4,4\n"))
                .hasMessageContaining("takes 4 steps from w1 to w4, gaps included, but K = 3");
    }

    @Test
    void droppingARowOfASeriesIsRefused() {
        DataFiles reader = DataFiles.of(program("for (n in 2:N) y[n] ~ normal(y[n - 1], 1);"))
                .withDropIncomplete(true);
        assertThatThrownBy(() -> read(reader, "g,y\n1,1\n1,NA\n1,3\n")).hasMessageContaining("cannot drop line 3");
    }

    @Test
    void integersAreIdsUnlessTheGroupsAreCounted() throws IOException {
        String shops = "g,y\n205,12\n101,10\n";
        List<String> notes = new ArrayList<>();
        assertPositions(read(DataFiles.of(program(GROUPS)).onNote(notes::add), shops), 2, 2, 1);
        assertThat(notes).containsExactly("The 2 labels of g are numbered: 1 = 101, 2 = 205");
        assertPositions(read(GROUPS, "g,y\n0,1\n1,2\n"), 2, 1, 2);
        assertThat(read(GROUPS, "g,y\n2,1\n1,2\n").get("K").labels()).isEmpty();
        Values count = Values.empty().with("K", 300);
        assertPositions(read(DataFiles.of(program(GROUPS)).withOverrides(count), shops), 300, 205, 101);
        Program program = program(GROUPS);
        Values ids = Table.empty().with("g", 205, 101).valuesFor(program, Values.empty());
        assertPositions(program.complete(ids.withAll(count)), 300, 205, 101);
    }

    @Test
    void newRowsKeepTheirLabelsForTheFitToNumber() throws IOException {
        Path ids = Files.writeString(folder.resolve("ids.csv"), "g,y\n2,1\n1,2\n");
        Path words = Files.writeString(folder.resolve("words.csv"), WORDS);
        Values rows = DataFiles.of(program(GROUPS)).readNewRows(List.of(ids));
        assertThat(rows.get("g").labels()).containsExactly("1", "2");
        assertThat(rows.names()).containsExactlyInAnyOrder("g", "y");
        assertThat(DataFiles.of(program(WALK))
                        .readNewRows(List.of(words))
                        .get("g")
                        .labels())
                .containsExactly("high", "low", "medium");
    }

    @Test
    void twoIndicesShareTheirIds() throws IOException {
        Program games = Stan.parse("data { int N; int K; array[N] int<lower=1, upper=K> g, away; }")
                .compile();
        Values data = read(DataFiles.of(games), "g,away\n1,2\n2,70\n");
        assertPositions(data, 3, 1, 2);
        assertThat(data.get("away").toDoubles()).containsExactly(2, 3);
    }

    @Test
    void ratingsKeepTheirNumbers() throws IOException {
        assertPositions(read(ORDINAL, "g,y\n4,1\n1,2\n2,4\n"), 4, 4, 1, 2);
        assertThatThrownBy(() -> read(ORDINAL, "g,y\n10,1\n20,2\n")).hasMessageContaining("do not start at 1");
        assertPositions(read(DataFiles.of(program(ORDINAL)).withOrder("K", "10", "20"), "g,y\n20,1\n10,2\n"), 2, 2, 1);
    }

    @Test
    void notesShowControlCharacters() throws IOException {
        List<String> notes = new ArrayList<>();
        read(DataFiles.of(program(GROUPS)).onNote(notes::add), "g,y\na\u001b[2J,1\n");
        assertThat(notes).singleElement().asString().endsWith("1 = a\\u001b[2J");
    }
}
