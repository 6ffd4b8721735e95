package org.kemiri.sampler;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.Index;
import org.kemiri.Ints;
import org.kemiri.Layout;
import org.kemiri.Mat;
import org.kemiri.Program;
import org.kemiri.Real;
import org.kemiri.Table;
import org.kemiri.Target;
import org.kemiri.Values;
import org.kemiri.Vec;

/** The result of sampling or of an approximation: the draws, and what is needed to judge them. Immutable. */
public final class Fit {
    private final Target target;
    private final Draws draws;
    private final Draws statistics;
    private final List<ChainReport> chains;
    private final @Nullable ApproximationReport approximation;
    private final FittedModel model;
    private volatile @Nullable Summary summary;

    Fit(Target target, Draws draws, Draws statistics, List<ChainReport> chains) {
        this(target, new FittedModel(target, draws), statistics, chains, null);
    }

    /** Either {@code chains} or an {@code approximation} made the draws. */
    Fit(
            Target target,
            FittedModel model,
            Draws statistics,
            List<ChainReport> chains,
            @Nullable ApproximationReport approximation) {
        this.approximation = approximation;
        this.model = model;
        this.target = target;
        this.draws = model.draws();
        this.statistics = statistics;
        this.chains = chains;
    }

    /**
     * Reads a saved fit, which can then predict without the data that it was fitted to.
     *
     * @throws KemiriException if the file is damaged, or {@code program} is not the model that was fitted
     */
    public static Fit load(Path file, Program program) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return FitFile.read(in, file.toString(), program);
        }
    }

    /** Like {@link #load(Path, Program)}. Reads no further than the fit, and leaves the stream open. */
    public static Fit load(InputStream in, Program program) throws IOException {
        return FitFile.read(in, "the stream", program);
    }

    /** Reads a saved fit without its model: enough to look at it, or to start the fit of a changed model from it. */
    public static Fit load(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return FitFile.read(in, file.toString(), null);
        }
    }

    /**
     * Saves the fit without the rows that it was fitted to. Replaces the file in one step: a reader sees the old fit or
     * the new one, whatever goes wrong.
     */
    public void save(Path file) throws IOException {
        FitFile.write(this, false, file);
    }

    /** Leaves the stream open. */
    public void save(OutputStream out) throws IOException {
        FitFile.write(this, false, out);
    }

    /** Like {@link #save(Path)}, with all the model's data, so that the loaded fit can do whatever this one can. */
    public void saveWithData(Path file) throws IOException {
        FitFile.write(this, true, file);
    }

    /** Like {@link #saveWithData(Path)}. Leaves the stream open. */
    public void saveWithData(OutputStream out) throws IOException {
        FitFile.write(this, true, out);
    }

    /** See {@link FittedModel#predict(Values, RandomGenerator)}. */
    public Draws predict(Values data, RandomGenerator rng) {
        return model.predict(data, rng);
    }

    /** See {@link FittedModel#predict(Values, RandomGenerator)}. */
    public Draws predict(Table rows, RandomGenerator rng) {
        return model.predict(rows, rng);
    }

    /** See {@link FittedModel#loo}. */
    public Elpd loo() {
        return model.loo();
    }

    /** The model at these draws, for log likelihoods and predictive checks. */
    public FittedModel model() {
        return model;
    }

    Draws statistics() {
        return statistics;
    }

    /** What was sampled. That of a loaded fit has no density. */
    public Target target() {
        return target;
    }

    /** The kept draws of all chains. */
    public Draws draws() {
        return draws;
    }

    /** The draws of a number. */
    public RealDraws get(Real handle) {
        return draws.get(handle);
    }

    /** The draws of a vector. */
    public VecDraws get(Vec handle) {
        return draws.get(handle);
    }

    /** The draws of a matrix. */
    public VecDraws get(Mat handle) {
        return draws.get(handle);
    }

    /** The draws of a vector of integers. */
    public VecDraws get(Ints handle) {
        return draws.get(handle);
    }

    /** The draws of an index, whose positions count from 1. */
    public VecDraws get(Index handle) {
        return draws.get(handle);
    }

    /** See {@link Draws#real}. */
    public RealDraws real(String name) {
        return draws.real(name);
    }

    /** See {@link Draws#vec}. */
    public VecDraws vec(String name) {
        return draws.vec(name);
    }

    /** The share of draws in which {@code event} holds. */
    public double probability(Predicate<Values> event) {
        return draws.probability(event);
    }

    /** What the sampler reported at each kept draw. An approximation gives the log density, and zeros for the rest. */
    public RealDraws statistic(Statistic statistic) {
        return statistics.column(statistic.ordinal());
    }

    /** How far the draws can be trusted, if they are an approximation's. */
    public Optional<ApproximationReport> approximation() {
        return Optional.ofNullable(approximation);
    }

    /** A report on each chain. An approximation has none. */
    public List<ChainReport> chains() {
        return chains;
    }

    /** Divergent iterations after warm-up, in all chains. */
    public long divergences() {
        return chains.stream().mapToLong(chain -> chain.health().divergences()).sum();
    }

    /** Every evaluation of the density, in all chains, warm-up included. */
    public long gradients() {
        return approximation != null
                ? approximation.evaluations()
                : chains.stream().mapToLong(ChainReport::gradients).sum();
    }

    /** The least bulk or tail effective sample size among the parameters, over {@link #gradients}. */
    public double essPerGradient() {
        return summary().rows().stream()
                        .filter(Summary.Row::parameter)
                        .flatMapToDouble(row -> DoubleStream.of(row.essBulk(), row.essTail()))
                        .filter(ess -> !Double.isNaN(ess))
                        .min()
                        .orElse(Double.NaN)
                / gradients();
    }

    /** Computed on first use. */
    public Summary summary() {
        Summary known = summary;
        if (known == null) {
            List<ChainHealth> health = chains.stream().map(ChainReport::health).toList();
            Summary.Builder builder = Summary.builder(draws.chains(), draws.drawsPerChain())
                    .withStatementsOf(target)
                    .withHealth(health, statistic(Statistic.DIVERGENT).values);
            approximation().ifPresent(builder::withApproximation);
            builder.add(Statistic.LOG_DENSITY.column(), false, statistic(Statistic.LOG_DENSITY).values);
            for (Layout.Entry entry : draws.layout().entries()) {
                for (int element = 0, length = entry.length(); element < length; element++) {
                    double[] column = draws.column(entry.offset() + element).values;
                    if (!model.withheld().contains(entry.name())
                            || !Arrays.stream(column).allMatch(Double::isNaN)) {
                        boolean parameter = entry.role() == Layout.Role.PARAMETER;
                        builder.add(draws.layout().labelledName(entry, element), parameter, column);
                    }
                }
            }
            known = builder.build();
            summary = known;
        }
        return known;
    }

    /** Returns this fit, or throws an {@link UnreliableFitException} if its summary has a serious problem. */
    public Fit requireReliable() {
        if (!summary().isReliable()) {
            throw new UnreliableFitException(target.name(), summary().problems());
        }
        return this;
    }
}
