package org.kemiri.sbc.internal.run;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.KemiriException;
import org.kemiri.Program;
import org.kemiri.Target;
import org.kemiri.Values;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Sampling;
import org.kemiri.sbc.FitHealth;
import org.kemiri.sbc.FitHealth.Status;
import org.kemiri.sbc.Replay;
import org.kemiri.sbc.RunInfo;
import org.kemiri.sbc.Simulation;
import org.kemiri.sbc.Simulation.Ranked;
import org.kemiri.sbc.Simulations;
import org.kemiri.sbc.Store;
import org.kemiri.util.internal.Plural;

/** A calibration run made ready, so that any simulation can be computed from its number. Safe to share between threads. */
public final class Experiment implements Simulations {
    private static final int BACKEND_DRAWS = 1000;

    /** How many simulations are tried in search of one whose data the model accepts. */
    private static final int MOST_PILOTS = 200;

    private final Settings settings;
    private final Scenarios scenarios;
    private final @Nullable Program program;
    private final @Nullable DrawSpace drawSpace;
    private final Mishaps mishaps;
    private final IgnoredData ignored;

    /** Null if the model accepts no pilot's data, so that nothing is known of its variables. */
    private final @Nullable Ranker ranker;

    private final Optional<String> redraws;
    private final RunInfo info;

    /** @throws KemiriException if the model, the generator and the data do not fit together */
    public Experiment(Settings settings) {
        this(settings, Fallback.scenarios(settings));
    }

    public Experiment(Settings settings, Scenarios scenarios) {
        this.settings = settings;
        this.scenarios = scenarios;
        if (settings.chains > settings.draws) {
            throw new KemiriException(settings.chains + " chains cannot share " + Plural.count(settings.draws, "draw"));
        }
        program = settings.program == null ? null : settings.program.varying(scenarios.simulated());
        drawSpace = program != null
                ? null
                : DrawSpace.of(
                        Objects.requireNonNull(settings.backend),
                        scenarios.pilots(),
                        Purpose.PROBE.rng(settings.seed, 0));
        mishaps = new Mishaps(program, scenarios);
        List<BoundScenario> pilots = bindPilots();
        if (!pilots.isEmpty() && pilots.get(0).target().dimension() == 0) {
            throw new KemiriException(settings.name() + " has no parameters, so there is nothing to calibrate");
        }
        ranker = pilots.isEmpty() ? null : new Ranker(settings, scenarios, pilots);
        boolean independent = scenarios.origin().isIndependent();
        Program fitted =
                settings.backend != null || scenarios.conditioning() != null || pilots.isEmpty() ? null : program;
        // A model simulates only the elements that its density reads.
        ignored = fitted != null && independent
                ? new IgnoredData(settings, scenarios, fitted, pilots.get(0).layout())
                : new IgnoredData(settings, scenarios);

        List<String> notes = scenarios.notes();
        redraws = scenarios.describeRedraws();
        redraws.ifPresent(notes::add);
        if (ranker != null) notes.addAll(ranker.notes());
        notes.addAll(ignored.notes());
        info = new RunInfo(
                settings.name(),
                scenarios.origin(),
                settings.seed,
                settings.draws,
                List.copyOf(scenarios.simulated()),
                fitted == null ? List.of() : UnreadData.find(fitted, scenarios.simulated(), pilots),
                List.copyOf(ignored.faults().values()),
                ranker == null ? List.of() : ranker.names(),
                notes,
                settings.describe(),
                hashes(pilots),
                Optional.empty());
    }

    /**
     * Empty if the model refuses what is simulated every time.
     *
     * @throws KemiriException if it always fails in the same words, so that the fault may well lie in the design
     */
    private List<BoundScenario> bindPilots() {
        List<BoundScenario> pilots = new ArrayList<>();
        Map<String, KemiriException> failures = new LinkedHashMap<>();
        Consumer<Scenario> attempt = scenario -> {
            try {
                pilots.add(bind(scenario));
            } catch (KemiriException e) {
                failures.putIfAbsent(String.valueOf(e.getMessage()), e);
            }
        };
        scenarios.pilots().forEach(attempt);
        int last = Math.min(MOST_PILOTS, scenarios.available());
        for (int number = Scenarios.PILOTS + 1; pilots.isEmpty() && number <= last; number++) {
            scenarios.find(number).ifPresent(attempt);
        }
        if (pilots.isEmpty() && failures.size() == 1)
            throw failures.values().iterator().next();
        return pilots;
    }

