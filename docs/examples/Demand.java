import java.io.IOException;
import java.nio.file.Path;
import java.sql.*;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.kemiri.*;
import org.kemiri.sampler.*;

/** A nightly job fits demand from a database, and another process serves predictions: "fit FILE URL", "serve FILE". */
public final class Demand {
    /** Units sold fall with the price, from a level that is each store's own or else the same for all. */
    static final class Sales extends Model {
        final Dim days = dim("N"), stores = dim("J");
        final Index store = index("store", days, stores);
        final Vec logPrice = data("unit_price", days).log();
        final Real base = param("base", normal(3, 1)), elasticity = param("elasticity", normal(-1, 1));
        final Ints units;

        Sales(boolean byStore) {
            Vec logMean = logPrice.minus(logPrice.mean()).times(elasticity);
            if (byStore) {
                Vec level = param("level", stores, normal(base, param("spread", halfNormal(1))));
                logMean = logMean.plus(level.at(store));
            } else {
                logMean = logMean.plus(base);
            }
            Real precision = param("precision", gamma(2, 0.1));
            units = observe("units", days, negativeBinomialLog(logMean, precision).allowMissing());
        }
    }

    public record Offer(String store, double unitPrice) {}

    static final Sales SALES = new Sales(true);
    static final Program PROGRAM = SALES.compile();

    static void fit(Path file, String url) throws SQLException, IOException {
        Table sales;
        try (Connection db = DriverManager.getConnection(url);
                ResultSet rows = db.createStatement().executeQuery("SELECT store, unit_price, units FROM sales")) {
            sales = Table.of(rows).completeRows(PROGRAM);
        }
        System.out.println("dropped " + sales.droppedRows() + " rows with no price");

        Posterior posterior = PROGRAM.bind(sales);
        Sampling sampling = Sampling.defaults();
        if (file.toFile().exists()) {
            sampling = sampling.startingFrom(Fit.load(file), posterior);
        }
        Fit fit = sampling.run(posterior).requireReliable();
        fit.save(file);

        Fit pooled = Sampling.defaults().run(new Sales(false).compile().bind(sales));
        System.out.println(Comparison.of(Map.of("by store", fit.loo(), "pooled", pooled.loo())));
    }

    static void serve(Path file) throws IOException {
        Fit fit = Fit.load(file, PROGRAM);
        List<Offer> offers = List.of(new Offer("store 3", 2.0), new Offer("opens in May", 2.0));
        VecDraws units = fit.predict(Table.of(offers), new SplittableRandom(1)).get(SALES.units);
        for (int i = 0; i < offers.size(); i++) {
            System.out.println(offers.get(i).store() + ": " + units.at(i).mean() + " " + units.at(i).sd());
        }
    }

    public static void main(String[] args) throws SQLException, IOException {
        if (args[0].equals("fit")) {
            fit(Path.of(args[1]), args[2]);
        } else {
            serve(Path.of(args[1]));
        }
    }
}
