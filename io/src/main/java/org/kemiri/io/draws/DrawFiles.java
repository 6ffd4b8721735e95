package org.kemiri.io.draws;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Target;
import org.kemiri.io.internal.FileErrors;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.internal.Version;
import org.kemiri.io.internal.csv.ApproximationComments;
import org.kemiri.io.internal.csv.ChainWriter;
import org.kemiri.io.internal.csv.CsvColumns;
import org.kemiri.io.internal.csv.NoteComments;
import org.kemiri.io.internal.csv.StanCsvWriter;
import org.kemiri.io.results.Owner;
import org.kemiri.io.results.ResultFolder;
import org.kemiri.sampler.ApproximationReport;
import org.kemiri.sampler.ChainHealth;
import org.kemiri.sampler.ChainReport;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.HamiltonianSampler;
import org.kemiri.sampler.Hmc;
import org.kemiri.sampler.MetricKind;
import org.kemiri.sampler.Nuts;
import org.kemiri.sampler.RealDraws;
import org.kemiri.sampler.Sampler;
import org.kemiri.sampler.Sampling;
import org.kemiri.sampler.Statistic;

/**
 * Writes a fit as the Stan CSV files {@code draws_1.csv}, {@code draws_2.csv}, ... of one folder, with every digit. The
 * files of an earlier fit stay whole until all the new ones are. Results of another model or kind are refused, as
 * {@link ResultFolder} says.
 */
public final class DrawFiles {
    private static final String WARMUP_KEY = "num_warmup = ";
    private static final String ROOM_FOR_COUNT = " ".repeat(10);

    private final Sampling sampling;
    private final Target target;
    private final Path folder;
    private final boolean saveWarmup;
    private final CsvColumns columns;
    private final List<String> description;

    private DrawFiles(Sampling sampling, Target target, ResultFolder folder, boolean saveWarmup) {
        description = claimForFit(folder, target);
        this.sampling = sampling;
        this.target = target;
        this.folder = folder.path();
        this.saveWarmup = saveWarmup;
        columns = CsvColumns.of(target.layout());
    }

    /** Samples {@code target}, writing each draw as it comes. */
    public static Fit sample(Sampling sampling, Target target, Path folder, boolean saveWarmup) {
        return sample(sampling, target, ResultFolder.at(folder), saveWarmup);
    }

    /** Samples {@code target}, writing each draw as it comes. */
    public static Fit sample(Sampling sampling, Target target, ResultFolder folder, boolean saveWarmup) {
        DrawFiles files = new DrawFiles(sampling, target, folder, saveWarmup);
        Fit fit = sampling.withFirstChain(1)
                .withSaveWarmup(saveWarmup)
                .withListener(files::open)
                .run(target);
        files.publish(fit);
        return fit;
    }

    /** Writes a {@code fit} that {@code sampling} has already made. */
    public static void write(Sampling sampling, Fit fit, Path folder) {
        write(sampling, fit, ResultFolder.at(folder));
    }

    /** Writes a {@code fit} that {@code sampling} has already made. */
    public static void write(Sampling sampling, Fit fit, ResultFolder folder) {
        if (fit.approximation().isPresent()) {
            writeApproximation(fit, folder);
            return;
        }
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
        files.publish(fit);
    }

    /** Writes the {@code fit} of an approximation as one file, whose comments say how far it can be trusted. */
    public static void writeApproximation(Fit fit, ResultFolder folder) {
        ApproximationReport report = fit.approximation()
                .orElseThrow(() -> new KemiriException("chains made this fit, so write it with their Sampling"));
        Target target = fit.target();
        List<String> description = claimForFit(folder, target);
        CsvColumns columns = CsvColumns.of(target.layout());
        RealDraws logDensities = fit.statistic(Statistic.LOG_DENSITY);
        double[] row = new double[target.layout().width()];
        try (StanCsvWriter out = create(folder.path(), 1, target.name())) {
            out.comments(List.of("method = approximate"));
            out.comments(ApproximationComments.write(report));
            out.comments(description);
            out.header(columns.after(List.of(Statistic.LOG_DENSITY.column())));
            for (int draw = 0; draw < fit.draws().size(); draw++) {
                fit.draws().copyRow(draw, row);
                out.add(logDensities.get(draw)).add(row, columns).endRow();
            }
        }
        publish(fit, 1, folder.path());
    }

