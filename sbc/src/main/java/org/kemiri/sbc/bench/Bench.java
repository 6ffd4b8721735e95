package org.kemiri.sbc.bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.DoubleConsumer;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.kemiri.KemiriException;
import org.kemiri.sampler.Approximation;
import org.kemiri.sampler.ApproximationReport;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Sampler;
import org.kemiri.sampler.Sampling;
import org.kemiri.sampler.Summary;
import org.kemiri.sampler.internal.Require;
import org.kemiri.sampler.internal.Streams;
import org.kemiri.sbc.Sbc;
import org.kemiri.sbc.SbcReport;
import org.kemiri.sbc.Verdict;
import org.kemiri.sbc.internal.run.Settings;

/**
 * Compares two samplers over models and seeds, and tests whether the candidate is right. Immutable. The fits run one
 * at a time on the caller's thread, the two sides in turn, so that both meet the same machine.
 */
public final class Bench {
    /** In each chain. */
    private static final int REFERENCE_DRAWS = 4000;

    private final List<BenchModel> models;
    private final Sampling sampling;
    private final int seeds;
    private final int invarianceDraws;
    private final int simulations;
    private final DoubleConsumer progress;

    private Bench(
            List<BenchModel> models,
            Sampling sampling,
            int seeds,
            int invarianceDraws,
            int simulations,
            DoubleConsumer progress) {
        Require.atLeast(1, models.size(), "the number of models");
        Require.atLeast(6, sampling.draws(), "the number of draws");
        this.models = List.copyOf(models);
        this.sampling = sampling;
        this.seeds = Require.atLeast(2, seeds, "the number of seeds");
        this.invarianceDraws = invarianceDraws == 0
                ? 0
                : Require.atLeast(1000, invarianceDraws, "the number of draws for the invariance test");
        this.simulations = Require.atLeast(0, simulations, "the number of simulations");
        this.progress = progress;
    }

    /** The built-in models, default fits from 10 seeds, a million draws for invariance, and 1000 simulations. */
    public static Bench defaults() {
        return new Bench(BenchModel.builtIn(), Sampling.defaults(), 10, 1_000_000, 1000, fraction -> {});
    }

    /** The models to fit, in place of the built-in ones. */
    public Bench withModels(List<BenchModel> models) {
        return new Bench(models, sampling, seeds, invarianceDraws, simulations, progress);
    }

    /** The chains, draws and warm-up of each fit. Its seed is the first of the seeds. */
    public Bench withSampling(Sampling sampling) {
        return new Bench(models, sampling, seeds, invarianceDraws, simulations, progress);
    }

    /** How many times each sampler fits each model. */
    public Bench withSeeds(int seeds) {
        return new Bench(models, sampling, seeds, invarianceDraws, simulations, progress);
    }

    /** The exact draws for each target of the {@link Invariance} test; 0 skips it. */
    public Bench withInvarianceDraws(int invarianceDraws) {
        return new Bench(models, sampling, seeds, invarianceDraws, simulations, progress);
    }

    /** The simulations of each SBC run; 0 skips them. */
    public Bench withSimulations(int simulations) {
        return new Bench(models, sampling, seeds, invarianceDraws, simulations, progress);
    }

    /** Reports the share of the work that is done. */
    public Bench onProgress(DoubleConsumer progress) {
        return new Bench(models, sampling, seeds, invarianceDraws, simulations, progress);
    }

    /** Runs the bench, and judges {@code candidate} against {@code baseline}. */
    public BenchReport compare(Sampler baseline, Sampler candidate) {
        return compare(contender(baseline), contender(candidate), candidate);
    }

    /** Compares sides that run elsewhere. {@code tested} is the candidate's sampler, for the tests of correctness. */
    public BenchReport compare(Contender baseline, Contender candidate, Sampler tested) {
        List<PairedTrials> comparisons = pair(baseline, candidate);
        Optional<Invariance> invariance = invarianceDraws == 0
                ? Optional.empty()
                : Optional.of(Invariance.test(tested, invarianceDraws, sampling.seed()));
        progress.accept((seeds + 1.0) / (seeds + 2));
        Map<String, Sbc> runs = calibrations();
        if (runs.isEmpty()) {
            runs.put("regression", Regression.sbc());
        }
        return new BenchReport(
                baseline.name(),
                candidate.name(),
                comparisons,
                invariance,
                calibrate(runs, sbc -> sbc.withSampler(tested)));
    }

