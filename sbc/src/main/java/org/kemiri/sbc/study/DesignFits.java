package org.kemiri.sbc.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kemiri.DataException;
import org.kemiri.Input;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.NdArray;
import org.kemiri.Program;
import org.kemiri.Recorder;
import org.kemiri.Values;
import org.kemiri.internal.fitted.Reweighting;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sbc.internal.run.BoundScenario;
import org.kemiri.sbc.internal.run.Fitter;
import org.kemiri.sbc.internal.run.Purpose;
import org.kemiri.sbc.internal.run.Worlds;
import org.kemiri.util.internal.Decimals;
import org.kemiri.util.internal.ElementNames;
import org.kemiri.util.internal.Quantiles;

/**
 * The simulations of a {@link Design}. A task is a setting, followed by a simulation's number. One number has the same
 * random streams at every setting, which makes the curve smoother than its errors suggest.
 */
final class DesignFits extends PreparedFits {
    /** The places in a result: the posterior probability of the claim, and the rest about its quantity. */
    static final int SUPPORT = 0;

    static final int TRUTH = 1;
    static final int MEAN = 2;
    static final int WIDTH = 3;

    /** The share of the posterior inside the central interval whose width is reported. */
    static final double INTERVAL = 0.95;

    /** Their noise in a posterior probability flattens a power curve by under 1%. */
    private static final int EFFECTIVE_DRAWS = 200;

    private static final int PILOTS = 12;
    private static final int LARGEST_SIZE = 100_000_000;

    private final Design design;
    private final Program program;
    private final List<String> names;
    private final List<Input> declared = new ArrayList<>();
    private final Resampler resampler;
    private final Values data;

    /** The positions in a setting, groups before their rows. */
    private final int[] order;

    private final Set<String> sizes = new HashSet<>();
    private final Set<String> fromFit = new TreeSet<>();
    private final Worlds worlds;

    /** The single elements whose true values are fixed or varied, and their places in their variables. */
    private final Map<String, Integer> elements = new LinkedHashMap<>();

    DesignFits(Design design) {
        super(design, "design", new Fitter(design.sampler, 1, EFFECTIVE_DRAWS), design.program, design.data);
        this.design = design;
        program = design.program;
        names = List.copyOf(design.varied.keySet());
        declared.addAll(program.inputs());
        if (design.generatorProgram != null) declared.addAll(design.generatorProgram.inputs());
        resampler = new Resampler(program);
        names.stream().filter(resampler::isSize).forEach(sizes::add);
        order = IntStream.range(0, names.size())
                .boxed()
                .sorted(Comparator.comparingInt(i -> -resampler.height(names.get(i))))
                .mapToInt(Integer::intValue)
                .toArray();
        data = completed(design.data);
        design.varied.forEach(this::check);
        worlds = worlds();
        placeElements();
        inputs.put("decision", design.decision.toString());
        inputs.put("list of varied names", names.toString());
        inputs.put("source of true values", Fitter.hash(design.truth) + " " + fromFit + " " + rehearse());
    }

    /** With sizes stated and labels numbered, if the data are enough to tell. */
    private Values completed(Values given) {
        try {
            return given.withAll(program.bind(given).data());
        } catch (DataException lacksOutcomes) {
            try {
                return given.withAll(program.generator(program.observed(), Set.of())
                        .bind(given)
                        .data());
            } catch (KemiriException lacksMore) {
                return given;
            }
        }
    }

    private Optional<Input> input(String name) {
        return declared.stream().filter(input -> input.name().equals(name)).findFirst();
    }

    boolean isSize(String name) {
        return sizes.contains(name);
    }

    boolean isWhole(String name) {
        return sizes.contains(name) || input(name).filter(Input::integer).isPresent();
    }

    private void check(String name, List<Double> values) {
        Study.require(
                input(name).filter(input -> input.rank() > 0).isEmpty(),
                "cannot vary " + name
                        + ", which is not one number. Vary a size, or a number from which it is computed");
        for (double value : values) {
            String given = "cannot set " + name + " to " + Decimals.significant(value, 15) + ": it must be ";
            Study.require(!isWhole(name) || value == (int) value, given + "an integer");
            Study.require(
                    !sizes.contains(name) || (value >= 1 && value <= LARGEST_SIZE),
                    given + "from 1 to " + LARGEST_SIZE);
        }
    }

    /** The fixed and the varied names that are no data, and so must be parameters. */
    private Set<String> fixedParameters() {
        Set<String> fixed = new TreeSet<>(design.truth.names());
        names.stream()
                .filter(name -> input(name).isEmpty() && !sizes.contains(name))
                .forEach(fixed::add);
        return fixed;
    }