    /** A lambda has no content to hash, so what the user's code gives in the pilot simulations is hashed too. */
    private Map<String, String> hashes(List<BoundScenario> pilots) {
        Map<String, String> hashes = new LinkedHashMap<>();
        if (settings.program != null)
            hashes.put("model", new Digest().add(settings.program.fingerprint()).finish());
        if (settings.generatorProgram != null) {
            hashes.put(
                    "generator",
                    new Digest().add(settings.generatorProgram.fingerprint()).finish());
        }
        hashes.put("data", new Digest().add(settings.design).finish());
        if (settings.store != Store.NONE && settings.backend == null) {
            hashes.put("sampler's code", SamplerCode.hash(settings.sampler));
        }
        if (ranker == null) {
            hashes.putAll(settings.hashes);
            return hashes;
        }
        Digest simulated = new Digest().add(scenarios.origin().name());
        Digest quantities = new Digest();
        for (BoundScenario pilot : settings.datasets == null ? pilots : pilots.subList(0, 1)) {
            for (String name : scenarios.simulated()) {
                simulated
                        .add(name)
                        .addComputed(pilot.scenario().data().get(name).toDoubles());
            }
            simulated.addComputed(pilot.scenario().truth());
            quantities.addComputed(ranker.truths(pilot));
        }
        hashes.put("simulated data", simulated.finish());
        if (!settings.quantities.isEmpty()) hashes.put("test quantities", quantities.finish());
        if (settings.backend != null) hashes.put("backend", firstDraw(pilots.get(0)));
        else if (settings.approximation != null || !SamplerCode.isBuiltIn(settings.sampler))
            hashes.put("sampler", firstDraw(pilots.get(0)));
        hashes.putAll(settings.hashes);
        return hashes;
    }

    private String firstDraw(BoundScenario pilot) {
        try {
            if (settings.approximation != null) {
                return new Digest()
                        .addComputed(ApproximateFit.of(settings.approximation, settings, pilot.target(), 1)
                                .positions()
                                .get(0))
                        .finish();
            }
            Walker walker = Walker.start(
                    settings, pilot.target(), pilot.scenario().data(), Purpose.PROBE.seed(settings.seed, 0));
            return new Digest()
                    .addComputed(walker.advance(1) ? walker.position() : new double[0])
                    .finish();
        } catch (KemiriException failed) {
            return "failed"; // the same failure is reported when the simulation runs
        }
    }

    /** @throws DataException if the simulated data break the model's declarations */
    public BoundScenario bind(Scenario scenario) {
        if (drawSpace != null) return new BoundScenario(scenario, drawSpace);
        Conditioning conditioning = scenarios.conditioning();
        if (conditioning != null) return new BoundScenario(scenario, conditioning.refit(scenario.data()));
        return new BoundScenario(scenario, Objects.requireNonNull(program).bind(scenario.data(), scenario.bindSeed()));
    }

    @Override
    public Simulation simulate(int number) {
        return simulate(number, new ArrayList<>());
    }

    private Simulation simulate(int number, List<double[]> kept) {
        return attempt(number, binding -> {
            if (ranker == null)
                throw new KemiriException(
                        "the model refused the first " + MOST_PILOTS + " data sets, so none is fitted");
            Scenario scenario = binding.scenario();
            Thinner.Result fit = Thinner.fit(settings, binding.target(), scenario.data(), number);
            kept.addAll(fit.positions());
            List<Ranked> ranks = ranker.rank(binding, fit.positions());
            FitHealth health = missedMode(binding, fit.positions(), ranks)
                    ? fit.health().withStatus(Status.MISSED_MODE)
                    : fit.health();
            return new Simulation(number, scenario.rejections(), health, ranks);
        });
    }

    /** How a simulation goes with no fit: its data are bound, and the model is run once at its true values. */
    public FitHealth rehearse(int number) {
        return attempt(number, binding -> {
                    Target target = binding.target();
                    double[] truth = target.unconstrain(binding.scenario().truth(), new double[target.dimension()]);
                    if (program != null) target.newDensity().evaluate(truth, new double[truth.length]);
                    binding.at(truth, Purpose.RECORD.rng(settings.seed, number));
                    return new Simulation(number, 0, new FitHealth(Status.HEALTHY, 0, 0, 0, 0, ""), List.of());
                })
                .health();
    }

