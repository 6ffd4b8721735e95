package org.kemiri.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.DataException;
import org.kemiri.NdArray;
import org.kemiri.Program;
import org.kemiri.Table;
import org.kemiri.Values;
import org.kemiri.stan.Stan;

/** A cell means the same in a CSV file, in JSON, in a record and in a database. */
class SameCellTest {
    private static final Program NUMBERS =
            Stan.parse("data { int N; vector[N] y; }").compile();
    private static final Program LABELS = Stan.parse("data { int N; int J; array[N] int<lower=1, upper=J> y; }")
            .compile();

    @TempDir
    Path folder;

    record Row(Object y) {}

    private static Table query(String sql) throws SQLException {
        try (Connection db = DriverManager.getConnection("jdbc:h2:mem:")) {
            return Table.of(db.createStatement().executeQuery(sql));
        }
    }

    private static NdArray bound(Program program, Table table) {
        return program.bind(table).data().get("y");
    }

    private NdArray read(Program program, String file, String text) throws IOException {
        Values data = DataFiles.of(program).read(List.of(Files.writeString(folder.resolve(file), text)));
        return program.bind(data).data().get("y");
    }

    /** JSON has numbers of its own, so its text is only ever a label. */
    private List<Callable<NdArray>> sources(Program program, String joined) {
        String[] cells = joined.split(";", -1);
        List<Callable<NdArray>> sources = new ArrayList<>(List.of(
                () -> read(program, "d.csv", "y,other\n" + join(cells, "\"%s\",1", "\n")),
                () -> bound(program, Table.of(Stream.of(cells).map(Row::new).toList())),
                () -> bound(program, query("select c1 as y from values " + join(cells, "('%s')", ",")))));
        if (program == LABELS) {
            sources.add(() -> read(program, "d.json", "{\"y\": [" + join(cells, "\"%s\"", ",") + "]}"));
        }
        return sources;
    }

    private static String join(String[] cells, String format, String between) {
        return Stream.of(cells).map(format::formatted).collect(Collectors.joining(between));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1.5; 4 ;1E3 | [1.5, 4.0, 1000.0]",
                "2,5;4 | [2.5, 4.0]",
                "true;FALSE;1 | [1.0, 0.0, 1.0]",
                "\u22122;-inf | [-2.0, -Infinity]"
            })
    void numbers(String cells, String expected) throws Exception {
        for (Callable<NdArray> source : sources(NUMBERS, cells)) {
            assertThat(source.call()).hasToString(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "rome; oslo ;rome | [oslo, rome]",
                "k\u00f6ln;ko\u0308ln | [k\u00f6ln]",
                "02134;10001 | [02134, 10001]",
                "9007199254740993;9007199254740992 | [9007199254740992, 9007199254740993]",
                "205;-7;101 | [-7, 101, 205]"
            })
    void labels(String cells, String expected) throws Exception {
        for (Callable<NdArray> source : sources(LABELS, cells)) {
            assertThat(source.call().labels()).hasToString(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "false | 1.5;;4 | missing",
                "false | 1.5;NA | missing",
                "false | 1.5;2,5 | is not a plain number",
                "false | 1.5;4 kg | is not a number",
                "true | rome;NA | missing",
                "true | rome;;oslo | missing",
                "true | rome;Rome | is nearly",
                "true | 007;7 | is nearly",
                "true | rome;oslo;2 | a number in a column of labels"
            })
    void refusals(boolean labels, String cells, String cause) {
        for (Callable<NdArray> source : sources(labels ? LABELS : NUMBERS, cells)) {
            assertThatThrownBy(source::call).isInstanceOf(DataException.class).hasMessageContaining(cause);
        }
    }

    @Test
    void eachCellCountsAsWhatItIs() throws SQLException {
        List<Row> mixed = List.of(new Row(1.5), new Row(""), new Row("NA"), new Row(BigInteger.TEN), new Row("0.25"));
        Table complete = Table.of(mixed).completeRows(NUMBERS);
        assertThat(complete.droppedRows()).isEqualTo(2);
        assertThat(bound(NUMBERS, complete).toDoubles()).containsExactly(1.5, 10, 0.25);
        assertThat(bound(NUMBERS, query("select cast(0.1 as real) as y")).toDoubles())
                .containsExactly(0.1);
    }

    @Test
    void columnsMayShareANameUnlessTheModelMustChoose() throws SQLException {
        assertThat(bound(NUMBERS, query("select 1 as id, 2.5 as y, 2 as id, 2.5 as y, X'FFFE00' as picture"))
                        .toDoubles())
                .containsExactly(2.5);
        assertThatThrownBy(() -> bound(NUMBERS, query("select 1 as y, 2 as y")))
                .hasMessageContaining("two columns named Y");
    }

    @Test
    void aListedLabelStandsHoweverItLooks() {
        Table table = Table.empty().with("y", "NA", "3+", "1").withOrder("y", "1", "3+", "NA");
        assertThat(bound(LABELS, table).toDoubles()).containsExactly(3, 2, 1);
    }
}
