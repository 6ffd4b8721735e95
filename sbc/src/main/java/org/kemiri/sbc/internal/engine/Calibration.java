package org.kemiri.sbc.internal.engine;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.kemiri.KemiriException;
import org.kemiri.Model;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.sampler.Approximation;
import org.kemiri.sampler.Sampler;
import org.kemiri.sbc.AuditReport;
import org.kemiri.sbc.Backend;
import org.kemiri.sbc.Cluster;
import org.kemiri.sbc.Generator;
import org.kemiri.sbc.Ladder;
import org.kemiri.sbc.Replay;
import org.kemiri.sbc.Sbc;
import org.kemiri.sbc.SbcReport;
import org.kemiri.sbc.Simulation;
import org.kemiri.sbc.Simulations;
import org.kemiri.sbc.Store;
import org.kemiri.sbc.internal.audit.Auditor;
import org.kemiri.sbc.internal.ladder.Climb;
import org.kemiri.sbc.internal.run.Experiment;
import org.kemiri.sbc.internal.run.HeldGenerator;
import org.kemiri.sbc.internal.run.SbcRun;
import org.kemiri.sbc.internal.run.Settings;

/** Checks each setting, and starts the runs. */
final class Calibration extends Sbc {
    private final Settings settings;

    Calibration(Settings settings) {
        this.settings = settings;
    }

    @Override
    public Sbc withGenerator(Generator generator) {
        return with(next -> next.generator = generator);
    }

    @Override
    public Sbc withGenerator(Model generator) {
        Program compiled = generator.compile();
        return with(next -> next.generatorProgram = compiled);
    }

    @Override
    public Generator generator(Set<String> given) {
        return new HeldGenerator(settings, given);
    }

    @Override
    public Sbc withDatasets(List<Values> datasets) {
        require(!datasets.isEmpty(), "there are no data sets");
        return with(next -> next.datasets = datasets);
    }

    @Override
    public Sbc conditionalOnData() {
        return with(next -> next.conditional = true);
    }

    @Override
    public Sbc withSimulated(String... data) {
        return with(next -> next.simulated = Set.copyOf(List.of(data)));
    }

    @Override
    public Sbc excluding(String... names) {
        return with(next -> next.excluded.addAll(List.of(names)));
    }

    @Override
    public Sbc including(String... names) {
        return with(next -> next.included.addAll(List.of(names)));
    }

    @Override
    public Sbc withQuantity(String name, ToDoubleFunction<Values> quantity) {
        require(!name.isBlank(), "a quantity needs a name");
        require(!settings.quantities.containsKey(name), "two quantities are named " + name);
        return with(next -> next.quantities.put(name, quantity));
    }

    @Override
    public Sbc rejectingIf(Predicate<Values> rule) {
        return with(next -> next.rejection = next.rejection == null ? rule : next.rejection.or(rule));
    }

    @Override
    public Sbc generatorFilters() {
        return with(next -> next.generatorFilters = true);
    }

    @Override
    public Sbc withBackend(Backend backend) {
        return with(next -> {
            next.backend = backend;
            next.approximation = null;
        });
    }

    @Override
    public Sbc withSampler(Sampler sampler) {
        return with(next -> {
            next.sampler = sampler;
            next.approximation = null;
        });
    }

    @Override
    public Sbc withApproximation(Approximation<?> approximation) {
        return with(next -> {
            next.approximation = approximation;
            next.backend = null;
        });
    }

    @Override
    public Sbc withSimulations(int simulations) {
        return with(next -> next.simulations = atLeast(1, simulations, "simulations"));
    }

    @Override
    public Sbc withSeed(long seed) {
        return with(next -> next.seed = seed);
    }

    @Override
    public Sbc withThreads(int threads) {
        return with(next -> next.threads = atLeast(1, threads, "threads"));
    }

    @Override
    public Sbc withChains(int chains) {
        return with(next -> next.chains = atLeast(1, chains, "chains"));
    }

    @Override
    public Sbc withWarmup(int iterations) {
        return with(next -> next.warmup = atLeast(0, iterations, "warm-up iterations"));
    }

    @Override
    public Sbc withDraws(int draws) {
        require(draws <= MAX_DRAWS, "a fit keeps at most " + MAX_DRAWS + " draws, not " + draws + ": thin instead");
        return with(next -> next.draws = atLeast(1, draws, "draws"));
    }

    @Override
    public Sbc withThin(int thin) {
        return with(next -> next.thin = atLeast(1, thin, "iterations per draw"));
    }

    @Override
    public Sbc withMaxGradients(long gradients) {
        require(gradients > 0, "the cap on gradients must be positive, but is " + gradients);
        return with(next -> next.maxGradients = gradients);
    }

    @Override
    public Sbc stoppingEarly() {
        return with(next -> next.stopEarly = true);
    }

    @Override
    public Sbc withPrior(double probability) {
        require(
                probability > 0 && probability < 1,
                "the prior must lie strictly between 0 and 1, but is " + probability);
        return with(next -> next.prior = probability);
    }

    @Override
    public Sbc withTolerance(double error) {
        require(error >= 1e-4 && error <= 1, "the tolerance must lie between 0.0001 and 1, but is " + error);
        return with(next -> next.tolerance = error);
    }

    @Override
    public Sbc withStore(Store store) {
        return with(next -> next.store = store);
    }

    @Override
    public Sbc withCluster(Cluster cluster) {
        return with(next -> next.cluster = cluster);
    }

    @Override
    public Sbc withInputHash(String name, String hash) {
        return with(next -> next.hashes.put(name, hash));
    }

    @Override
    public Sbc onSimulation(Consumer<Simulation> listener) {
        return with(next -> next.listener = next.listener.andThen(listener));
    }

    @Override
    public int simulations() {
        return settings.simulations();
    }

    @Override
    public Simulations prepare() {
        return new Experiment(settings);
    }

    @Override
    public Replay replay(int number) {
        atLeast(1, number, "the simulation");
        return new Experiment(settings).replay(number);
    }

    @Override
    protected SbcReport run(Consumer<Path> written) {
        SbcRun.Result result = SbcRun.run(new Experiment(settings), Auditor.within(settings));
        result.file().ifPresent(written);
        return result.report();
    }

    @Override
    protected Function<Ladder.Rung, Ladder.Step> climb(Values truth, boolean needsData) {
        return new Climb(settings, truth, needsData)::take;
    }

    @Override
    protected AuditReport audit() {
        return Auditor.run(settings);
    }

    private Sbc with(Consumer<Settings> change) {
        Settings next = settings.copy();
        change.accept(next);
        return new Calibration(next);
    }

    private static int atLeast(int least, int value, String what) {
        require(value >= least, "the number of " + what + " must be at least " + least + ", but is " + value);
        return value;
    }

    private static void require(boolean condition, String message) {
        if (!condition) throw new KemiriException(message);
    }
}
