package org.kemiri.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.kemiri.DataException;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.stan.Stan;

class DataFilesTest {
    private static final Program SALES = Stan.parse("""
            data { int N; int J; array[N] int<lower=1, upper=J> city; vector[N] price; array[N] int sold; }
            """).compile();
    private static final String CLEAN = "city,price,sold,note\nrome,1.5,3,a\nk\u00f6ln,-2.25,0,\nrome,1000,12,c\n";

    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private static void assertClean(Values data) {
        assertThat(data.get("N").get(0)).isEqualTo(3);
        assertThat(data.get("J").get(0)).isEqualTo(2);
        assertThat(data.get("city").toDoubles()).containsExactly(2, 1, 2);
        assertThat(data.get("city").labels()).containsExactly("k\u00f6ln", "rome");
        assertThat(data.get("price").toDoubles()).containsExactly(1.5, -2.25, 1000);
        assertThat(data.get("sold").toDoubles()).containsExactly(3, 0, 12);
        SALES.bind(data);
    }

    static Stream<String> asPeopleSaveIt() {
        return Stream.of(
                CLEAN,
                "\uFEFF" + CLEAN.replace("\n", "\r\n"),
                CLEAN.replace(',', '\t').replace("\u00f6", "o\u0308"),
                CLEAN.replace(',', ';').replace('.', ','),
                "sep=;\n" + CLEAN.replace(',', ';'),
                "Sales by city, price included\nprice\n\n" + CLEAN + "\n,,,\n",
                CLEAN.replace("city,price,sold", " City , PRICE,\"Sold\"")
                        .replace(",3,", ", 3.0 ,")
                        .replace("1000", "1E+03"),
                CLEAN.replace("\nk", "\n\n# checked\nk")
                        .replace("-2", "\u22122")
                        .replace(",a", ",\"a,\nb\""));
    }

    @ParameterizedTest
    @MethodSource("asPeopleSaveIt")
    void variationsGiveTheCleanResult(String text) throws IOException {
        assertClean(DataFiles.of(SALES).read(List.of(write("sales.csv", text))));
    }

    static Stream<Arguments> doubtful() {
        return Stream.of(
                Arguments.of(CLEAN.replace("1.5", ""), "line 2, column 2 (price): the empty cell is a missing value"),
                Arguments.of(CLEAN.replace("k\u00f6ln", "NA"), "'NA' is a missing value"),
                Arguments.of(CLEAN.replace("1000", "\"1,000\""), "'1,000' could be a fraction"),
                Arguments.of("city;price;sold\nrome;1.500;3\n", "'1.500' could be a fraction"),
                Arguments.of(CLEAN.replace("1.5", "1,5"), "line 2 has 5 cells"),
                Arguments.of(CLEAN.replace("1.5", "1.5d"), "'1.5d' is not a number"),
                Arguments.of(CLEAN.replace(",3,", ",3.5,"), "'3.5' is not an integer"),
                Arguments.of(CLEAN.replace("k\u00f6ln", "2"), "a number in a column of labels"),
                Arguments.of(CLEAN + "Total,999.25,15,\n", "line 5 looks like a total"),
                Arguments.of(CLEAN.replace("note", "price"), "two columns are named price"),
                Arguments.of(
                        CLEAN.substring(CLEAN.indexOf('\n')),
                        "no header that names the model's data (city, price, sold)"),
                Arguments.of(CLEAN.replace("rome,1000", "Rome.,1000"), "'Rome.' is nearly 'rome' of line 2"),
                Arguments.of("price\n1\n\n2\n", "line 3 is empty"),
                Arguments.of("city,price,sold\n", "no rows"),
                Arguments.of("", "The file is empty"));
    }

    @ParameterizedTest
    @MethodSource("doubtful")
    void doubtfulFilesAreRefusedWithTheCause(String text, String message) throws IOException {
        Path file = write("sales.csv", text);
        assertThatThrownBy(() -> DataFiles.of(SALES).read(List.of(file)))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(message);
    }

    @Test
    void allProblemsComeAtOnce() throws IOException {
        Path file = Files.writeString(
                folder.resolve("sales.csv"),
                CLEAN.replace("1.5", "n/a").replace("12", "l2"),
                StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> DataFiles.of(SALES).read(List.of(file)))
                .hasMessageContainingAll(
                        "3 problems", "line 2, column 2", "line 3, column 1", "not UTF-8", "line 4, column 3");
    }

    @Test
    void incompleteRowsAreDroppedOnRequestAndCounted() throws IOException {
        List<String> notes = new ArrayList<>();
        Path file = write("sales.csv", CLEAN + "oslo,NA,1,d\n");
        assertClean(
                DataFiles.of(SALES).withDropIncomplete(true).onNote(notes::add).read(List.of(file)));
        assertThat(String.join("\n", notes)).contains("Dropped 1 of the 4 rows", "1 = k\u00f6ln, 2 = rome");
    }

    @Test
    void filesOfAnyFormatCombineUnlessTheyDisagree() throws IOException {
        Path json = write("a.json", "{\"city\": [\"rome\", \"k\u00f6ln\", \"rome\"], \"title\": \"Sales\"}");
        Path dump = write("b.R", "sold <- c(3, 0, 12)");
        Path table = write("c.tsv", "price\tsold\n1.5\t3\n-2.25\t0\n1000\t12\n");
        assertClean(DataFiles.of(SALES).read(List.of(table, json, dump)));
        Path other = write("d.csv", "price\n1\n2\n3\n");
        assertThatThrownBy(() -> DataFiles.of(SALES).read(List.of(table, other)))
                .hasMessageContaining("different values for price");
    }
}
