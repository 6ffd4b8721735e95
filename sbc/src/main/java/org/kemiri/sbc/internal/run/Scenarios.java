package org.kemiri.sbc.internal.run;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.Input;
import org.kemiri.KemiriException;
import org.kemiri.NdArray;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.internal.audit.Derived;
import org.kemiri.sbc.RunInfo;
import org.kemiri.sbc.RunInfo.Origin;
import org.kemiri.sbc.internal.report.Figures;

/** Makes each simulation's data and truth: runs the generator, matches its names, and applies the rejection rule. */
public final class Scenarios {
    /** How many simulations are looked at before the first fit, to learn what a run has to rank. */
    static final int PILOTS = 12;

    static final String SIMULATED = "_sim";
    private static final int MOST_REJECTIONS = 10_000;

    private final Settings settings;
    private final Origin origin;
    private final Simulator simulator;
    private final Set<String> dataNames = new LinkedHashSet<>();
    private final Map<String, String> outputNames = new LinkedHashMap<>();
    private final Set<String> replaced = new LinkedHashSet<>();
    private final Set<String> simulated = new LinkedHashSet<>();
    private final List<Scenario> pilots = new ArrayList<>();
    private final @Nullable Conditioning conditioning;
    private Supplier<Optional<String>> redraws = Optional::empty;
    private int @Nullable [] acceptedDatasets;

    /** Null unless the model simulates itself. */
    private @Nullable Derived derived;

    /** Why the real data stand in for the priors, if that was not asked for. */
    private final @Nullable String fallback;

    public Scenarios(Settings settings) {
        this(settings, null);
    }

    static Scenarios nearRealData(Settings settings, String reason) {
        return new Scenarios(settings, reason);
    }

    private Scenarios(Settings settings, @Nullable String fallback) {
        this.settings = settings;
        this.fallback = fallback;
        origin = fallback == null ? origin(settings) : Origin.POSTERIOR;
        Program program = settings.program;
        if (program == null) dataNames.addAll(new TreeSet<>(settings.simulated));
        else for (Input input : program.inputs()) dataNames.add(input.name());
        for (String name : settings.simulated) {
            if (!dataNames.contains(name)) {
                throw new KemiriException(
                        "cannot simulate " + name + ": the data of " + settings.name() + " are " + dataNames);
            }
        }
        conditioning = origin == Origin.POSTERIOR ? new Conditioning(settings) : null;
        if (conditioning != null) derived = conditioning.derived();
        simulator = conditioning != null ? conditioning : simulator(settings);
        matchNames(firstOutputs());
        if (settings.datasets != null && settings.rejection != null) acceptedDatasets = accept(settings.datasets);
        runPilots();
        // A generator may rebuild the design itself. Such outputs still replace it, but are not called simulated.
        simulated.addAll(replaced);
        if (origin.isIndependent() && settings.simulated.isEmpty()) simulated.removeIf(this::repeatsDesign);
        if (simulated.isEmpty()) simulated.addAll(replaced);
    }

    private boolean repeatsDesign(String name) {
        NdArray design = settings.design.find(name).orElse(null);
        return design != null
                && pilots.stream().allMatch(pilot -> pilot.data().get(name).equals(design));
    }

    static Origin origin(Settings settings) {
        List<Origin> chosen = new ArrayList<>();
        if (settings.generator != null) chosen.add(Origin.GENERATOR);
        if (settings.generatorProgram != null) chosen.add(Origin.GENERATOR);
        if (settings.datasets != null) chosen.add(Origin.DATASETS);
        if (settings.conditional && chosen.equals(List.of(Origin.GENERATOR))) chosen.clear(); // it makes the new data
        if (settings.conditional) chosen.add(Origin.POSTERIOR);
        if (chosen.size() > 1) {
            throw new KemiriException("simulations cannot come from both "
                    + chosen.get(0).description() + " and " + chosen.get(1).description() + ": choose one");
        }
        return chosen.isEmpty() ? Origin.MODEL : chosen.get(0);
    }

    private Simulator simulator(Settings settings) {
        List<Values> datasets = settings.datasets;
        if (datasets != null) return (number, bindSeed, rng) -> dataset(datasets, number);
        if (HeldGenerator.isSupplied(settings) && !settings.given.names().isEmpty()) {
            return Simulator.of(
                    new HeldGenerator(settings, settings.given.names()), settings.design.withAll(settings.given));
        }
        if (settings.generator != null) return Simulator.of(settings.generator, settings.design);
        if (settings.generatorProgram != null) {
            Simulator supplied = surveyed(Simulator.forwards(settings.generatorProgram), settings.design);
            return (number, bindSeed, rng) -> supplied.simulate(number, Purpose.BIND_GENERATOR.seed(bindSeed, 0), rng);
        }
        Program program = Objects.requireNonNull(settings.program);
        Values given = settings.given;
        Set<String> observed = observed(settings);
        Program forwards = program.generator(observed, given.names());
        derived = (Derived) forwards;
        for (Input input : forwards.inputs()) {
            if (observed.contains(input.name())
                    && settings.design.find(input.name()).isEmpty()) {
                throw new DataException(
                        input.name() + " is to be simulated, but must be in the data too: " + program.name()
                                + " may leave some of its elements without a distribution, or keep its total. Add it, or supply a generator.");
            }
        }
        Simulator rest = surveyed(forwards, settings.design.withAll(given));
        return (number, bindSeed, rng) -> given.withAll(rest.simulate(number, bindSeed, rng));
    }

