package org.kemiri.io.draws;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.kemiri.Layout;

class ColumnsTest {
    private static final Layout LAYOUT = new Layout.Builder()
            .add("m", Layout.Role.PARAMETER, false, List.of(2, 2))
            .add("empty", Layout.Role.PARAMETER, false, List.of(0))
            .add("t.1", Layout.Role.GENERATED, true, List.of(2))
            .add("t.2", Layout.Role.GENERATED, false, List.of(2, 2))
            .add("sigma.y", Layout.Role.GENERATED, false, List.of())
            .build();

    @Test
    void theSlotsOfATupleStayTogether() {
        assertThat(Columns.of(LAYOUT, role -> true, tuple -> 1).after(List.of("lp__")))
                .containsExactly(
                        "lp__", "m.1.1", "m.2.1", "m.1.2", "m.2.2", "t.1:1", "t.1:2.1", "t.1:2.2", "t.2:1", "t.2:2.1",
                        "t.2:2.2", "sigma.y");
    }

    @Test
    void eachColumnReadsBackAsTheElementThatItHolds() {
        for (Columns columns : List.of(Columns.of(LAYOUT), Columns.of(LAYOUT, role -> true, tuple -> 1))) {
            assertThat(columns.after(List.of()).stream().map(Columns::printedName))
                    .containsExactlyElementsOf(Arrays.stream(columns.positions())
                            .mapToObj(LAYOUT.columnNames()::get)
                            .toList());
        }
    }
}
