package org.kemiri.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.DataException;
import org.kemiri.NdArray;
import org.kemiri.Values;

class StanJsonTest {
    private static Values parse(String text) {
        return StanJson.parse(text.replace('\'', '"'), "data.json");
    }

    @Test
    void nestingFollowsIndexOrder() {
        NdArray array = parse("{'a': [[[111, 112], [121, 122], [131, 132]], [[211, 212], [221, 222], [231, 232]]]}")
                .get("a");
        assertThat(array.sizes()).containsExactly(2, 3, 2);
        assertThat(array.toDoubles()).containsExactly(111, 211, 121, 221, 131, 231, 112, 212, 122, 222, 132, 232);
        assertThat(array.isInteger()).isTrue();
    }

    @Test
    void readsEverySpellingOfNonFiniteNumbers() {
        double inf = Double.POSITIVE_INFINITY;
        Values values = parse("{'Inf': [Inf, -Inf, Infinity, -Infinity, 'Inf', '-Infinity', NaN, 'NaN'], 'b': Inf}");
        assertThat(values.get("Inf"))
                .isEqualTo(NdArray.of(new double[] {inf, -inf, inf, -inf, inf, -inf, Double.NaN, Double.NaN}));
        assertThat(values.get("b").get(0)).isEqualTo(inf);
    }

    @Test
    void emptyArraysKeepTheSizesThatTheyShow() {
        Values values = parse("{'a': [], 'b': [[], []]}");
        assertThat(values.get("a").sizes()).containsExactly(0);
        assertThat(values.get("b").sizes()).containsExactly(2, 0);
    }

    @Test
    void anArrayOfTuplesBecomesAnArrayForEachSlot() {
        Values values = parse("{'t': [{'1': 5, '2': [1.5, 2]}, {'2': [3, 4], '1': 6}]}");
        assertThat(values.get("t.1")).isEqualTo(NdArray.of(new int[] {5, 6}));
        assertThat(values.get("t.2")).isEqualTo(NdArray.of(new double[][] {{1.5, 2}, {3, 4}}));
    }

    @Test
    void reportsAllProblemsAtOnceWithTheirPlaces() {
        assertThatThrownBy(() -> parse("{'y': [1, null, '2'],\n'x': [[1, 2], [3], 4]}"))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll(
                        "4 problems",
                        "line 1: y[2] is null",
                        "y[3] is the text \"2\"",
                        "line 2: x[2] has 1 elements, but the first has 2",
                        "x[3] is a number, but the first element is an array");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                   | one JSON object
            [1, 2]                               | one JSON object
            {'a': 1, 'a': 2}                     | Duplicate field 'a'
            {'a': [1, 2                          | line 1
            {'a': 1} {'a': 2}                    | more follows
            {'t': [{'1': 1}, {'2': 1}]}          | other slots
            {'t': {'name': 1}}                   | t.name is not a slot
            """)
    void refusesWhatItCannotRead(String text, String message) {
        assertThatThrownBy(() -> parse(text)).isInstanceOf(DataException.class).hasMessageContaining(message);
    }

    @Test
    void refusesDeepNesting() {
        assertThatThrownBy(() -> parse("{'a': " + "[".repeat(100_000)))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("nesting depth");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsFilesWithAByteOrderMarkAndIgnoresUnusedVariables(String charset, @TempDir Path folder)
            throws IOException {
        Path file = Files.writeString(
                folder.resolve("d.json"), "\uFEFF{\"note\": {\"by\": null},\r\n\"N\": 3}", Charset.forName(charset));
        assertThat(DataFiles.read(file, "N"::equals).get("N")).isEqualTo(NdArray.of(3));
    }

    @Test
    void readsBackWhatItWrites() throws IOException {
        double[] awkward = {0.1 + 0.2, 1e-310, -3, Double.NaN, Double.NEGATIVE_INFINITY, 1e300};
        Values values = Values.empty()
                .with("n", 7)
                .with("m", NdArray.of(List.of(2, 3), awkward, false))
                .with("t.1", NdArray.of(new int[] {1, 2}));
        StringWriter text = new StringWriter();
        StanJson.write(values, text);
        assertThat(StanJson.parse(text.toString(), "text")).isEqualTo(values);
    }
}