    private Simulator surveyed(Program generator, Values data) {
        redraws = () -> generator.bind(data, bindSeed(1)).describeRedraws();
        return Simulator.of(generator, data);
    }

    /** How often a derived generator draws again, if that is worth a note. */
    Optional<String> describeRedraws() {
        try {
            return redraws.get();
        } catch (KemiriException failed) {
            return Optional.empty(); // a simulation that fails this way reports it
        }
    }

    private static Values dataset(List<Values> datasets, int number) {
        return UserCode.call("reading the data sets", number, () -> datasets.get(number - 1));
    }

    /** The data that the model is to simulate for itself. */
    static Set<String> observed(Settings settings) {
        Set<String> names = settings.simulated.isEmpty()
                ? Objects.requireNonNull(settings.program).observed()
                : settings.simulated;
        if (names.isEmpty()) {
            throw new KemiriException(
                    "there is nothing to simulate: " + settings.name()
                            + " has none of its data on the left of a density. If its terms are written by hand, name the outcome with --simulate. Otherwise supply a generator.");
        }
        return names;
    }

    private Values firstOutputs() {
        KemiriException first = null;
        for (int number = 1; number <= Math.min(PILOTS, available()); number++) {
            try {
                return simulator.simulate(number, bindSeed(number), Purpose.SIMULATE.rng(settings.seed, number));
            } catch (UserCode.Failure e) {
                throw e;
            } catch (KemiriException e) {
                if (String.valueOf(e.getMessage()).contains(Derived.GAVE_UP)) throw e;
                if (first == null) first = e;
            }
        }
        throw Objects.requireNonNull(first);
    }

    /** An output stands for the variable of its name, with or without {@code _sim}. */
    private void matchNames(Values outputs) {
        for (String output : outputs.names()) {
            if (!isEcho(settings.design, outputs, output)) outputNames.put(output, output);
        }
        for (String output : List.copyOf(outputNames.keySet())) {
            if (output.endsWith(SIMULATED) && !dataNames.contains(output)) {
                outputNames.putIfAbsent(output.substring(0, output.length() - SIMULATED.length()), output);
            }
        }
        for (String name : dataNames) {
            boolean wanted = settings.simulated.contains(name);
            if (wanted && !outputNames.containsKey(name)) {
                throw new KemiriException(
                        "cannot simulate " + name + ": the generator outputs only " + outputs.names());
            }
            if (wanted || (settings.simulated.isEmpty() && outputNames.containsKey(name))) replaced.add(name);
        }
        if (replaced.isEmpty()) {
            throw new KemiriException(
                    "there is nothing to simulate: the generator outputs " + outputNames.keySet() + ", and the data of "
                            + settings.name() + " are " + dataNames + ". Name an output as the model does.");
        }
    }

    /** Whether a Java generator merely handed back part of the design. Equal values would not prove that. */
    @SuppressWarnings("ReferenceEquality")
    static boolean isEcho(Values design, Values outputs, String name) {
        return outputs.get(name) == design.find(name).orElse(null);
    }

    /** The numbers of the stored data sets that the rule accepts. */
    private int[] accept(List<Values> datasets) {
        int[] accepted = IntStream.rangeClosed(1, datasets.size())
                .filter(number -> !rejects(split(number, dataset(datasets, number), 0, 0)))
                .toArray();
        if (accepted.length == 0) throw new KemiriException("the rejection rule turned down every data set");
        return accepted;
    }

    private void runPilots() {
        KemiriException first = null;
        for (int number = 1; number <= Math.min(PILOTS, available()); number++) {
            try {
                pilots.add(get(number));
            } catch (UserCode.Failure e) {
                throw e;
            } catch (KemiriException e) {
                if (first == null) first = e;
            }
        }
        if (pilots.isEmpty()) throw Objects.requireNonNull(first);
    }

