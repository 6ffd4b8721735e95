package org.kemiri.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.kemiri.KemiriException;
import org.kemiri.cli.SbcJob;
import org.kemiri.io.internal.FileErrors;
import org.kemiri.io.sbc.SimulationJson;
import org.kemiri.sbc.Cluster;
import org.kemiri.sbc.Simulation;
import org.kemiri.sbc.study.Fits;
import scala.Tuple2;
import scala.reflect.ClassTag;
import scala.runtime.BoxedUnit;

/** The driver's side of a run: a Spark application in which each batch of fits is one job. */
final class SparkRun implements Cluster.Session, Fits.Cluster.Session {
    /** Executors may still be arriving when a job starts, so it is cut finer than those present need. */
    private static final int LEAST_TASKS = 500;

    private static final int TASKS_PER_SLOT = 4;

    /** How long a failure waits to learn whether it came from Ctrl-C, which stops Spark and the run side by side. */
    private static final long INTERRUPT_MILLIS = 500;

    private final JavaSparkContext context;
    private final Batch batch;

    private SparkRun(JavaSparkContext context, Batch batch) {
        this.context = context;
        this.batch = batch;
    }

    static SparkRun start(SbcJob job, String title, String inputs) {
        Path archive = Path.of(System.getProperty("java.io.tmpdir"));
        Batch batch;
        try {
            archive = Files.createTempFile("kemiri-", ".zip");
            archive.toFile().deleteOnExit();
            batch = new Batch(job.arguments(), Shipment.pack(job.files(), archive), inputs);
        } catch (IOException e) {
            throw FileErrors.writing(archive, e);
        }
        try {
            JavaSparkContext context = new JavaSparkContext(new SparkConf().setIfMissing("spark.log.level", "WARN"));
            context.sc().addArchive(archive.toUri().toString());
            context.setJobDescription(title);
            return new SparkRun(context, batch);
        } catch (Exception e) { // Scala declares no checked exceptions
            if (e instanceof InterruptedException) throw new CancellationException();
            throw new KemiriException("Spark could not start: " + e.getMessage());
        }
    }

    @Override
    public int slots() {
        return context.defaultParallelism();
    }

    @Override
    public void simulate(int first, int last, Consumer<Simulation> results) throws InterruptedException {
        compute(
                IntStream.rangeClosed(first, last).mapToObj(Integer::toString).toList(),
                line -> results.accept(SimulationJson.read(line)));
    }

    @Override
    public void run(List<List<Double>> fits, Consumer<Fits.Result> results) throws InterruptedException {
        compute(fits.stream().map(Batch::name).toList(), line -> results.accept(SimulationJson.readFit(line)));
    }

    private void compute(List<String> names, Consumer<String> results) throws InterruptedException {
        try {
            int tasks = Math.min(names.size(), Math.max(LEAST_TASKS, TASKS_PER_SLOT * slots()));
            // Unlike collect, this hands over each task's result as it comes: once, however often the task was tried.
            context.sc()
                    .runJob(
                            context.parallelize(names, tasks).rdd(),
                            batch,
                            (task, result) -> deliver(result, results),
                            ClassTag.<Tuple2<String[], String>>apply(Tuple2.class));
        } catch (Exception e) {
            if (e instanceof InterruptedException interrupt) throw interrupt;
            Thread.sleep(INTERRUPT_MILLIS);
            throw explain(e);
        }
    }

    private static BoxedUnit deliver(Tuple2<String[], String> result, Consumer<String> results) {
        for (String line : result._1()) results.accept(line);
        if (!result._2().isEmpty()) throw new KemiriException(result._2());
        return BoxedUnit.UNIT;
    }

    /** Spark gives what a task or {@link #deliver} threw as the cause. A lost executor or cluster leaves none. */
    private static RuntimeException explain(Exception failure) {
        if (failure.getCause() instanceof RuntimeException thrown) return thrown;
        String reason = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
        return new KemiriException("Spark could not finish the simulations: " + reason
                + "\n  Those saved in --out are whole, and the same command will resume from them.");
    }

    @Override
    public void close() {
        // Spark logs a stack trace for each task that it abandons, which would bury the verdict or the error.
        context.setLogLevel("OFF");
        context.close();
    }
}