    /**
     * Judges an approximation, whose effective draws are those that its weights leave. How right it is depends on the
     * model, so one with no known moments gets them from a long fit by {@code baseline}, and SBC runs only on the models.
     *
     * @throws org.kemiri.sampler.ApproximationException if it finds nothing for some model
     */
    public BenchReport compare(Sampler baseline, Approximation<?> candidate) {
        Bench referenced = withModels(
                models.stream().map(model -> withReference(model, baseline)).toList());
        Map<String, Map<Long, ApproximationReport>> reports = new LinkedHashMap<>();
        Approximation<?> sized =
                candidate.withDraws(sampling.chains() * sampling.draws()).withThreads(1);
        Contender contender = warmed(
                candidate.toString(),
                seed -> referenced.models.stream()
                        .map(model -> Trial.run(model, seed, () -> {
                            Fit fit = sized.withSeed(seed).run(model.target());
                            reports.computeIfAbsent(model.name(), name -> new LinkedHashMap<>())
                                    .put(seed, fit.approximation().orElseThrow());
                            return fit;
                        }))
                        .toList());
        List<PairedTrials> comparisons = referenced.pair(referenced.contender(baseline), contender);
        Map<String, List<ApproximationReport>> own = new LinkedHashMap<>();
        reports.forEach((model, bySeed) -> own.put(model, List.copyOf(bySeed.values())));
        return new BenchReport(
                nameOf(baseline),
                contender.name(),
                comparisons,
                Optional.empty(),
                calibrate(calibrations(), sbc -> sbc.withApproximation(candidate)),
                own);
    }

    /** A fit that cannot be trusted is no reference. */
    private BenchModel withReference(BenchModel model, Sampler sampler) {
        if (!model.known().isEmpty()) {
            return model;
        }
        Summary summary = sampling.withSampler(sampler)
                .withDraws(REFERENCE_DRAWS)
                .withSeed(Streams.derive(sampling.seed(), -1))
                .withKeepDraws(true)
                .run(model.target())
                .summary();
        Map<String, BenchModel.Moments> known = new LinkedHashMap<>();
        for (Summary.Row row : summary.rows()) {
            if (summary.isReliable() && row.parameter() && row.undefined().isEmpty()) {
                known.put(row.name(), BenchModel.Moments.of(row));
            }
        }
        return model.withKnown(known);
    }

    private List<PairedTrials> pair(Contender baseline, Contender candidate) {
        List<List<Trial>> baselineTrials = new ArrayList<>();
        List<List<Trial>> candidateTrials = new ArrayList<>();
        for (int round = 0; round < seeds; round++) {
            long seed = sampling.seed() + round;
            for (int turn = round; turn < round + 2; turn++) {
                boolean ofBaseline = turn % 2 == 0;
                (ofBaseline ? baselineTrials : candidateTrials).add(checked(ofBaseline ? baseline : candidate, seed));
            }
            progress.accept((round + 1.0) / (seeds + 2));
        }
        return IntStream.range(0, models.size())
                .mapToObj(i ->
                        new PairedTrials(models.get(i).name(), column(baselineTrials, i), column(candidateTrials, i)))
                .toList();
    }

    /** A side that runs in this JVM. Before its first trials it runs one round unmeasured, for the JIT compiler. */
    public Contender contender(Sampler sampler) {
        return warmed(nameOf(sampler), seed -> measure(sampler, seed));
    }

    private static Contender warmed(String name, LongFunction<List<Trial>> trials) {
        AtomicBoolean compiled = new AtomicBoolean();
        return new Contender(name, seed -> {
            if (!compiled.getAndSet(true)) {
                List<Trial> unused = trials.apply(seed);
            }
            return trials.apply(seed);
        });
    }

    /** A trial of each model, in order. */
    public List<Trial> measure(Sampler sampler, long seed) {
        Sampling fits = sampling.withSampler(sampler).withSeed(seed).withKeepDraws(true);
        return models.stream().map(model -> Trial.run(model, fits)).toList();
    }

    private List<Trial> checked(Contender contender, long seed) {
        List<Trial> trials = contender.trials().apply(seed);
        List<String> expected = models.stream().map(BenchModel::name).toList();
        List<String> found = trials.stream().map(Trial::model).toList();
        if (!found.equals(expected)) {
            throw new KemiriException(
                    contender.name() + " ran the models " + found + ", but the bench has " + expected);
        }
        return trials;
    }

    private Map<String, Sbc> calibrations() {
        Map<String, Sbc> runs = new LinkedHashMap<>();
        models.forEach(model -> model.calibration().ifPresent(sbc -> runs.put(model.name(), sbc)));
        return runs;
    }

    private List<BenchReport.Calibration> calibrate(Map<String, Sbc> runs, UnaryOperator<Sbc> withCandidate) {
        if (simulations == 0) {
            return List.of();
        }
        List<BenchReport.Calibration> results = new ArrayList<>();
        runs.forEach((name, sbc) -> {
            Sbc run = withCandidate.apply(sbc).withSimulations(simulations);
            SbcReport report = run.withSeed(sampling.seed()).run();
            // Each run errs once in a hundred, which would add up over the models. A real fault shows again.
            if (report.verdict() == Verdict.MISCALIBRATED) {
                report = run.withSeed(Streams.derive(sampling.seed(), 1)).run();
            }
            results.add(new BenchReport.Calibration(name, report));
        });
        return results;
    }

    private static List<Trial> column(List<List<Trial>> rounds, int model) {
        return rounds.stream().map(trials -> trials.get(model)).toList();
    }

    private static String nameOf(Sampler sampler) {
        return Settings.isNamed(sampler)
                ? sampler.toString()
                : sampler.getClass().getSimpleName();
    }
}
