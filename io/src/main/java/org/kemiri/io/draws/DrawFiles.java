package org.kemiri.io.draws;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.kemiri.Layout;
import org.kemiri.Target;
import org.kemiri.io.Version;
import org.kemiri.io.internal.FileErrors;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.sampler.ChainReport;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.HamiltonianSampler;
import org.kemiri.sampler.Hmc;
import org.kemiri.sampler.MetricKind;
import org.kemiri.sampler.Nuts;
import org.kemiri.sampler.Sampler;
import org.kemiri.sampler.Sampling;
import org.kemiri.sampler.Statistic;

/**
 * Writes a fit as the Stan CSV files {@code draws_1.csv}, {@code draws_2.csv}, ... of one folder, with every digit. The
 * files of an earlier fit stay whole until all the new ones are.
 */
public final class DrawFiles {
    private static final String WARMUP_KEY = "num_warmup = ";
    private static final String ROOM_FOR_COUNT = " ".repeat(10);

    private final Sampling sampling;
    private final Target target;
    private final Path folder;
    private final boolean saveWarmup;
    private final Columns columns;
    private final String variables;

    private DrawFiles(Sampling sampling, Target target, Path folder, boolean saveWarmup) {
        this.sampling = sampling;
        this.target = target;
        this.folder = OutputFiles.directory(folder);
        this.saveWarmup = saveWarmup;
        columns = Columns.of(target.layout());
        variables = LayoutJson.write(target.layout());
    }

    /** Samples {@code target}, writing each draw as it comes. */
    public static Fit sample(Sampling sampling, Target target, Path folder, boolean saveWarmup) {
        DrawFiles files = new DrawFiles(sampling, target, folder, saveWarmup);
        Fit fit = sampling.withFirstChain(1)
                .withSaveWarmup(saveWarmup)
                .withListener(files::open)
                .run(target);
        files.publish(fit.chains());
        return fit;
    }

    /** Writes a {@code fit} that {@code sampling} has already made. */
    public static void write(Sampling sampling, Fit fit, Path folder) {
        DrawFiles files = new DrawFiles(sampling, fit.target(), folder, false);
        double[] row = new double[fit.target().layout().width()];
        double[] statistics = new double[Statistic.values().length];
        for (int chain = 0, draw = 0; chain < fit.chains().size(); chain++) {
            ChainReport report = fit.chains().get(chain);
            try (ChainWriter writer = files.open(chain + 1)) {
                writer.onWarmupEnd(report.warmupIterations(), report.tuning());
                for (int end = draw + fit.draws().drawsPerChain(); draw < end; draw++) {
                    for (Statistic statistic : Statistic.values()) {
                        statistics[statistic.ordinal()] =
                                fit.statistic(statistic).get(draw);
                    }
                    fit.draws().copyRow(draw, row);
                    writer.onDraw(false, statistics, row, new double[0]);
                }
                writer.onEnd(report);
            }
        }
        files.publish(fit.chains());
    }

    /** Gives the rows of one chain, counted from 0, to {@code out}. */
    @FunctionalInterface
    public interface Rows {
        void write(int chain, Consumer<double[]> out);
    }

    /** Writes draws that came from no sampler, and so have none of its columns. */
    public static void write(String model, Layout layout, int chains, Rows rows, Path folder) {
        Columns columns = Columns.of(layout);
        List<String> description = describe(LayoutJson.write(layout));
        for (int chain = 0; chain < chains; chain++) {
            try (StanCsvWriter out = create(OutputFiles.directory(folder), chain + 1, model)) {
                out.comments(List.of("method = generate_quantities"));
                out.comments(description);
                out.header(columns.after(List.of()));
                rows.write(chain, row -> out.add(row, columns).endRow());
            }
        }
        publish(folder, chains);
    }

    private static StanCsvWriter create(Path folder, int chain, String model) {
        StanCsvWriter out = new StanCsvWriter(OutputFiles.partial(file(folder, chain)), StanCsvWriter.EXACT);
        out.comments(StanCsvWriter.opening(model));
        return out;
    }

