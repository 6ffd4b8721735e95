package org.kemiri.spark;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkFiles;
import org.kemiri.KemiriException;
import org.kemiri.cli.SbcJob;
import org.kemiri.io.sbc.SimulationJson;
import org.kemiri.sbc.FitHealth;
import org.kemiri.sbc.RunInfo;
import org.kemiri.sbc.Simulation;
import org.kemiri.sbc.Simulations;
import scala.Function1;
import scala.Tuple2;
import scala.collection.Iterator;

/**
 * The task that an executor runs on a partition of simulation numbers. It gives their results as JSON, which suits any
 * {@code spark.serializer}, and then the user's mistake that cut them short, or an empty text. Thrown, a mistake would
 * be retried and shown with a stack trace.
 *
 * @param inputs the driver's {@link #describe description} of the run
 */
record Batch(List<String> arguments, Shipment shipment, String inputs)
        implements Function1<Iterator<Integer>, Tuple2<String[], String>>, Serializable {
    /** Shared by an executor's tasks, so that it compiles the model once. */
    private static final Map<Shipment, Simulations> PREPARED = new ConcurrentHashMap<>();

    /** What the driver and an executor must agree on for their simulations to be the same. */
    static String describe(RunInfo info) {
        return info.settings() + " " + new TreeMap<>(info.hashes()) + " "
                + info.quantities().hashCode();
    }

    @Override
    public Tuple2<String[], String> apply(Iterator<Integer> numbers) {
        Path root = Path.of(SparkFiles.get(shipment.archiveName())).normalize();
        List<String> results = new ArrayList<>();
        String mistake = "";
        try {
            Simulations simulations = PREPARED.computeIfAbsent(shipment, unprepared -> prepare(root));
            while (numbers.hasNext()) {
                results.add(SimulationJson.write(restorePaths(root, simulations.simulate(numbers.next()))));
            }
        } catch (KemiriException e) {
            mistake = shipment.restorePaths(root, String.valueOf(e.getMessage()));
        }
        return new Tuple2<>(results.toArray(String[]::new), mistake);
    }

    private Simulations prepare(Path root) {
        Simulations simulations;
        try {
            simulations = new SbcJob(arguments).prepare(path -> shipment.locate(root, path));
        } catch (KemiriException e) {
            throw new KemiriException("on a Spark executor, " + e.getMessage(), e);
        }
        String found = describe(simulations.info());
        if (!found.equals(inputs)) {
            throw new KemiriException("a Spark executor does not get the same simulations as the driver. Either a file"
                    + " changed as the run began, or Java code uses more than its data and the random generator that"
                    + " it is handed.\n  driver:   " + inputs + "\n  executor: " + found);
        }
        return simulations;
    }

    private Simulation restorePaths(Path root, Simulation simulation) {
        if (simulation.health().status() != FitHealth.Status.FAILED) return simulation;
        String reason = shipment.restorePaths(root, simulation.health().failure());
        return new Simulation(simulation.number(), simulation.rejections(), FitHealth.failed(reason), List.of());
    }
}
