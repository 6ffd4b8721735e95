package org.kemiri.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.io.JavaSource;
import org.kemiri.io.sbc.SbcFolder;
import org.kemiri.sampler.Approximation;
import org.kemiri.sbc.Sbc;
import org.kemiri.sbc.Setup;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What to simulate, how to fit it and where to keep it: the options that {@code sbc} and {@code check} share. */
final class SbcOptions {
    @Mixin
    GeneratorOptions source = new GeneratorOptions();

    @Option(names = "--generator-filters", description = "The generator discards some data sets, so do not audit it.")
    boolean generatorFilters;

    @Option(names = "--posterior", description = "Posterior SBC: take true values from the fit to the real data.")
    boolean posterior;

    @Option(
            names = "--include",
            paramLabel = "NAME",
            split = ",",
            description = "Long transformed variables to rank as well.")
    List<String> included = new ArrayList<>();

    @Option(
            names = "--setup",
            paramLabel = "FILE",
            description = "A .java Setup that adds test quantities, a rejection rule or a backend.")
    @Nullable
    Path setup;

    @Option(
            names = "--simulations",
            paramLabel = "N",
            converter = Count.Positive.class,
            description = "How many (default: 1000, or all data sets).")
    @Nullable
    Integer simulations;

    @Option(names = "--quick", description = "Run 20 simulations and list the extreme ranks.")
    boolean quick;

    @Option(names = "--stop-early", description = "Stop once miscalibration is certain.")
    boolean stopEarly;

    @Option(
            names = "--prior",
            paramLabel = "P",
            description = "Your probability, before the run, that it is calibrated (default: 0.5).")
    @Nullable
    Double prior;

    @Option(
            names = "--tolerance",
            paramLabel = "ERROR",
            description = "The bias in sds, and the relative error of width, to plan for (default: 0.1).")
    @Nullable
    Double tolerance;

    @Option(names = "--out", paramLabel = "DIR", description = "Save results here as they come, and resume from them.")
    @Nullable
    Path out;

    @Option(names = "--overwrite", description = "Discard the results already in --out.")
    boolean overwrite;

    @Mixin
    SeedOption seed = new SeedOption();

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = Count.Positive.class,
            description = "Fits at a time (default: one for each processor).")
    @Nullable
    Integer threads;

    @Option(
            names = "--chains",
            paramLabel = "N",
            converter = Count.Positive.class,
            description = "Chains in each fit (default: 1).")
    @Nullable
    Integer chains;

    @Option(
            names = "--warmup",
            paramLabel = "N",
            converter = Count.NotNegative.class,
            description = "Warm-up iterations (default: automatic).")
    @Nullable
    Integer warmup;

    @Option(
            names = "--draws",
            paramLabel = "N",
            converter = Count.Positive.class,
            description = "Draws kept from each fit, after thinning (default: 99).")
    @Nullable
    Integer draws;

    @Option(
            names = "--thin",
            paramLabel = "N",
            converter = Count.Positive.class,
            description = "Iterations for each kept draw (default: as many as needed).")
    @Nullable
    Integer thin;

    @Option(
            names = "--max-gradients",
            paramLabel = "N",
            converter = Count.Positive.class,
            description = "A slow fit is not lengthened beyond this (default: 500000).")
    @Nullable
    Integer maxGradients;

    @Mixin
    SamplerOptions sampler = new SamplerOptions();

    Sbc sbc(ModelOptions model) {
        if (quick && simulations != null)
            throw new KemiriException("--quick means 20 simulations: leave out --simulations");
        if (overwrite && out == null) throw new KemiriException("--overwrite needs --out");
        Sbc sbc = source.sbc(model, setup == null, this::hash)
                .withSeed(seed.value())
                .including(included.toArray(String[]::new));
        Optional<Approximation<?>> approximation = sampler.approximation();
        if (approximation.isPresent()
                && Stream.of(chains, warmup, thin, maxGradients).anyMatch(Objects::nonNull))
            throw new KemiriException(
                    sampler.text + " runs no chains: leave out --chains, --warmup, --thin and --max-gradients");
        sbc = approximation.isPresent()
                ? sbc.withApproximation(approximation.get())
                : sbc.withSampler(sampler.sampler());
        if (generatorFilters) sbc = sbc.generatorFilters();
        if (posterior) sbc = sbc.conditionalOnData();
        if (GeneratorOptions.isJava(Path.of(sampler.text)))
            sbc = sbc.withInputHash("sampler's source", hash(Path.of(sampler.text)));
        if (setup != null) sbc = configure(sbc, setup);
        if (simulations != null) sbc = sbc.withSimulations(simulations);
        if (quick) sbc = sbc.quickLook();
        if (stopEarly) sbc = sbc.stoppingEarly();
        if (prior != null) sbc = sbc.withPrior(prior);
        if (tolerance != null) sbc = sbc.withTolerance(tolerance);
        if (threads != null) sbc = sbc.withThreads(threads);
        if (chains != null) sbc = sbc.withChains(chains);
        if (warmup != null) sbc = sbc.withWarmup(warmup);
        if (draws != null) sbc = sbc.withDraws(draws);
        if (thin != null) sbc = sbc.withThin(thin);
        if (maxGradients != null) sbc = sbc.withMaxGradients(maxGradients);
        if (out != null) sbc = sbc.withStore(overwrite ? SbcFolder.at(out).overwriting() : SbcFolder.at(out));
        return sbc;
    }

    private Sbc configure(Sbc sbc, Path file) {
        Setup setup = JavaSource.instantiate(file, Setup.class);
        String hash = hash(file);
        try {
            return setup.configure(sbc).withInputHash("setup", hash);
        } catch (KemiriException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new KemiriException(file + " threw " + e, e);
        }
    }

    /** Of a file and, if results are stored, the sources that are compiled with it. */
    private String hash(Path file) {
        return SourceHash.of(file, out != null);
    }
}
