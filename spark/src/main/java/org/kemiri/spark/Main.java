package org.kemiri.spark;

import java.util.List;
import org.kemiri.cli.SbcJob;

/** What {@code spark-submit kemiri-spark.jar sbc ...} starts. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        new SbcJob(List.of(args)).runAndExit(job -> info -> SparkRun.start(job, info));
    }
}