    /** Gives the rows of one chain, counted from 0, to {@code out}. */
    @FunctionalInterface
    public interface Rows {
        void write(int chain, Consumer<double[]> out);
    }

    /** Writes draws that came from no sampler, and so have none of its columns. */
    public static void write(
            Owner.Kind kind, Program model, Layout layout, int chains, Rows rows, ResultFolder folder) {
        CsvColumns columns = CsvColumns.of(layout);
        List<String> description = claim(folder, folder.owner(kind, model.name(), model.fingerprint()), layout);
        for (int chain = 0; chain < chains; chain++) {
            try (StanCsvWriter out = create(folder.path(), chain + 1, model.name())) {
                out.comments(List.of("method = generate_quantities"));
                out.comments(description);
                out.header(columns.after(List.of()));
                rows.write(chain, row -> out.add(row, columns).endRow());
            }
        }
        FolderDraws.publish(folder.path(), chains, model.name());
    }

    private static StanCsvWriter create(Path folder, int chain, String model) {
        StanCsvWriter out =
                new StanCsvWriter(OutputFiles.partial(FolderDraws.file(folder, chain)), StanCsvWriter.EXACT);
        out.comments(StanCsvWriter.opening(model));
        return out;
    }

    /** Refuses, before any work is done, if a fit to {@code target} may not replace what the folder holds. */
    public static void requireRoom(ResultFolder folder, Target target) {
        claimForFit(folder, target);
    }

    private static List<String> claimForFit(ResultFolder folder, Target target) {
        String content =
                target instanceof Posterior posterior ? posterior.program().fingerprint() : "";
        return claim(folder, folder.owner(Owner.Kind.FIT, target.name(), content), target.layout());
    }

    /** Makes sure that the folder may be written to, and gives the comments that describe the new draws. */
    private static List<String> claim(ResultFolder folder, Owner owner, Layout layout) {
        FolderDraws.requireReplaceable(folder, owner);
        return List.of(
                "kemiri_version = " + Version.current(),
                "kemiri_format = " + StanCsv.FORMAT,
                FolderDraws.OWNER + " = " + owner.text(),
                "kemiri_variables = " + LayoutJson.write(layout));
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
        out.comments(description);
        return new ChainWriter(
                out, fixed ? ChainWriter.Leading.FIXED_PARAM : ChainWriter.Leading.NUTS, columns, metric);
    }

    private void publish(Fit fit) {
        List<ChainReport> chains = fit.chains();
        // Readers want the chains to agree on the length of a warm-up that they cannot see.
        int longest = 0;
        for (ChainReport chain : chains) {
            longest = Math.max(longest, chain.warmupIterations());
        }
        try {
            for (int chain = 1; chain <= chains.size(); chain++) {
                Path file = OutputFiles.partial(FolderDraws.file(folder, chain));
                ChainReport report = chains.get(chain - 1);
                fillInWarmup(file, saveWarmup ? report.warmupIterations() : longest);
                insertNotes(file, report.health());
            }
        } catch (IOException e) {
            throw FileErrors.writing(folder, e);
        }
        publish(fit, chains.size(), folder);
    }

    private static void publish(Fit fit, int files, Path folder) {
        FolderDraws.publish(folder, files, fit.target().name());
        if (fit.target() instanceof Posterior posterior) {
            FolderMemory.write(posterior, fit.draws(), folder);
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

    /** Clients allow no further comments among the draws or after them, so a chain that has notes is copied to make room. */
    private static void insertNotes(Path file, ChainHealth health) throws IOException {
        List<String> notes = new ArrayList<>(NoteComments.ofMeasures(health.measures()));
        notes.addAll(NoteComments.ofProblems(health.findings()));
        if (notes.isEmpty()) {
            return;
        }
        try (RandomAccessFile old = new RandomAccessFile(file.toFile(), "r");
                FileOutputStream copy =
                        new FileOutputStream(OutputFiles.partial(file).toFile())) {
            String top = old.readLine() + notes.stream().collect(Collectors.joining("\n# ", "\n# ", "\n"));
            copy.write(top.getBytes(StandardCharsets.US_ASCII));
            Channels.newInputStream(old.getChannel()).transferTo(copy);
        }
        OutputFiles.publish(file);
    }
}
