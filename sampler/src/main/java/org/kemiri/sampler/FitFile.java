package org.kemiri.sampler;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.Input;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.LogDensity;
import org.kemiri.ModelException;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Target;
import org.kemiri.Values;
import org.kemiri.internal.fitted.Predictor;
import org.kemiri.sampler.internal.store.Decoder;
import org.kemiri.sampler.internal.store.Encoder;

/** The file of a saved fit, as in docs/result-files.md. Every later release must read each version written here. */
final class FitFile {
    private static final byte[] MAGIC = "KEMIRI-FIT".getBytes(StandardCharsets.US_ASCII);
    private static final int VERSION = 2;
    private static final int LISTED_DIFFERENCES = 5;

    private FitFile() {}

    static void write(Fit fit, boolean withData, Path file) throws IOException {
        // A name of its own, so that two savers cannot write into one file.
        Path partial = file.resolveSibling(file.getFileName() + "." + UUID.randomUUID() + ".partial");
        try {
            try (FileChannel channel =
                    FileChannel.open(partial, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                write(fit, withData, Channels.newOutputStream(channel));
                channel.force(true);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    static void write(Fit fit, boolean withData, OutputStream stream) throws IOException {
        FittedModel.Provenance provenance = fit.model().provenance(withData);
        Posterior source = withData && provenance != null ? fit.model().posterior() : null;
        stream.write(MAGIC);
        Encoder out = new Encoder(stream);
        out.integer(VERSION).text(fit.target().name()).integer(fit.target().dimension());
        out.integer(provenance == null ? 0 : 1);
        if (provenance != null) {
            out.text(provenance.fingerprint()).texts(provenance.outline()).layout(provenance.coordinates());
            out.values(provenance.memory().data()).columns(provenance.memory().state());
            out.texts(provenance.withheld());
        }
        out.integer(source == null ? 0 : 1);
        if (source != null) {
            out.values(inputs(source)).integer(source.seed());
        }
        out.integer(fit.chains().size());
        for (ChainReport chain : fit.chains()) {
            write(chain, out);
        }
        if (fit.chains().isEmpty()) {
            write(fit.approximation().orElseThrow(), out);
        }
        out.columns(fit.statistics().columns());
        out.columns(fit.model().drawsWithout(provenance == null ? List.of() : provenance.withheld()));
        out.finish();
    }

    /** Whatever else was in the user's data stays out of the file. */
    private static Values inputs(Posterior posterior) {
        Map<String, NdArray> inputs = new LinkedHashMap<>();
        for (Input input : posterior.program().inputs()) {
            posterior.data().find(input.name()).ifPresent(value -> inputs.put(input.name(), value));
        }
        return Values.of(inputs);
    }

    static Fit read(InputStream stream, String source, @Nullable Program program) throws IOException {
        if (!Arrays.equals(stream.readNBytes(MAGIC.length), MAGIC)) {
            throw new DataException(source + " is not a fit that Fit.save wrote");
        }
        Decoder in = new Decoder(stream, source);
        int version = in.count();
        if (version < 1 || version > VERSION) {
            throw new DataException(source + " has format " + version
                    + ", but this release of Kemiri reads up to format " + VERSION + ". Load it with a newer one");
        }
        String name = in.text();
        int dimension = in.count();
        FittedModel.Provenance provenance = in.count() == 0
                ? null
                : new FittedModel.Provenance(
                        in.text(),
                        in.texts(),
                        in.layout(),
                        new Predictor.Memory(in.values(), in.columns()),
                        version < 2 ? List.of() : in.texts());
        if (program != null) {
            requireSameModel(source, name, provenance, program);
        }
        Posterior posterior = version < 2 || in.count() == 0 ? null : bind(program, in.values(), in.integer());
        List<ChainReport> chains = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            chains.add(readChain(in, version));
        }
        ApproximationReport approximation = chains.isEmpty() ? readApproximation(in) : null;
        Draws statistics = Draws.of(in.columns(), Math.max(1, chains.size()));
        Draws draws = Draws.of(in.columns(), statistics.chains());
        if (posterior != null) {
            return new Fit(
                    posterior, new FittedModel(posterior, draws), statistics, List.copyOf(chains), approximation);
        }
        return new Fit(
                new Stored(name, dimension, draws.layout()),
                new FittedModel(name, draws, program, provenance),
                statistics,
                List.copyOf(chains),
                approximation);
    }

    private static @Nullable Posterior bind(@Nullable Program program, Values data, long seed) {
        return program == null ? null : program.bind(data, seed);
    }

    private static void requireSameModel(
            String source, String name, FittedModel.@Nullable Provenance saved, Program program) {
        if (saved == null) {
            throw new ModelException(source + " is a fit of a hand-written density, not of " + program.name());
        } else if (saved.fingerprint().equals(program.fingerprint())) {
            return;
        }
        String differences = Stream.concat(
                        onlyIn(saved.outline(), program.outline()).map(line -> "\n  only in the fit:   " + line),
                        onlyIn(program.outline(), saved.outline()).map(line -> "\n  only in the model: " + line))
                .collect(Collectors.joining());
        throw new ModelException(
                source + " is a fit of " + (name.equals(program.name()) ? "another version" : name + ", not")
                        + " of " + program.name()
                        + (differences.isEmpty() ? "\n  the same lines, in another order or layout" : differences)
                        + "\n  Fit it again; Fit.load(file) and Sampling.startingFrom can start from this one.");
    }

    private static Stream<String> onlyIn(List<String> lines, List<String> others) {
        Set<String> absent = new LinkedHashSet<>(lines);
        others.forEach(absent::remove);
        return absent.stream().limit(LISTED_DIFFERENCES);
    }

    private static void write(ChainReport chain, Encoder out) throws IOException {
        ChainHealth health = chain.health();
        out.integer(chain.id()).integer(chain.warmupIterations()).integer(chain.gradients());
        out.integer(chain.warmupTime().toNanos()).integer(chain.samplingTime().toNanos());
        Tuning tuning = chain.tuning().orElse(null);
        if (tuning == null) {
            out.text("none");
        } else if (tuning.inverseMetric() instanceof InverseMetric.LowRank metric) {
            out.text("low-rank")
                    .real(tuning.stepSize())
                    .reals(metric.scales())
                    .rows(metric.directions())
                    .reals(metric.eigenvalues());
        } else if (tuning.inverseMetric() instanceof InverseMetric.Dense metric) {
            out.text("dense").real(tuning.stepSize()).rows(metric.covariance());
        } else {
            out.text("diagonal")
                    .real(tuning.stepSize())
                    .reals(tuning.inverseMetric().variances());
        }
        out.integer(health.iterations())
                .integer(health.divergences())
                .integer(health.saturations())
                .real(health.eBfmi());
        write(health.findings(), out.texts(health.measures()));
    }

    private static ChainReport readChain(Decoder in, int version) throws IOException {
        return new ChainReport(
                in.count(),
                in.count(),
                in.integer(),
                Duration.ofNanos(in.integer()),
                Duration.ofNanos(in.integer()),
                Optional.ofNullable(readTuning(in)),
                new ChainHealth(
                        in.integer(),
                        in.integer(),
                        in.integer(),
                        in.real(),
                        version < 2 ? List.of() : in.texts(),
                        version < 2 ? List.of() : readProblems(in)));
    }

    private static @Nullable Tuning readTuning(Decoder in) throws IOException {
        return switch (in.text()) {
            case "low-rank" -> new Tuning(in.real(), new InverseMetric.LowRank(in.reals(), in.rows(), in.reals()));
            case "dense" -> new Tuning(in.real(), new InverseMetric.Dense(in.rows()));
            case "diagonal" -> new Tuning(in.real(), new InverseMetric.Diagonal(in.reals()));
            default -> null;
        };
    }

    private static void write(ApproximationReport report, Encoder out) throws IOException {
        out.text(report.method()).integer(report.proposals()).integer(report.resampled() ? 1 : 0);
        out.real(report.paretoK()).real(report.effectiveDraws()).integer(report.evaluations());
        write(report.problems(), out);
    }

    private static void write(List<Problem> problems, Encoder out) throws IOException {
        out.integer(problems.size());
        for (Problem problem : problems) {
            out.text(problem.kind().name()).integer(problem.serious() ? 1 : 0);
            out.text(problem.description()).text(problem.advice()).texts(problem.quantities());
        }
    }

    private static ApproximationReport readApproximation(Decoder in) throws IOException {
        return new ApproximationReport(
                in.text(), in.count(), in.count() != 0, in.real(), in.real(), in.integer(), readProblems(in));
    }

    private static List<Problem> readProblems(Decoder in) throws IOException {
        List<Problem> problems = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            problems.add(
                    new Problem(Problem.Kind.valueOf(in.text()), in.count() != 0, in.text(), in.text(), in.texts()));
        }
        return problems;
    }

    private record Stored(String name, int dimension, Layout layout) implements Target {
        @Override
        public LogDensity newDensity() {
            throw new KemiriException("a loaded fit of " + name + " has no density. Bind the model to its data");
        }
    }
}
