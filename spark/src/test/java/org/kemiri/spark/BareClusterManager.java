package org.kemiri.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.ExternalClusterManager;
import org.apache.spark.scheduler.SchedulerBackend;
import org.apache.spark.scheduler.TaskScheduler;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.scheduler.cluster.CoarseGrainedSchedulerBackend;

/**
 * Spark's own scheduler for executors that the test starts and kills itself. A standalone master and its workers would
 * cost more processes, and serve web pages even with {@code spark.ui.enabled=false}.
 */
public final class BareClusterManager implements ExternalClusterManager {
    /** Spark-submit accepts only masters that it knows, and takes any that starts with "local" on trust. */
    static final String MASTER = "local-processes";

    /** Appears in the driver's working folder once executors may connect to the port in it. */
    static final String PORT_FILE = "driver.port";

    @Override
    public boolean canCreate(String master) {
        return master.equals(MASTER);
    }

    @Override
    public TaskScheduler createTaskScheduler(SparkContext context, String master) {
        return new TaskSchedulerImpl(context);
    }

    @Override
    public SchedulerBackend createSchedulerBackend(SparkContext context, String master, TaskScheduler scheduler) {
        return new CoarseGrainedSchedulerBackend(
                (TaskSchedulerImpl) scheduler, context.env().rpcEnv()) {
            @Override
            public boolean isReady() {
                try {
                    Path draft = Files.writeString(
                            Path.of(PORT_FILE + ".new"), context.getConf().get("spark.driver.port"));
                    Files.move(draft, Path.of(PORT_FILE));
                    return true;
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }

    @Override
    public void initialize(TaskScheduler scheduler, SchedulerBackend backend) {
        ((TaskSchedulerImpl) scheduler).initialize(backend);
    }
}