    private Worlds worlds() {
        long sources = Stream.of(design.generator, design.generatorProgram, design.earlierFit)
                .filter(Objects::nonNull)
                .count();
        Study.require(sources <= 1, "true values come from one generator or from one earlier fit: choose one");
        if (design.generator != null) return Worlds.of(program, design.generator);
        Set<String> given = fixedParameters();
        given.removeIf(NamedElements::isElement);
        if (design.generatorProgram != null) {
            given.removeIf(name -> input(name).isPresent());
            Study.require(
                    given.isEmpty(), "cannot set " + given + ": neither the model nor the generator has such data");
            inputs.put("generator", Fitter.hash(design.generatorProgram));
            return Worlds.of(program, design.generatorProgram, true);
        }
        if (design.earlierFit != null) {
            chooseFromFit(design.earlierFit);
            fromFit.removeAll(given);
            given.addAll(fromFit);
        }
        Study.require(
                !program.observed().isEmpty(),
                "there is nothing to simulate: " + program.name()
                        + " gives none of its data a distribution. Supply a generator.");
        Reweighting.of(program).censoredApart().stream().findFirst().ifPresent(place -> {
            throw new KemiriException(place.where() + ": these censored rows have their own data, so a simulation would"
                    + " keep them as they are. Supply a generator, which decides which rows are censored.");
        });
        Program forwards = program.generator(program.observed(), given);
        forwards.inputs().forEach(input -> given.remove(input.name()));
        Study.require(
                given.isEmpty(), program.name() + " has no data or parameter named " + String.join(" or ", given));
        return Worlds.of(program, forwards, false);
    }

    /** An element replaces one of a whole variable's true values. */
    private void placeElements() {
        List<String> named =
                fixedParameters().stream().filter(NamedElements::isElement).toList();
        for (String name : named) {
            String variable = ElementNames.variable(name);
            Study.require(
                    fromFit.contains(variable) || design.truth.find(variable).isPresent(),
                    "cannot set " + name + " alone. Give all of " + variable + " too, as in --truth '" + variable
                            + "=[0,0]', or take the rest of it from an earlier fit with --fit");
            Study.require(
                    design.truth.find(name).filter(value -> value.length() != 1).isEmpty(),
                    "the true value of " + name + " must be one number");
        }
        if (named.isEmpty()) return;
        Layout layout = pilot(design.grid().get(0)).layout();
        for (String name : named) {
            int column = NamedElements.column("a true value", name, layout);
            elements.put(
                    name,
                    column
                            - layout.find(ElementNames.variable(name))
                                    .orElseThrow()
                                    .offset());
        }
    }

    private Values withElements(Values values) {
        Values result = values;
        for (Map.Entry<String, Integer> element : elements.entrySet()) {
            String variable = ElementNames.variable(element.getKey());
            NdArray whole = result.get(variable);
            double[] numbers = whole.toDoubles();
            numbers[element.getValue()] = values.get(element.getKey()).get(0);
            result = result.with(variable, NdArray.of(whole.sizes(), numbers, false));
        }
        return result;
    }

    /** The parameters whose sizes stay as they were fitted. */
    private void chooseFromFit(Draws fit) {
        Layout fitted = program.bind(data).layout();
        Values larger = data;
        for (int i : order) {
            String name = names.get(i);
            if (sizes.contains(name)) {
                int size = larger.find(name).map(old -> (int) old.get(0) + 1).orElse(1);
                larger = resampler.resize(larger, name, size, Purpose.PROBE.rng(seed, 0));
            }
        }
        Layout other = program.bind(larger).layout();
        Set<String> discrete = Reweighting.of(program).summed().unknowns().keySet();
        for (Layout.Entry entry : fitted.entries()) {
            boolean isUnknown = entry.role() == Layout.Role.PARAMETER || discrete.contains(entry.name());
            if (!isUnknown || entry.length() == 0) continue;
            Study.require(
                    fit.layout()
                            .find(entry.name())
                            .filter(own -> own.sizes().equals(entry.sizes()))
                            .isPresent(),
                    "the earlier fit has no " + entry.name() + " of sizes " + entry.sizes());
            if (other.find(entry.name()).orElseThrow().sizes().equals(entry.sizes())) fromFit.add(entry.name());
        }
    }

