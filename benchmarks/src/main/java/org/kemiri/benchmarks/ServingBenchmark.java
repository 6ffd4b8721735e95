package org.kemiri.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.kemiri.Program;
import org.kemiri.Table;
import org.kemiri.Values;
import org.kemiri.internal.math.Variates;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.RealDraws;
import org.kemiri.sampler.Sampling;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Saving, loading and predicting from a fit of 100 stores with 4000 draws. */
@SuppressWarnings("NullAway.Init")
public class ServingBenchmark extends Timed {
    private final Demand m = new Demand();
    private final Program program = m.compile();
    private final RandomGenerator rng = new SplittableRandom(1);
    private final Map<String, double[]> levels = new HashMap<>();

    @Param("store 42")
    public String store;

    @Param("2.5")
    public double price;

    private Fit fit;
    private Path file;
    private double[] elasticity;
    private double[] precision;
    private double centre;

    @Setup
    public void setUp() throws IOException {
        List<Demand.Sale> sales = Demand.sales(600, 100);
        file = Files.createTempFile("kemiri", ".fit");
        Sampling.defaults().run(program.bind(Table.of(sales))).save(file);
        fit = load();
        fit.get(m.level)
                .labels()
                .forEach(label -> levels.put(label, fit.get(m.level).at(label).toArray()));
        elasticity = fit.get(m.elasticity).toArray();
        precision = fit.get(m.precision).toArray();
        centre = sales.stream()
                .mapToDouble(sale -> Math.log(sale.price()))
                .average()
                .orElseThrow();
    }

    @TearDown
    public void tearDown() throws IOException {
        Files.delete(file);
    }

    /** Includes forcing the file to the disk. */
    @Benchmark
    public void save() throws IOException {
        fit.save(file);
    }

    @Benchmark
    public Fit load() throws IOException {
        return Fit.load(file, program);
    }

    @Benchmark
    public RealDraws predictOneRow() {
        return fit.predict(Values.empty().with(m.store, store).with(m.price, price), rng)
                .get(m.units)
                .at(0);
    }

    /** The same prediction from plain arrays, with the same gamma and Poisson generators. */
    @Benchmark
    public int[] predictOneRowByHand() {
        double[] level = Objects.requireNonNull(levels.get(store));
        double centred = Math.log(price) - centre;
        int[] units = new int[level.length];
        for (int draw = 0; draw < units.length; draw++) {
            double logRate = level[draw] + elasticity[draw] * centred + Variates.logGamma(rng, precision[draw]);
            units[draw] = (int) Variates.poisson(rng, Math.exp(logRate) / precision[draw]);
        }
        return units;
    }
}
