package org.kemiri.sbc;

import static org.kemiri.sbc.Implementation.ENGINE;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import org.kemiri.KemiriException;
import org.kemiri.Model;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.sampler.Approximation;
import org.kemiri.sampler.Sampler;

/**
 * Simulation-based calibration: simulate true values and data, fit the data, and check that the truth
 * ranks among the draws as a draw would. Immutable, and safe to share.
 *
 * <p>Simulation i depends on the seed and on i alone: threads, resuming and the number of simulations
 * never change it. The functions given to this class may be called from several threads at once.
 */
public abstract class Sbc {
    /** The most draws that a fit may keep. More add no power. */
    public static final int MAX_DRAWS = 9999;

    /** For Kemiri alone. */
    protected Sbc() {}

    /** @param design the data that are not simulated; simulated ones are replaced if present */
    public static Sbc of(Model model, Values design) {
        return of(model.compile(), design);
    }

    /** As {@link #of(Model, Values)}, for a model that is already compiled. */
    public static Sbc of(Program program, Values design) {
        return ENGINE.calibration(program, design);
    }

    /** Calibrates a backend that has no Kemiri model. It is handed the generator's outputs named in {@code data}. */
    public static Sbc of(Backend backend, Generator generator, String... data) {
        return ENGINE.calibration(null, Values.empty())
                .withBackend(backend)
                .withGenerator(generator)
                .withSimulated(data);
    }

    /** Without a generator the model simulates itself, which tests the sampler but cannot see a mistyped prior. */
    public abstract Sbc withGenerator(Generator generator);

    /** A generator that needs nothing from the design. */
    public final Sbc withGenerator(Function<RandomGenerator, Values> generator) {
        return withGenerator((design, rng) -> generator.apply(rng));
    }

    /** A Stan program of {@code _rng} calls, or a second model to run forwards. */
    public abstract Sbc withGenerator(Model generator);

    /**
     * The generator that was supplied, with its outputs under the model's names.
     *
     * @param given parameters that it is to take from its design, and not draw
     */
    public abstract Generator generator(Set<String> given);

    /** Simulations made elsewhere, each with its true values and data. All are used by default. The list is not copied. */
    public abstract Sbc withDatasets(List<Values> datasets);

    /**
     * Posterior SBC, which checks the region that matters for the real data in the design. Truths come
     * from the posterior for those data, and each refit sees both them and the new data.
     */
    public abstract Sbc conditionalOnData();

    /** Names the data to simulate. By default they are all that the generator outputs, or that the model observes. */
    public abstract Sbc withSimulated(String... data);

    /** Leaves variables, or elements such as {@code z[2]}, unranked. An excluded parameter needs no true value, and excluded simulated data need not reach the density. */
    public abstract Sbc excluding(String... names);

    /** Ranks transformed variables that are left out by default for having more elements than there are parameters. */
    public abstract Sbc including(String... names);

    /** Also ranks a function of the data and of one draw. It may be discrete. */
    public abstract Sbc withQuantity(String name, ToDoubleFunction<Values> quantity);

    /** Simulates afresh while {@code rule} holds. It sees the data alone, so the ranks of a right model stay uniform. */
    public abstract Sbc rejectingIf(Predicate<Values> rule);

    /**
     * Declares that the generator itself discards data sets, by a rule on their data. The ranks of a right model stay
     * uniform, but the draws no longer follow its statements, so the run has no {@link Audit}.
     */
    public abstract Sbc generatorFilters();

    /** Draws come from {@code backend}. The model still supplies derived quantities and the log likelihood. */
    public abstract Sbc withBackend(Backend backend);

    /** The sampler that fits each simulation; {@code Nuts.defaults()} unless set. */
    public abstract Sbc withSampler(Sampler sampler);

    /**
     * Fits each simulation by {@code approximation}, in place of the sampler. The run sets its draws, seed and starts.
     * Chains, warm-up and thinning do not apply.
     */
    public abstract Sbc withApproximation(Approximation<?> approximation);

    /** 1000 by default. */
    public abstract Sbc withSimulations(int simulations);

    /** Twenty simulations: enough to show gross errors, and the report lists each extreme rank. */
    public final Sbc quickLook() {
        return withSimulations(20);
    }

    /** 1 by default. */
    public abstract Sbc withSeed(long seed);

    /** One for each processor by default. */
    public abstract Sbc withThreads(int threads);

    /** Chains in each fit, which share its kept draws. 1 by default. */
    public abstract Sbc withChains(int chains);

    /** By default the sampler decides. */
    public abstract Sbc withWarmup(int iterations);

    /** Draws kept from each fit, after thinning. 99 by default. */
    public abstract Sbc withDraws(int draws);

    /** Iterations for each kept draw. By default each fit runs until its kept draws are nearly independent. */
    public abstract Sbc withThin(int thin);

    /** A fit that mixes slowly is not lengthened beyond this many gradients. 500,000 by default. */
    public abstract Sbc withMaxGradients(long gradients);

    /** Ends the run once miscalibration is certain. The false-alarm rate stays within 1%. */
    public abstract Sbc stoppingEarly();

    /** The probability, before the run, that the model is calibrated. 0.5 by default. */
    public abstract Sbc withPrior(double probability);

    /** The report says how many simulations would exclude this bias, in sds, and this relative error of width. 0.1 by default. */
    public abstract Sbc withTolerance(double error);

    /** Saves results as they come, and resumes from those already there. */
    public abstract Sbc withStore(Store store);

    /** Computes the simulations on a cluster rather than on this machine's threads. */
    public abstract Sbc withCluster(Cluster cluster);

    /**
     * Ties stored results to the content of something that Kemiri cannot see, such as a backend's source.
     *
     * @param name as in "the {@code name} changed"
     */
    public abstract Sbc withInputHash(String name, String hash);

    /** Also hands each simulation to {@code listener}, resumed ones included, in order and one at a time. */
    public abstract Sbc onSimulation(Consumer<Simulation> listener);

    /** The number of simulations that {@link #run()} will attempt. */
    public abstract int simulations();

    /**
     * Runs the simulations. If the thread is interrupted, the report covers those done so far and is
     * marked as partial, and the thread stays interrupted.
     *
     * @throws KemiriException if the model, the generator and the data do not fit together
     */
    public final SbcReport run() {
        return run(file -> {});
    }

    /** For each process of a {@link Cluster}: does the work that all simulations share, and runs none of them. */
    public abstract Simulations prepare();

    /** Repeats the simulation with this number, counted from 1, and keeps its data, truth and draws. */
    public abstract Replay replay(int number);

    /** @param written is told of the report's file, if the store writes one */
    protected abstract SbcReport run(Consumer<Path> written);

    /** The rungs of one climb of the {@link Ladder}. */
    protected abstract Function<Ladder.Rung, Ladder.Step> climb(Values truth, boolean needsData);

    /** For {@link Audit}. */
    protected abstract AuditReport audit();
}
