package org.kemiri.sbc;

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
import org.kemiri.sampler.Sampler;
import org.kemiri.sbc.internal.run.Experiment;
import org.kemiri.sbc.internal.run.Runner;
import org.kemiri.sbc.internal.run.Settings;

/**
 * Simulation-based calibration: simulate true values and data, fit the data, and check that the truth
 * ranks among the draws as a draw would. Immutable, and safe to share.
 *
 * <p>Simulation i depends on the seed and on i alone: threads, resuming and the number of simulations
 * never change it. The functions given to this class may be called from several threads at once.
 */
public final class Sbc {
    /** The most draws that a fit may keep. More add no power. */
    public static final int MAX_DRAWS = 9999;

    final Settings settings;

    private Sbc(Settings settings) {
        this.settings = settings;
    }

    /** @param design the data that are not simulated; simulated ones are replaced if present */
    public static Sbc of(Model model, Values design) {
        return of(model.compile(), design);
    }

    /** As {@link #of(Model, Values)}, for a model that is already compiled. */
    public static Sbc of(Program program, Values design) {
        return new Sbc(new Settings(program, design));
    }

    /** Calibrates a backend that has no Kemiri model. It is handed the generator's outputs named in {@code data}. */
    public static Sbc of(Backend backend, Generator generator, String... data) {
        return new Sbc(new Settings(null, Values.empty()))
                .withBackend(backend)
                .withGenerator(generator)
                .withSimulated(data);
    }

    /** Without a generator the model simulates itself, which tests the sampler but cannot see a mistyped prior. */
    public Sbc withGenerator(Generator generator) {
        return with(next -> next.generator = generator);
    }

    /** A generator that needs nothing from the design. */
    public Sbc withGenerator(Function<RandomGenerator, Values> generator) {
        return withGenerator((design, rng) -> generator.apply(rng));
    }

    /** A Stan program of {@code _rng} calls, or a second model to run forwards. */
    public Sbc withGenerator(Model generator) {
        Program compiled = generator.compile();
        return with(next -> next.generatorProgram = compiled);
    }

    /** Simulations made elsewhere, each with its true values and data. All are used by default. The list is not copied. */
    public Sbc withDatasets(List<Values> datasets) {
        require(!datasets.isEmpty(), "there are no data sets");
        return with(next -> next.datasets = datasets);
    }

    /**
     * Posterior SBC, which checks the region that matters for the real data in the design. Truths come
     * from the posterior for those data, and each refit sees both them and the new data.
     */
    public Sbc conditionalOnData() {
        return with(next -> next.conditional = true);
    }

    /** Names the data to simulate. By default they are all that the generator outputs, or that the model observes. */
    public Sbc withSimulated(String... data) {
        return with(next -> next.simulated = Set.copyOf(List.of(data)));
    }

    /** Leaves variables, or elements such as {@code z[2]}, unranked. An excluded parameter needs no true value, and excluded simulated data need not reach the density. */
    public Sbc excluding(String... names) {
        return with(next -> next.excluded.addAll(List.of(names)));
    }

    /** Ranks transformed variables that are left out by default for having more elements than there are parameters. */
    public Sbc including(String... names) {
        return with(next -> next.included.addAll(List.of(names)));
    }

    /** Also ranks a function of the data and of one draw. It may be discrete. */
    public Sbc withQuantity(String name, ToDoubleFunction<Values> quantity) {
        require(!name.isBlank(), "a quantity needs a name");
        require(!settings.quantities.containsKey(name), "two quantities are named " + name);
        return with(next -> next.quantities.put(name, quantity));
    }

    /** Simulates afresh while {@code rule} holds. It sees the data alone, so the ranks of a right model stay uniform. */
    public Sbc rejectingIf(Predicate<Values> rule) {
        return with(next -> next.rejection = next.rejection == null ? rule : next.rejection.or(rule));
    }

    /** Draws come from {@code backend}. The model still supplies derived quantities and the log likelihood. */
    public Sbc withBackend(Backend backend) {
        return with(next -> next.backend = backend);
    }

    /** The sampler that fits each simulation; {@code Nuts.defaults()} unless set. */
    public Sbc withSampler(Sampler sampler) {
        return with(next -> next.sampler = sampler);
    }

    /** 1000 by default. */
    public Sbc withSimulations(int simulations) {
        return with(next -> next.simulations = atLeast(1, simulations, "simulations"));
    }

