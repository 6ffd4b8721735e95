package org.kemiri.sbc.internal.run;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.sampler.Approximation;
import org.kemiri.sampler.Nuts;
import org.kemiri.sampler.Sampler;
import org.kemiri.sampler.Sampling;
import org.kemiri.sampler.Warmup;
import org.kemiri.sbc.Backend;
import org.kemiri.sbc.Cluster;
import org.kemiri.sbc.Criteria;
import org.kemiri.sbc.Generator;
import org.kemiri.sbc.Simulation;
import org.kemiri.sbc.Store;

/** What an {@link org.kemiri.sbc.Sbc} holds. Only a fresh {@link #copy()} is ever changed; null means not chosen. */
public final class Settings implements Cloneable {
    public final @Nullable Program program;
    public final Values design;

    public @Nullable Generator generator;
    public @Nullable Program generatorProgram;
    public @Nullable List<Values> datasets;
    public boolean conditional;
    public boolean generatorFilters;
    Values given = Values.empty();
    public Set<String> simulated = Set.of();
    public @Nullable Predicate<Values> rejection;

    public Set<String> excluded = new TreeSet<>();
    public Set<String> included = new TreeSet<>();
    public Map<String, ToDoubleFunction<Values>> quantities = new LinkedHashMap<>();

    public @Nullable Backend backend;
    public @Nullable Approximation<?> approximation;
    public Sampler sampler = Nuts.defaults();
    public int chains = 1;
    public @Nullable Integer warmup;
    public int draws = 99;
    public @Nullable Integer thin;
    public long maxGradients = 500_000;

    public long seed = 1;
    public @Nullable Integer simulations;
    public int threads = Runtime.getRuntime().availableProcessors();
    public @Nullable Cluster cluster;
    public boolean stopEarly;
    public double prior = Criteria.of(0).prior();
    public double tolerance = Criteria.of(0).tolerance();
    public Store store = Store.NONE;
    public Map<String, String> hashes = new LinkedHashMap<>();
    public Consumer<Simulation> listener = simulation -> {};

    public Settings(@Nullable Program program, Values design) {
        this.program = program;
        this.design = design;
    }

    public Settings copy() {
        try {
            Settings copy = (Settings) super.clone();
            copy.excluded = new TreeSet<>(excluded);
            copy.included = new TreeSet<>(included);
            copy.quantities = new LinkedHashMap<>(quantities);
            copy.hashes = new LinkedHashMap<>(hashes);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** The same run, but with the model simulating itself at fixed values of some parameters. */
    public Settings atTruth(Values truth, boolean byGenerator) {
        if (program == null)
            throw new KemiriException("true values can be fixed only for a model, which simulates at them");
        Settings fixed = copy();
        fixed.generatorProgram = byGenerator ? generatorProgram : null;
        fixed.datasets = null;
        fixed.conditional = false;
        fixed.generator = byGenerator ? generator : null;
        fixed.given = truth;
        return fixed;
    }

    public String name() {
        return program == null ? "The backend" : program.name();
    }

    public int simulations() {
        return Objects.requireNonNullElse(simulations, datasets == null ? 1000 : datasets.size());
    }

    Warmup warmup() {
        return warmup == null ? Warmup.automatic() : Warmup.of(warmup);
    }

    /** A bound from below on the iterations of one fit, in which an automatic warm-up counts for nothing. */
    long leastIterations() {
        long kept = (long) draws * (thin == null ? Thinner.FIRST_STATES : thin);
        return kept + (warmup == null ? 0 : (long) chains * warmup);
    }

    /** A full fit of four chains. */
    Sampling sampling(long seed) {
        return Sampling.defaults()
                .withSampler(sampler)
                .withWarmup(warmup())
                .withThreads(threads)
                .withSeed(seed);
    }

    Criteria criteria(int simulations) {
        return new Criteria(simulations, stopEarly, prior, tolerance);
    }

    /** Whether the sampler has a {@code toString} of its own. The inherited one differs from process to process. */
    public static boolean isNamed(Sampler sampler) {
        return !sampler.toString().startsWith(sampler.getClass().getName() + '@');
    }

    /** The settings that can change a rank. */
    Map<String, String> describe() {
        Map<String, String> described = new LinkedHashMap<>();
        described.put("seed", Long.toString(seed));
        described.put("sampler", backend != null ? "a backend" : isNamed(sampler) ? sampler.toString() : "custom");
        if (approximation != null) described.put("sampler", approximation.toString());
        described.put("chains", Integer.toString(chains));
        described.put("warmup", Objects.toString(warmup, "automatic"));
        described.put("draws", Integer.toString(draws));
        described.put("thin", Objects.toString(thin, "automatic"));
        if (thin == null) described.put("max gradients", Long.toString(maxGradients));
        if (rejection != null) described.put("rejection rule", "given");
        return described;
    }
}
