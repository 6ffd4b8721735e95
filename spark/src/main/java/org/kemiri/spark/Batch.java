package org.kemiri.spark;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.SparkFiles;
import org.kemiri.KemiriException;
import org.kemiri.cli.SbcJob;
import org.kemiri.io.sbc.SimulationJson;
import org.kemiri.sbc.FitHealth;
import org.kemiri.sbc.RunInfo;
import org.kemiri.sbc.Simulation;
import org.kemiri.sbc.Simulations;
import org.kemiri.sbc.study.Fits;
import scala.Function1;
import scala.Tuple2;
import scala.collection.Iterator;

/**
 * The task that an executor runs on a partition of fits, each named by its number or its study's task. It gives their results as JSON, which suits any
 * {@code spark.serializer}, and then the user's mistake that cut them short, or an empty text. Thrown, a mistake would
 * be retried and shown with a stack trace.
 *
 * @param inputs the driver's {@link #describe description} of the run
 */
record Batch(List<String> arguments, Shipment shipment, String inputs)
        implements Function1<Iterator<String>, Tuple2<String[], String>>, Serializable {
    /** Shared by an executor's tasks, so that it compiles the model once. */
    private static final Map<Shipment, UnaryOperator<String>> PREPARED = new ConcurrentHashMap<>();

    /** What the driver and an executor must agree on for their simulations to be the same. */
    static String describe(RunInfo info) {
        return info.settings() + " " + new TreeMap<>(info.hashes()) + " "
                + info.quantities().hashCode();
    }

    static String describe(Fits fits) {
        return new TreeMap<>(fits.inputs()).toString();
    }

    static String name(List<Double> task) {
        return task.stream().map(String::valueOf).collect(Collectors.joining(" "));
    }

    @Override
    public Tuple2<String[], String> apply(Iterator<String> names) {
        Path root = Path.of(SparkFiles.get(shipment.archiveName())).normalize();
        List<String> results = new ArrayList<>();
        String mistake = "";
        try {
            UnaryOperator<String> fit = PREPARED.computeIfAbsent(shipment, unprepared -> prepare(root));
            while (names.hasNext()) {
                results.add(fit.apply(names.next()));
            }
        } catch (KemiriException e) {
            mistake = shipment.restorePaths(root, String.valueOf(e.getMessage()));
        }
        return new Tuple2<>(results.toArray(String[]::new), mistake);
    }

    private UnaryOperator<String> prepare(Path root) {
        SbcJob job = new SbcJob(arguments);
        UnaryOperator<Path> locate = path -> shipment.locate(root, path);
        if (job.isStudy()) {
            Fits fits = onExecutor(() -> job.prepareStudy(locate));
            requireSame(describe(fits));
            return name -> {
                Fits.Result result =
                        fits.run(Stream.of(name.split(" ")).map(Double::valueOf).toList());
                return SimulationJson.write(
                        new Fits.Result(result.task(), restorePaths(root, result.health()), result.values()));
            };
        }
        Simulations simulations = onExecutor(() -> job.prepare(locate));
        requireSame(describe(simulations.info()));
        return number -> {
            Simulation result = simulations.simulate(Integer.parseInt(number));
            return SimulationJson.write(new Simulation(
                    result.number(), result.rejections(), restorePaths(root, result.health()), result.quantities()));
        };
    }

    private static <T> T onExecutor(Supplier<T> preparation) {
        try {
            return preparation.get();
        } catch (KemiriException e) {
            throw new KemiriException("on a Spark executor, " + e.getMessage(), e);
        }
    }

    private void requireSame(String found) {
        if (!found.equals(inputs)) {
            throw new KemiriException("a Spark executor does not get the same simulations as the driver. Either a file"
                    + " changed as the run began, or Java code uses more than its data and the random generator that"
                    + " it is handed.\n  driver:   " + inputs + "\n  executor: " + found);
        }
    }

    private FitHealth restorePaths(Path root, FitHealth health) {
        return health.status() == FitHealth.Status.FAILED
                ? FitHealth.failed(shipment.restorePaths(root, health.failure()))
                : health;
    }
}
