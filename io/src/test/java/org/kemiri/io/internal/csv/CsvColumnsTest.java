package org.kemiri.io.internal.csv;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.kemiri.Layout;
import org.kemiri.Values;
import org.kemiri.stan.Stan;
import org.kemiri.util.internal.ElementNames;

class CsvColumnsTest {
    private static final Layout LAYOUT = new Layout.Builder()
            .add("m", Layout.Role.PARAMETER, false, List.of(2, 2))
            .add("empty", Layout.Role.PARAMETER, false, List.of(0))
            .add("t.1", Layout.Role.GENERATED, true, List.of(2))
            .add("t.2", Layout.Role.GENERATED, false, List.of(2, 2))
            .add("sigma.y", Layout.Role.GENERATED, false, List.of())
            .tuple("t", 1)
            .build();

    @Test
    void theSlotsOfATupleStayTogether() {
        assertThat(CsvColumns.of(LAYOUT).after(List.of("lp__")))
                .containsExactly(
                        "lp__", "m.1.1", "m.2.1", "m.1.2", "m.2.2", "t.1:1", "t.1:2.1", "t.1:2.2", "t.2:1", "t.2:2.1",
                        "t.2:2.2", "sigma.y");
    }

    @Test
    void eachColumnReadsBackAsTheElementThatItHolds() {
        CsvColumns columns = CsvColumns.of(LAYOUT);
        assertThat(columns.after(List.of()).stream().map(CsvColumns::printedName))
                .containsExactlyElementsOf(Arrays.stream(columns.positions())
                        .mapToObj(LAYOUT.columnNames()::get)
                        .toList());
    }

    @Test
    void thePartsOfAComplexNumberLieSideBySide() {
        Layout layout = Stan.parse("parameters { complex z; complex_vector[2] v; array[2] tuple(real, complex) t; }")
                .compile()
                .bind(Values.empty())
                .layout();
        CsvColumns columns = CsvColumns.of(layout);
        assertThat(String.join(" ", columns.after(List.of())))
                .isEqualTo("z.real z.imag v.1.real v.1.imag v.2.real v.2.imag"
                        + " t.1:1 t.1:2.real t.1:2.imag t.2:1 t.2:2.real t.2:2.imag");
        assertThat(CsvColumns.printedName("v.2.imag")).isEqualTo("v[2,imag]");
        assertThat(columns.after(List.of()).stream()
                        .map(CsvColumns::printedName)
                        .map(ElementNames::numbered))
                .containsExactlyElementsOf(Arrays.stream(columns.positions())
                        .mapToObj(layout.columnNames()::get)
                        .toList());
    }

    @Test
    void aProgramsLayoutKnowsWhichAxesBelongToEachTuple() {
        Layout layout = Stan.parse("parameters { array[2] tuple(vector[1], array[1] tuple(real, real)) t; }")
                .compile()
                .bind(Values.empty())
                .layout();
        assertThat(CsvColumns.of(layout).after(List.of()))
                .containsExactly("t.1:1.1", "t.1:2.1:1", "t.1:2.1:2", "t.2:1.1", "t.2:2.1:1", "t.2:2.1:2");
    }
}
