package org.kemiri.spark;

import java.util.List;
import org.kemiri.cli.SbcJob;

/** What {@code spark-submit kemiri-spark.jar COMMAND ...} starts. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        new SbcJob(List.of(args))
                .runAndExit(
                        job -> info -> SparkRun.start(job, "SBC of " + info.model(), Batch.describe(info)),
                        job -> fits -> SparkRun.start(job, fits.title(), Batch.describe(fits)));
    }
}
