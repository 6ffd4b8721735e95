package org.kemiri;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableTest {
    record Sale(String store, Double unitPrice, boolean promoted, Integer units, double area) {}

    static final class Sales extends Model {
        final Dim n = dim("N"), stores = dim("J");
        final Index store = index("store", n, stores);
        final Vec price = data("unit_price", n), promoted = data("promoted", n), area = data("area", stores);
        final Vec level = param("level", stores, normal(area, 1));
        final Ints units = observe(
                "units",
                n,
                poissonLog(level.at(store).plus(price).plus(promoted)).allowMissing());
    }

    static final class Design extends Model {
        final Dim n = dim("N"), k = dim("K");
        final Mat x = data("X", n, k);
        final Vec beta = param("beta", k, normal(0, 1));
    }

    private final Sales m = new Sales();
    private final Program program = m.compile();
    private final List<Sale> sales = List.of(
            new Sale("s10", 1.5, true, 3, 80),
            new Sale("s9", 2.0, false, null, 50),
            new Sale("s10", 2.5, false, 0, 80));

    @Test
    void recordsBindByNameWithKeysAsLabels() {
        Posterior posterior = program.bind(Table.of(sales));
        Values data = posterior.data();
        assertThat(posterior.layout().labels("level", 0)).containsExactly("s9", "s10");
        assertThat(data.get(m.store)).containsExactly(1, 0, 1);
        assertThat(data.get(m.price)).containsExactly(1.5, 2, 2.5);
        assertThat(data.get(m.promoted)).containsExactly(1, 0, 0);
        assertThat(data.get(m.area)).containsExactly(50, 80);
        assertThat(data.get("units").toDoubles()).containsExactly(3, Double.NaN, 0);
    }

    @Test
    void aNullIsAnErrorUnlessItsRowIsDropped() {
        List<Sale> gappy = new ArrayList<>(sales);
        gappy.add(1, new Sale("s3", null, true, 1, 10));
        Table table = Table.of(gappy);
        assertThatThrownBy(() -> program.bind(table)).hasMessageStartingWith("unitPrice is missing in row 2.");
        Table complete = table.completeRows(program);
        assertThat(complete.droppedRows()).isEqualTo(1);
        assertThat(program.bind(complete).data())
                .isEqualTo(program.bind(Table.of(sales)).data());
    }

    @Test
    void aGroupsValueMustBeTheSameInAllItsRows() {
        Table table = Table.of(List.of(sales.get(0), new Sale("s10", 1.0, true, 1, 81)));
        assertThatThrownBy(() -> program.bind(table))
                .hasMessage("area has one value for each store, but differs between row 1 and row 2");
    }

    @Test
    void integerKeysAreLabelsAndGroupsMayHaveATableOfTheirOwn() {
        Table rows = Table.empty()
                .with("STORE", 7001, 12, 7001)
                .with("UNIT_PRICE", 1, 2, 3)
                .with("PROMOTED", 0, 0, 0)
                .with("UNITS", 1, 1, 1);
        Table stores = Table.empty().with("store", 7001, 500, 12).with("area", 3, 2, 1);
        for (List<Table> order : List.of(List.of(rows, stores), List.of(stores, rows))) {
            Posterior posterior =
                    program.bind(order.get(1).valuesFor(program, order.get(0).valuesFor(program, Values.empty())));
            assertThat(posterior.layout().labels("level", 0)).containsExactly("12", "500", "7001");
            assertThat(posterior.data().get(m.store)).containsExactly(2, 0, 2);
            assertThat(posterior.data().get(m.area)).containsExactly(1, 2, 3);
        }
    }

    @Test
    void aMatrixComesFromNumberedOrListedColumns() {
        Design design = new Design();
        Program matrix = design.compile();
        assertThat(matrix.bind(Table.empty().with("x.2", 3, 4).with("x_1", 1, 2))
                        .data()
                        .get(design.x))
                .isEqualTo(new double[][] {{1, 3}, {2, 4}});
        Posterior listed =
                matrix.bind(Table.empty().with("AGE", 1, 2).with("dose", 3, 4).withMatrix("X", "dose", "age"));
        assertThat(listed.data().get(design.x)).isEqualTo(new double[][] {{3, 1}, {4, 2}});
        assertThat(listed.layout().labels("beta", 0)).containsExactly("dose", "age");
        assertThatThrownBy(() -> matrix.bind(Table.empty().with("x1", 1).with("x3", 1)))
                .hasMessageContaining("numbered with a gap");
    }

    @Test
    void textAndAmbiguityAreRefused() {
        assertThatThrownBy(() -> program.bind(Table.empty().with("unit_price", "1,500")))
                .hasMessageContaining("unit_price in row 1: '1,500' could be a fraction");
        assertThatThrownBy(() -> program.bind(Table.empty().with("UnitPrice", 1).with("UNIT_PRICE", 2)))
                .hasMessageContaining("could be the column of unit_price");
    }
}