    /** Makes and binds a simulation's data and does {@code work} with them. A failure is a result, with its blame. */
    private Simulation attempt(int number, Function<BoundScenario, Simulation> work) {
        Scenario scenario = null;
        BoundScenario binding = null;
        try {
            scenario = scenarios.get(number);
            // Leaving out a simulation for its data alone keeps a right model's ranks uniform.
            Optional<String> underflowed = scenarios.underflowed(scenario);
            if (underflowed.isPresent()) {
                String reason = "the simulated " + underflowed.get()
                        + " came nearer to 0 or 1 than a double can hold. Keep the priors from such extremes.";
                return new Simulation(number, scenario.rejections(), FitHealth.failed(reason), List.of());
            }
            binding = bindBlinded(scenario);
            return work.apply(binding);
        } catch (UserCode.Failure e) {
            throw e;
        } catch (KemiriException e) {
            String reason = scenario == null
                    ? mishaps.ofGenerator(e)
                    : binding == null ? mishaps.ofBinding(e, scenario) : mishaps.ofFit(e, scenario);
            return new Simulation(
                    number, scenario == null ? 0 : scenario.rejections(), FitHealth.failed(reason), List.of());
        }
    }

    private BoundScenario bindBlinded(Scenario scenario) {
        BoundScenario own = bind(scenario);
        try {
            return ignored.blinded(scenario).map(this::bind).orElse(own);
        } catch (DataException clashWithOtherData) {
            return own;
        }
    }

    private boolean missedMode(BoundScenario binding, List<double[]> draws, List<Ranked> ranks) {
        if (program == null || !columns().knowsAllParameters() || !MissedMode.isSuspected(ranks, settings.draws))
            return false;
        double[] truth = binding.truth(0, Purpose.PROBE.rng(settings.seed, 0)).position();
        return truth != null && MissedMode.isConfirmed(binding.target(), truth, draws);
    }

    public Replay replay(int number) {
        Scenario scenario = scenarios.get(number);
        List<double[]> kept = new ArrayList<>();
        Simulation simulation = simulate(number, kept);
        List<Values> ranked = new ArrayList<>();
        Sampling sampling = settings.sampling(Purpose.FIT.seed(settings.seed, number));
        Fit fit = null;
        try {
            BoundScenario binding = bind(scenario);
            RandomGenerator rng = Purpose.RECORD.rng(settings.seed, number);
            for (double[] position : kept)
                ranked.add(binding.layout().values(binding.at(position, rng).row()));
            if (settings.backend == null) fit = sampling.run(binding.target());
        } catch (KemiriException e) {
            if (simulation.health().status() != Status.FAILED) throw e;
        }
        return new Replay(
                info, simulation, scenario.data(), scenario.truth(), ranked, sampling, Optional.ofNullable(fit));
    }

    /** A backend's counterpart of a full fit. */
    public record BackendFit(Draws draws, FitHealth health) {}

    public BackendFit fitWithBackend(BoundScenario binding) {
        Settings longer = settings.copy();
        longer.draws = BACKEND_DRAWS;
        Thinner.Result fit;
        try {
            fit = Thinner.fit(longer, binding.target(), binding.scenario().data(), 1);
        } catch (KemiriException tooFewDraws) {
            fit = Thinner.fit(settings, binding.target(), binding.scenario().data(), 1);
        }
        RandomGenerator rng = Purpose.RECORD.rng(settings.seed, 0);
        Draws.Builder draws = Draws.builder(binding.layout(), 1, fit.positions().size());
        for (int i = 0; i < fit.positions().size(); i++)
            draws.put(0, i, binding.at(fit.positions().get(i), rng).row());
        return new BackendFit(draws.build(), fit.health());
    }

    /** The note on how often the generator draws again, if there is one. */
    public Optional<String> redraws() {
        return redraws;
    }

    public Settings settings() {
        return settings;
    }

    public Scenarios scenarios() {
        return scenarios;
    }

    public RankedElements columns() {
        return Objects.requireNonNull(ranker, "no data set was bound").columns();
    }

    @Override
    public RunInfo info() {
        return info;
    }

    /** The number of simulations to run. */
    int simulations() {
        Integer asked = settings.simulations;
        if (asked != null && asked > scenarios.available()) {
            throw new KemiriException(
                    asked + " simulations were asked for, but the data sets give only " + scenarios.available());
        }
        return Math.min(settings.simulations(), scenarios.available());
    }
}
