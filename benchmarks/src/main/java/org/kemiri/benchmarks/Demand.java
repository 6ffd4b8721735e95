package org.kemiri.benchmarks;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.kemiri.Dim;
import org.kemiri.Index;
import org.kemiri.Ints;
import org.kemiri.Model;
import org.kemiri.Real;
import org.kemiri.Vec;

/** A hierarchical model of units sold, with simulated sales. */
final class Demand extends Model {
    public record Sale(String store, double price, int units) {}

    private final Dim rows = dim("N");
    private final Dim stores = dim("J");
    final Index store = index("store", rows, stores);
    final Vec price = data("price", rows);
    final Real elasticity = param("elasticity", normal(-1, 1));
    final Real precision = param("precision", gamma(2, 0.1));
    final Vec level = param("level", stores, normal(param("base", normal(3, 1)), param("spread", halfNormal(1))));
    private final Vec centred = price.log().minus(price.log().mean());
    final Ints units =
            observe("units", rows, negativeBinomialLog(centred.times(elasticity).plus(level.at(store)), precision));

    static List<Sale> sales(int rows, int stores) {
        Random rng = new Random(1);
        List<String> names =
                IntStream.range(0, stores).mapToObj(store -> "store " + store).toList();
        return IntStream.range(0, rows)
                .mapToObj(row -> {
                    double price = 1 + 2 * rng.nextDouble();
                    double logMean = 4 + 0.6 * Math.sin(row % stores) - 1.5 * Math.log(price);
                    return new Sale(names.get(row % stores), price, (int) Math.exp(logMean + 0.3 * rng.nextGaussian()));
                })
                .toList();
    }
}
