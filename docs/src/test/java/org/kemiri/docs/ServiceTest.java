package org.kemiri.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kemiri.Dim;
import org.kemiri.Index;
import org.kemiri.Model;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Real;
import org.kemiri.Table;
import org.kemiri.Values;
import org.kemiri.Vec;
import org.kemiri.sampler.Convergence;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.RealDraws;
import org.kemiri.sampler.Sampling;
import org.kemiri.sampler.VecDraws;
import org.kemiri.stan.Stan;

class ServiceTest {
    private static final String SALES = "jdbc:h2:mem:;INIT=RUNSCRIPT FROM 'examples/sales.sql'";

    static final class Stores extends Model {
        final Dim n = dim("N"), stores = dim("J");
        final Index store = index("store", n, stores);
        final Real base = param("base", normal(0, 50));
        final Vec level = param("level", stores, normal(base, 10));
        final Vec units = observe("units", n, normal(level.at(store), 15).allowMissing());
    }

    private final Stores m = new Stores();
    private final Program program = m.compile();

    private static Table query(String sql) throws SQLException {
        try (Connection db = DriverManager.getConnection(SALES)) {
            return Table.of(db.createStatement().executeQuery(sql));
        }
    }

    @Test
    void oneProcessFitsAndAnotherPredicts(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("demand.fit");
        assertThat(Examples.run("Demand", "fit", file, SALES)).contains("dropped 3 rows", "The best is by store");
        assertThat(Fit.load(file).real("elasticity").mean()).isCloseTo(-1.5, within(0.15));
        String served = Examples.run("Demand", "serve", file);
        double[] known = Examples.figures(served, "store 3:");
        assertThat(known[0]).isCloseTo(Math.exp(4 + 0.6 * Math.sin(3)) * Math.pow(2, -1.5), withinPercentage(20));
        assertThat(Examples.figures(served, "opens in May:")[1]).isGreaterThan(1.5 * known[1]);
    }

    /** Each of 12 differences is allowed 5 standard errors: a false alarm for one seed in 100,000. */
    @Test
    void shufflingTheRowsChangesNoLabelledResult() throws SQLException {
        VecDraws ordered = Sampling.defaults()
                .run(program.bind(query("SELECT * FROM sales")))
                .get(m.level);
        VecDraws shuffled = Sampling.defaults()
                .withSeed(2)
                .run(program.bind(query("SELECT * FROM sales ORDER BY unit_price")))
                .get(m.level);
        assertThat(shuffled.labels()).hasSize(12).isEqualTo(ordered.labels());
        for (String store : ordered.labels()) {
            assertThat(shuffled.at(store).mean())
                    .isCloseTo(
                            ordered.at(store).mean(),
                            within(5 * Math.hypot(error(ordered.at(store)), error(shuffled.at(store)))));
        }
    }

    /** With known variances the model is conjugate. Each figure is allowed 5 standard errors. */
    @Test
    void aNewStoresPredictionMatchesTheClosedForm() throws SQLException {
        Posterior posterior = program.bind(query("SELECT * FROM sales WHERE units IS NOT NULL"));
        int[] store = posterior.data().get(m.store);
        double[] units = posterior.data().get(m.units);
        double precision = 1.0 / (50 * 50);
        double weighted = 0;
        for (int j = 0; j < 12; j++) {
            int own = j;
            var rows = IntStream.range(0, store.length)
                    .filter(i -> store[i] == own)
                    .mapToDouble(i -> units[i])
                    .summaryStatistics();
            double weight = 1 / (10 * 10 + 15.0 * 15 / rows.getCount());
            precision += weight;
            weighted += weight * rows.getAverage();
        }
        Draws next = Sampling.defaults()
                .withDraws(10_000)
                .run(posterior)
                .predict(Table.empty().with("store", "new"), new Random(1));
        for (var expected : Map.of(m.level, 1 / precision + 100, m.units, 1 / precision + 100 + 225)
                .entrySet()) {
            RealDraws draws = next.get(expected.getKey()).at(0);
            assertThat(draws.mean()).isCloseTo(weighted / precision, within(5 * error(draws)));
            assertThat(draws.sd())
                    .isCloseTo(Math.sqrt(expected.getValue()), withinPercentage(500 / Math.sqrt(2.0 * draws.size())));
        }
    }

    @Test
    void nullIsNeverZeroAndFixedWidthKeysAreTrimmed() throws SQLException {
        Values data = program.bind(
                        query(
                                "SELECT * FROM (VALUES (CAST('a' AS CHAR(4)), 0), (CAST('b' AS CHAR(4)), NULL)) AS t(store, units)"))
                .data();
        assertThat(data.get(m.units)).containsExactly(0, Double.NaN);
        assertThat(data.get("J").labels()).containsExactly("a", "b");
        assertThatThrownBy(() -> program.bind(query("SELECT * FROM (VALUES (1, 2), (NULL, 3)) AS t(store, units)")))
                .hasMessageStartingWith("STORE is missing in row 2");
    }

    @Test
    void aStanProgramTakesTheSameTablesAndPredictsByLabel() throws SQLException, IOException {
        Program stan = Stan.parse("""
                data { int N, J, M; array[N] int<lower=1, upper=J> store; vector[N] units; array[M] int<lower=1, upper=J> ask; }
                transformed data { real noise = std_normal_rng(); }
                parameters { vector[J] level; }
                model { level ~ normal(0, 50); units ~ normal(level[store], 15); }
                generated quantities { vector[M] answer = level[ask] + noise; }
                """).compile();
        Values asked = Values.empty().with("ask", NdArray.ofLabels(new String[] {"store 0"}));
        Fit fit = Sampling.defaults()
                .withDraws(50)
                .run(stan.bind(
                        stan.complete(
                                query("SELECT * FROM sales").completeRows(stan).valuesFor(stan, asked)),
                        -7));
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        fit.save(saved);
        Draws next = Fit.load(new ByteArrayInputStream(saved.toByteArray()), stan)
                .predict(Table.empty().with("ask", "store 10", "store 0"), new Random(1));
        assertThat(next.real("answer[2]").toArray())
                .isEqualTo(fit.real("answer[1]").toArray());
        assertThat(next.real("answer[1]").mean() - next.real("answer[2]").mean())
                .isCloseTo(fit.real("level[11]").mean() - fit.real("level[1]").mean(), within(1e-9));
        assertThatThrownBy(() -> fit.model().strict().predict(Table.empty().with("ask", "new"), new Random(1)))
                .hasMessageContaining("the fit never saw new along J");
    }

    private static double error(RealDraws draws) {
        return Convergence.row(draws.byChain()).mcseMean();
    }
}