    static Path file(Path folder, int chain) {
        return folder.resolve("draws_" + chain + ".csv");
    }

    private static List<String> describe(String variables) {
        return List.of(
                "kemiri_version = " + Version.current(),
                "kemiri_format = " + StanCsv.FORMAT,
                "kemiri_variables = " + variables);
    }

    private ChainWriter open(int chain) {
        Sampler sampler = sampling.sampler();
        boolean fixed = sampler == Sampler.fixed();
        MetricKind metric =
                sampler instanceof HamiltonianSampler<?> hamiltonian ? hamiltonian.metric() : MetricKind.UNIT;
        List<String> lines = new ArrayList<>(List.of("method = sample", ROOM_FOR_COUNT + WARMUP_KEY + 0));
        lines.add("num_samples = " + (long) sampling.draws() * sampling.thin());
        lines.add("save_warmup = " + saveWarmup);
        lines.add("thin = " + sampling.thin());
        lines.add("algorithm = " + (fixed ? "fixed_param" : "hmc"));
        lines.add("engine = " + (sampler instanceof Hmc ? "static" : "nuts"));
        lines.add("max_depth = " + (sampler instanceof Nuts nuts ? nuts.maxDepth() : Nuts.DEEPEST));
        lines.add("metric = "
                + (metric == MetricKind.UNIT ? "unit_e" : metric == MetricKind.DENSE ? "dense_e" : "diag_e"));
        lines.add("id = " + chain);
        lines.add("seed = " + sampling.seed());
        lines.add("kemiri_sampler = " + sampler.toString().replace('=', ' '));
        StanCsvWriter out = create(folder, chain, target.name());
        out.comments(lines);
        out.comments(describe(variables));
        return new ChainWriter(
                out, fixed ? ChainWriter.Leading.FIXED_PARAM : ChainWriter.Leading.NUTS, columns, metric);
    }

    private void publish(List<ChainReport> chains) {
        // Readers want the chains to agree on the length of a warm-up that they cannot see.
        int longest = 0;
        for (ChainReport chain : chains) {
            longest = Math.max(longest, chain.warmupIterations());
        }
        try {
            for (int chain = 1; chain <= chains.size(); chain++) {
                fillInWarmup(
                        OutputFiles.partial(file(folder, chain)),
                        saveWarmup ? chains.get(chain - 1).warmupIterations() : longest);
            }
        } catch (IOException e) {
            throw FileErrors.writing(folder, e);
        }
        publish(folder, chains.size());
    }

    private static void publish(Path folder, int chains) {
        try {
            FitReport.deleteIn(folder);
            ElpdFile.delete(folder);
            // With the old chains gone first, no interruption can leave a mixture of two fits.
            for (int chain = 1; Files.deleteIfExists(file(folder, chain)) || chain < chains; ) {
                chain++;
            }
            for (int chain = 1; chain <= chains; chain++) {
                OutputFiles.publish(file(folder, chain));
            }
            // An unfinished run may have had more chains.
            for (int chain = chains + 1; Files.deleteIfExists(OutputFiles.partial(file(folder, chain))); ) {
                chain++;
            }
        } catch (IOException e) {
            throw FileErrors.writing(folder, e);
        }
    }

    /** An automatic warm-up finds its own length, which is not known when the top of the file is written. */
    private static void fillInWarmup(Path file, int iterations) throws IOException {
        try (RandomAccessFile access = new RandomAccessFile(file.toFile(), "rw")) {
            String blank = "# " + ROOM_FOR_COUNT + WARMUP_KEY + 0;
            for (String line = ""; line != null && !line.equals(blank); ) {
                line = access.readLine();
            }
            String filled = WARMUP_KEY + iterations + "\n";
            access.seek(access.getFilePointer() - filled.length());
            access.write(filled.getBytes(StandardCharsets.US_ASCII));
        }
    }
}
