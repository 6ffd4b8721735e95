package org.kemiri.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.Program;
import org.kemiri.Table;
import org.kemiri.Values;
import org.kemiri.stan.Stan;

/** Which lines of which files are the rows. */
class TableLayoutsTest {
    private static final Program PAIRS =
            Stan.parse("data { int N; vector[N] x; vector[N] y; }").compile();
    private static final Program GROUPS = Stan.parse(
                    "data { int N; int J; array[N] int<lower=1, upper=J> g; vector[N] y; vector[J] area; }")
            .compile();

    @TempDir
    Path folder;

    private Values read(DataFiles reader, String... texts) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String text : texts) {
            files.add(
                    Files.writeString(folder.resolve(files.size() + (text.startsWith("{") ? ".json" : ".txt")), text));
        }
        return reader.read(files);
    }

    private Values dropping(Program program, String... texts) throws IOException {
        return read(DataFiles.of(program).withDropIncomplete(true), texts);
    }

    @Test
    void aRowIsDroppedFromEveryTableThatHoldsIt() throws IOException {
        Values data = dropping(PAIRS, "id,x\n1,1\n2,NA\n3,3\n4,4\n5,5\n", "id,y\n1,10\n2,20\n3,30\n4,40\n5,NA\n");
        assertThat(data.get("x").toDoubles()).containsExactly(1, 3, 4);
        assertThat(data.get("y").toDoubles()).containsExactly(10, 30, 40);
    }

    @Test
    void aTableOfGroupsKeepsItsRows() throws IOException {
        Values data = dropping(GROUPS, "g,y\nb,1\na,NA\na,3\n", "g,area\na,10\nb,20\nc,30\n");
        assertThat(data.get("g").toDoubles()).containsExactly(2, 1);
        assertThat(data.get("area").toDoubles()).containsExactly(10, 20, 30);
    }

    @Test
    void rowsThatWouldNoLongerPairUpAreRefused() {
        assertThatThrownBy(() -> dropping(PAIRS, "x\n1\nNA\n3\n", "y\n10\n30\n"))
                .hasMessageContaining("they have 3 and 2 rows");
        assertThatThrownBy(() -> dropping(PAIRS, "x\n1\nNA\n3\n", "{\"y\": [10, 20]}"))
                .hasMessageContaining("no longer pairs up with y");
        assertThatThrownBy(() -> dropping(GROUPS, "g,y\n1,1\n2,2\n", "area\nNA\n20\n30\n"))
                .hasMessageContaining("g points to these rows by position");
        Values xs =
                Table.empty().with("x", 1, Double.NaN, 3).completeRows(PAIRS).valuesFor(PAIRS, Values.empty());
        Table ys = Table.empty().with("y", 10, 20, Double.NaN).completeRows(PAIRS);
        assertThatThrownBy(() -> ys.valuesFor(PAIRS, xs)).hasMessageContaining("no longer pairs up with x");
    }

    @Test
    void tablesInDifferentOrdersAreNotPaired() throws IOException {
        assertThatThrownBy(() -> read(DataFiles.of(PAIRS), "id,x\n1,1\n2,2\n", "id,y\n2,20\n1,10\n"))
                .hasMessageContaining("id is '1' in line 2 of the first and '2' in line 2 of the second");
        Values noted = read(DataFiles.of(PAIRS), "note,x\na,1\nb,2\n", "note,y\nc,10\nd,20\n");
        assertThat(noted.get("y").toDoubles()).containsExactly(10, 20);
    }

    @Test
    void aTableMayBeWide() throws IOException {
        Program wide = Stan.parse("data { int N; int K; matrix[N, K] x; vector[N] y; }")
                .compile();
        String header = IntStream.rangeClosed(1, 20_000).mapToObj(k -> "x" + k).collect(Collectors.joining(","));
        Values data = read(DataFiles.of(wide), header + ",y\n" + header.replace("x", "") + ",7\n");
        assertThat(data.get("x").sizes()).containsExactly(1, 20_000);
        assertThat(data.get("x").get(19_999)).isEqualTo(20_000);
        assertThat(data.get("y").get(0)).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"town\" \"x\" \"y\"\n\"1\" \"new york\" 1.5 2\n\"2\" \"oslo\" 3 -4\n",
                "x\ty\n1\t1.5\t2\n2\t3\t-4\n",
                "\"\",\"x\",\"y\"\n\"1\",1.5,2\n\"2\",3,-4\n",
                "# x and y\n  x    y\n1.5    2  \n\n  3   -4\n"
            })
    void spacesAndRowNumbersAreRead(String text) throws IOException {
        Values data = read(DataFiles.of(PAIRS), text);
        assertThat(data.get("x").toDoubles()).containsExactly(1.5, 3);
        assertThat(data.get("y").toDoubles()).containsExactly(2, -4);
    }

    @Test
    void otherExtraCellsAreRefusedWithTheCause() {
        assertThatThrownBy(() -> read(DataFiles.of(PAIRS), "\"x\" \"y\"\n\"Mazda\" 1.5 2\n"))
                .hasMessageContaining("row.names = FALSE");
        assertThatThrownBy(() -> read(DataFiles.of(PAIRS), "town x y\noslo 3 4\nnew york 1.5 2\n"))
                .hasMessageContaining("a label with a space needs quotes");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,x,y\n1,1,5\n2,2,7\nSum,3,12\n",
                "x,y,note\n1,5,a\n2,7,b\n1.5,6,Average:\n",
                "id,x,y\n1,1,5\n2,2,7\n,3,12\n",
                "x,y\n1,5\n2,7\n4,-1\n7,11\n",
                "x,y\n0.33,1\n0.33,1\n0.33,1\n1.11,1\n2.02,1\n4.13,1\n"
            })
    void aFooterOfTotalsIsNotAnObservation(String text) {
        assertThatThrownBy(() -> read(DataFiles.of(PAIRS), text)).hasMessageContaining("looks like a total");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x,y\n1,10\n2,20\n3,30\n",
                "x,y\n1,0\n-1,0\n1,1\n-1,0\n1,0\n1,1\n",
                "x,y,kind\n1,5,mean\n2,7,max\n4,1,mean\n"
            })
    void aChanceSumIsAnObservation(String text) throws IOException {
        assertThat(read(DataFiles.of(PAIRS), text).get("N").get(0))
                .isEqualTo(text.lines().count() - 1.0);
    }
}