    /** @throws KemiriException if the generator fails this time */
    public Scenario get(int number) {
        RandomGenerator rng = Purpose.SIMULATE.rng(settings.seed, number);
        long bindSeed = bindSeed(number);
        if (number > available()) {
            throw new UserCode.Failure("there is no simulation " + number + ": the data sets give only " + available());
        }
        if (acceptedDatasets != null) {
            int line = acceptedDatasets[number - 1];
            int skipped = line - 1 - (number == 1 ? 0 : acceptedDatasets[number - 2]);
            return split(number, simulator.simulate(line, bindSeed, rng), bindSeed, skipped);
        }
        for (int rejections = 0; rejections < MOST_REJECTIONS; rejections++) {
            Scenario scenario = split(number, simulator.simulate(number, bindSeed, rng), bindSeed, rejections);
            if (!rejects(scenario)) return scenario;
            bindSeed = rng.nextLong();
        }
        throw new UserCode.Failure("the rejection rule turned down " + MOST_REJECTIONS
                + " data sets in a row in simulation " + number + ". Loosen it, or tighten the priors.");
    }

    /** Empty if the generator fails this time. The simulation itself reports that. */
    public Optional<Scenario> find(int number) {
        try {
            return Optional.of(get(number));
        } catch (UserCode.Failure e) {
            throw e;
        } catch (KemiriException failed) {
            return Optional.empty();
        }
    }

    /**
     * A simulated variable with a value that was too near 0 or 1 for a double. The draw then gave the nearest double, on
     * which the posterior is another one. Real data may be clipped like that, and be copied into the simulation.
     */
    Optional<String> underflowed(Scenario scenario) {
        return simulated.stream()
                .filter(name -> {
                    double[] drawn = scenario.data().get(name).toDoubles();
                    double[] real =
                            settings.design.find(name).map(NdArray::toDoubles).orElse(new double[0]);
                    return IntStream.range(0, drawn.length)
                            .anyMatch(i -> isClipped(drawn[i]) && (i >= real.length || drawn[i] != real[i]));
                })
                .findFirst();
    }

    private static boolean isClipped(double x) {
        return (x > 0 && x <= Double.MIN_NORMAL) || x == Math.nextDown(1.0);
    }

    private boolean rejects(Scenario scenario) {
        Predicate<Values> rule = settings.rejection;
        return rule != null && UserCode.call("the rejection rule", scenario.number(), () -> rule.test(scenario.data()));
    }

    private Scenario split(int number, Values outputs, long bindSeed, int rejections) {
        Map<String, NdArray> data = new LinkedHashMap<>();
        Map<String, NdArray> truth = new LinkedHashMap<>();
        for (Map.Entry<String, String> match : outputNames.entrySet()) {
            String name = match.getKey();
            NdArray value = outputs.find(match.getValue())
                    .orElseThrow(() -> new UserCode.Failure(
                            "simulation " + number + " has no " + match.getValue() + ", though the first one has"));
            if (replaced.contains(name)) data.put(name, value);
            else if (!dataNames.contains(name)) truth.put(name, value);
        }
        return new Scenario(number, settings.design.withAll(Values.of(data)), Values.of(truth), bindSeed, rejections);
    }

    private long bindSeed(int number) {
        return Purpose.BIND.seed(settings.seed, origin == Origin.POSTERIOR ? 0 : number);
    }

    /** The most simulations that there can be. */
    public int available() {
        if (acceptedDatasets != null) return acceptedDatasets.length;
        return settings.datasets == null ? Integer.MAX_VALUE : settings.datasets.size();
    }

    public Origin origin() {
        return origin;
    }

    /** The model's own generator, if the simulations come from it. */
    Optional<Derived> derived() {
        return Optional.ofNullable(derived);
    }

    /** Whether every variable is drawn from a law, which costs next to nothing. */
    boolean drawsByLaws() {
        return ways().stream().noneMatch(way -> way.startsWith("Drawn by"));
    }

    /** How each variable is drawn, if the model simulates itself. */
    public List<String> ways() {
        return derived().map(Derived::ways).orElse(List.of());
    }

    /** Where the simulations come from, and why. */
    List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (fallback != null) notes.add(RunInfo.FALLBACK + fallback + ".");
        notes.add("Simulated: " + Figures.names(simulated) + ", from " + origin.description() + "."
                + (origin.isIndependent() || HeldGenerator.isSupplied(settings)
                        ? ""
                        : " That tests the sampler, but cannot see a mistyped prior or likelihood."));
        if (conditioning != null && HeldGenerator.isSupplied(settings)) notes.add(RunInfo.NEW_DATA_BY_GENERATOR);
        if (!ways().isEmpty()) notes.add(String.join(" ", ways()));
        return notes;
    }

    /** The data that differ between simulations. */
    public Set<String> simulated() {
        return simulated;
    }

    /** The first few scenarios that could be made. */
    public List<Scenario> pilots() {
        return pilots;
    }

    /** What the generator calls a variable of the model. */
    String outputName(String name) {
        return outputNames.getOrDefault(name, name);
    }

    /** The design, with the simulated data under the generator's names. */
    Values asGeneratorData(Scenario scenario) {
        Values data = scenario.data();
        for (String name : simulated) {
            if (!outputName(name).equals(name)) data = data.with(outputName(name), data.get(name));
        }
        return data;
    }

    @Nullable
    Conditioning conditioning() {
        return conditioning;
    }
}