    /** Twenty simulations: enough to show gross errors, and the report lists each extreme rank. */
    public Sbc quickLook() {
        return withSimulations(20);
    }

    /** 1 by default. */
    public Sbc withSeed(long seed) {
        return with(next -> next.seed = seed);
    }

    /** One for each processor by default. */
    public Sbc withThreads(int threads) {
        return with(next -> next.threads = atLeast(1, threads, "threads"));
    }

    /** Chains in each fit, which share its kept draws. 1 by default. */
    public Sbc withChains(int chains) {
        return with(next -> next.chains = atLeast(1, chains, "chains"));
    }

    /** By default the sampler decides. */
    public Sbc withWarmup(int iterations) {
        return with(next -> next.warmup = atLeast(0, iterations, "warm-up iterations"));
    }

    /** Draws kept from each fit, after thinning. 99 by default. */
    public Sbc withDraws(int draws) {
        require(draws <= MAX_DRAWS, "a fit keeps at most " + MAX_DRAWS + " draws, not " + draws + ": thin instead");
        return with(next -> next.draws = atLeast(1, draws, "draws"));
    }

    /** Iterations for each kept draw. By default each fit runs until its kept draws are nearly independent. */
    public Sbc withThin(int thin) {
        return with(next -> next.thin = atLeast(1, thin, "iterations per draw"));
    }

    /** A fit that mixes slowly is not lengthened beyond this many gradients. 500,000 by default. */
    public Sbc withMaxGradients(long gradients) {
        require(gradients > 0, "the cap on gradients must be positive, but is " + gradients);
        return with(next -> next.maxGradients = gradients);
    }

    /** Ends the run once miscalibration is certain. The false-alarm rate stays within 1%. */
    public Sbc stoppingEarly() {
        return with(next -> next.stopEarly = true);
    }

    /** The probability, before the run, that the model is calibrated. 0.5 by default. */
    public Sbc withPrior(double probability) {
        require(
                probability > 0 && probability < 1,
                "the prior must lie strictly between 0 and 1, but is " + probability);
        return with(next -> next.prior = probability);
    }

    /** The report says how many simulations would exclude this bias, in sds, and this relative error of width. 0.1 by default. */
    public Sbc withTolerance(double error) {
        require(error >= 1e-4 && error <= 1, "the tolerance must lie between 0.0001 and 1, but is " + error);
        return with(next -> next.tolerance = error);
    }

    /** Saves results as they come, and resumes from those already there. */
    public Sbc withStore(Store store) {
        return with(next -> next.store = store);
    }

    /** Computes the simulations on a cluster rather than on this machine's threads. */
    public Sbc withCluster(Cluster cluster) {
        return with(next -> next.cluster = cluster);
    }

    /**
     * Ties stored results to the content of something that Kemiri cannot see, such as a backend's source.
     *
     * @param name as in "the {@code name} changed"
     */
    public Sbc withInputHash(String name, String hash) {
        return with(next -> next.hashes.put(name, hash));
    }

    /** Also hands each simulation to {@code listener}, resumed ones included, in order and one at a time. */
    public Sbc onSimulation(Consumer<Simulation> listener) {
        return with(next -> next.listener = next.listener.andThen(listener));
    }

    /** The number of simulations that {@link #run()} will attempt. */
    public int simulations() {
        return settings.simulations();
    }

    /**
     * Runs the simulations. If the thread is interrupted, the report covers those done so far and is
     * marked as partial, and the thread stays interrupted.
     *
     * @throws KemiriException if the model, the generator and the data do not fit together
     */
    public SbcReport run() {
        return Runner.run(new Experiment(settings)).report();
    }

    /** For each process of a {@link Cluster}: does the work that all simulations share, and runs none of them. */
    public Simulations prepare() {
        return new Experiment(settings);
    }

    /** Repeats the simulation with this number, counted from 1, and keeps its data, truth and draws. */
    public Replay replay(int number) {
        atLeast(1, number, "the simulation");
        return new Experiment(settings).replay(number);
    }

    private Sbc with(Consumer<Settings> change) {
        Settings next = settings.copy();
        change.accept(next);
        return new Sbc(next);
    }

    private static int atLeast(int least, int value, String what) {
        require(value >= least, "the number of " + what + " must be at least " + least + ", but is " + value);
        return value;
    }

    private static void require(boolean condition, String message) {
        if (!condition) throw new KemiriException(message);
    }
}
