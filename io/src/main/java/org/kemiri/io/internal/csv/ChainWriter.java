package org.kemiri.io.internal.csv;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.kemiri.sampler.ChainListener;
import org.kemiri.sampler.ChainReport;
import org.kemiri.sampler.InverseMetric;
import org.kemiri.sampler.MetricKind;
import org.kemiri.sampler.Statistic;
import org.kemiri.sampler.Tuning;

/** Writes a chain as it runs, in the layout that CmdStan's clients count on. It closes its {@link StanCsvWriter}. */
public final class ChainWriter implements ChainListener {
    /** CmdStan gives the results of adaptation to this many digits, whatever the draws have. */
    private static final int TUNING_DIGITS = 6;

    /** The sampler's columns, which come first. */
    public static final class Leading {
        public static final Leading NUTS = new Leading(List.of(Statistic.values()), Double.NaN);
        public static final Leading FIXED_PARAM =
                new Leading(List.of(Statistic.LOG_DENSITY, Statistic.ACCEPT_STAT), Double.NaN);

        private final List<Statistic> statistics;
        private final double integrationTime;

        private Leading(List<Statistic> statistics, double integrationTime) {
            this.statistics = statistics;
            this.integrationTime = integrationTime;
        }

        public static Leading staticHmc(double integrationTime) {
            return new Leading(
                    List.of(Statistic.LOG_DENSITY, Statistic.ACCEPT_STAT, Statistic.STEP_SIZE, Statistic.ENERGY),
                    integrationTime);
        }

        public List<String> names() {
            List<String> names = new ArrayList<>();
            for (Statistic statistic : statistics) {
                if (followsTime(statistic)) {
                    names.add("int_time__");
                }
                names.add(statistic.column());
            }
            return names;
        }

        /** @param values one for each {@link Statistic} */
        public StanCsvWriter add(double[] values, StanCsvWriter out) {
            for (Statistic statistic : statistics) {
                if (followsTime(statistic)) {
                    out.add(integrationTime);
                }
                out.add(this == FIXED_PARAM ? 0 : values[statistic.ordinal()]);
            }
            return out;
        }

        private boolean followsTime(Statistic statistic) {
            return statistic == Statistic.ENERGY && !Double.isNaN(integrationTime);
        }
    }

    private final StanCsvWriter out;
    private final Leading leading;
    private final CsvColumns columns;
    private final MetricKind metric;

    /** @param metric how to show the inverse metric: not at all if unit, in full if dense, otherwise its diagonal */
    public ChainWriter(StanCsvWriter out, Leading leading, CsvColumns columns, MetricKind metric) {
        this.out = out;
        this.leading = leading;
        this.columns = columns;
        this.metric = metric;
        out.header(columns.after(leading.names()));
    }

    @Override
    public void onDraw(boolean warmup, double[] statistics, double[] row, double[] position) {
        leading.add(statistics, out).add(row, columns).endRow();
    }

    @Override
    public void onWarmupEnd(int iterations, Optional<Tuning> tuning) {
        if (leading == Leading.FIXED_PARAM) {
            return;
        }
        double stepSize = tuning.isPresent() ? tuning.get().stepSize() : Double.NaN;
        out.comments(List.of("Adaptation terminated", "Step size = " + GeneralFormat.format(stepSize, TUNING_DIGITS)));
        if (tuning.isEmpty() || metric == MetricKind.UNIT) {
            out.comments(List.of("No free parameters for unit metric"));
            return;
        }
        InverseMetric inverse = tuning.get().inverseMetric();
        boolean dense = metric == MetricKind.DENSE;
        out.comments(List.of((dense ? "Elements" : "Diagonal elements") + " of inverse mass matrix:"));
        for (double[] row : dense ? inverse.covariance() : new double[][] {inverse.variances()}) {
            StringJoiner line = new StringJoiner(", ");
            for (double value : row) {
                line.add(GeneralFormat.format(value, TUNING_DIGITS));
            }
            out.comments(List.of(line.toString()));
        }
    }

    @Override
    public void onEnd(ChainReport report) {
        out.comments(elapsed(report));
    }

    @Override
    public void close() {
        out.close();
    }

    /** The lines in which CmdStan gives its times. Its clients insist on them. */
    public static List<String> elapsed(ChainReport report) {
        return List.of(
                "",
                " Elapsed Time: " + StanCsvWriter.seconds(report.warmupTime()) + " (Warm-up)",
                "               " + StanCsvWriter.seconds(report.samplingTime()) + " (Sampling)",
                "               " + StanCsvWriter.seconds(report.warmupTime().plus(report.samplingTime())) + " (Total)",
                "");
    }
}