    /** Finds mistakes before the first fit, and gives a hash of how the generator behaves. */
    private String rehearse() {
        for (List<Double> setting : design.grid()) {
            BoundScenario pilot = pilot(setting);
            Study.require(pilot.target().dimension() > 0, program.name() + " has no parameters to decide about");
            design.decision.quantityIn(pilot.layout());
            if (!generates() && !fixedParameters().isEmpty()) requirePossible(pilot);
        }
        // The same setting whatever the grid, if there is one, so that a run with more settings can resume.
        try {
            Values own = withTruths(data, Purpose.PROBE.rng(seed, 0));
            return Fitter.hash(worlds.get(own, seed, 0).scenario().truth());
        } catch (KemiriException needsSetting) {
            return design.earlierFit == null ? "" : Fitter.hash(design.earlierFit.draw(0));
        }
    }

    private static void requirePossible(BoundScenario world) {
        try {
            world.target()
                    .unconstrain(
                            world.scenario().truth(), new double[world.target().dimension()]);
        } catch (DataException e) {
            throw new KemiriException("the model does not allow these true values: " + e.getMessage(), e);
        }
    }

    private boolean generates() {
        return design.generator != null || design.generatorProgram != null;
    }

    private BoundScenario pilot(List<Double> setting) {
        for (int number = 1; ; number++) {
            try {
                return world(setting, number);
            } catch (KemiriException e) {
                if (number == PILOTS || Worlds.isMistake(e)) {
                    throw setting.isEmpty()
                            ? e
                            : new KemiriException("with " + describe(setting) + ", " + e.getMessage(), e);
                }
            }
        }
    }

    String describe(List<Double> setting) {
        return DesignReport.describe(names, setting);
    }

    private Values withTruths(Values values, RandomGenerator rng) {
        Values result = values.withAll(design.truth);
        if (design.earlierFit != null) {
            Values draw = design.earlierFit.draw(rng.nextInt(design.earlierFit.size()));
            for (String name : fromFit) result = result.with(name, draw.get(name));
        }
        return result;
    }

    private BoundScenario world(List<Double> setting, int number) {
        RandomGenerator rng = Purpose.PROBE.rng(seed, number);
        Values values = withTruths(data, rng);
        for (int i : order) {
            String name = names.get(i);
            double value = setting.get(i);
            values = sizes.contains(name)
                    ? resampler.resize(values, name, (int) value, rng)
                    : isWhole(name) ? values.with(name, (int) value) : values.with(name, value);
        }
        return worlds.get(withElements(values), seed, number);
    }

    @Override
    Result compute(List<Double> task) {
        int number = task.get(names.size()).intValue();
        BoundScenario world = world(task, number);
        Fitter.Sample fit = fitter.fit(world.target(), Purpose.FIT.seed(seed, number));
        ToDoubleFunction<double[]> quantity = design.decision.quantityIn(world.layout());
        RandomGenerator rng = Purpose.RECORD.rng(seed, number);
        Recorder recorder = world.target().newRecorder();
        double[] row = new double[world.layout().width()];
        double[] draws = new double[fit.positions().size()];
        for (int i = 0; i < draws.length; i++) {
            recorder.record(fit.positions().get(i), rng, row);
            draws[i] = quantity.applyAsDouble(row);
            if (Double.isNaN(draws[i])) throw new KemiriException(design.decision.quantity() + " is NaN at some draws");
        }
        double[] values = new double[width()];
        values[SUPPORT] = design.decision.support(draws, i -> 1.0 / draws.length);
        values[TRUTH] = quantity.applyAsDouble(world.truth(Double.NaN, rng).row());
        values[MEAN] = Vectors.mean(draws, 0, draws.length);
        // At Blom's positions the order statistics of a normal are unbiased; the usual ones make the interval too
        // narrow.
        double tail = ((1 - INTERVAL) / 2 * (draws.length + 0.25) - 0.625) / (draws.length - 1);
        double[] ends = Quantiles.of(draws, tail, 1 - tail);
        values[WIDTH] = ends[1] - ends[0];
        return new Result(task, fit.health(), values);
    }

    @Override
    int width() {
        return WIDTH + 1;
    }

    /** Where the true values come from, to follow "True values:". */
    String origin() {
        if (generates()) return "from the generator";
        List<String> sources = new ArrayList<>();
        if (!fixedParameters().isEmpty()) sources.add(String.join(", ", fixedParameters()) + " fixed");
        if (!fromFit.isEmpty()) sources.add(String.join(", ", fromFit) + " from the earlier fit");
        sources.add(sources.isEmpty() ? "from the prior" : "any others from the prior");
        return String.join("; ", sources);
    }
}
