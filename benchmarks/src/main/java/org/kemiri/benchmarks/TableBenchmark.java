package org.kemiri.benchmarks;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Table;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** From rows with 1000 text keys to a posterior. The time for JDBC includes that of an in-memory H2 query. */
@SuppressWarnings("NullAway.Init")
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class TableBenchmark extends Timed {
    @Param("1000000")
    public int rows;

    private final Program program = new Demand().compile();
    private List<Demand.Sale> sales;
    private Connection database;

    @Setup
    public void setUp() throws SQLException {
        sales = Demand.sales(rows, 1000);
        database = DriverManager.getConnection("jdbc:h2:mem:;OPTIMIZE_REUSE_RESULTS=FALSE;LAZY_QUERY_EXECUTION=TRUE");
        try (Statement statement = database.createStatement()) {
            statement.execute("CREATE TABLE sales (store VARCHAR, price DOUBLE, units INT)");
        }
        try (PreparedStatement insert = database.prepareStatement("INSERT INTO sales VALUES (?, ?, ?)")) {
            for (Demand.Sale sale : sales) {
                insert.setString(1, sale.store());
                insert.setDouble(2, sale.price());
                insert.setInt(3, sale.units());
                insert.execute();
            }
        }
    }

    @TearDown
    public void tearDown() throws SQLException {
        database.close();
    }

    @Benchmark
    public Posterior bindRecords() {
        return program.bind(Table.of(sales));
    }

    @Benchmark
    public Posterior bindResultSet() throws SQLException {
        try (Statement statement = database.createStatement();
                ResultSet result = statement.executeQuery("SELECT * FROM sales")) {
            return program.bind(Table.of(result));
        }
    }
}
