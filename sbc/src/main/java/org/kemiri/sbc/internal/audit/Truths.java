package org.kemiri.sbc.internal.audit;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.sbc.internal.run.IgnoredData;
import org.kemiri.sbc.internal.run.Mishaps;
import org.kemiri.sbc.internal.run.Purpose;
import org.kemiri.sbc.internal.run.Scenario;
import org.kemiri.sbc.internal.run.Scenarios;
import org.kemiri.sbc.internal.run.Settings;

/** The generator's draws, checked against the model's declarations. */
final class Truths {
    /** Files often hold only the least, and arithmetic keeps no more than the most. */
    private static final int LEAST_DIGITS = 6, MOST_DIGITS = 14;

    private static final double EXTREME = 1e100;

    /** A draw that no declaration of {@code variable} allows, by more than rounding. */
    static final class Refused extends Exception {
        private static final long serialVersionUID = 1;

        final String variable;

        Refused(String variable, int number, KemiriException reason) {
            super("draw " + number + " breaks the declaration of " + variable + "\n" + reason.getMessage());
            this.variable = variable;
        }
    }

    final Settings settings;
    final Scenarios scenarios;
    final Program program;

    private final Mishaps mishaps;
    private final List<String> known = new ArrayList<>();
    private final Set<String> unknown = new LinkedHashSet<>();
    private final @Nullable Posterior first;
    private final Scenario firstScenario;
    private final int digits;

    Truths(Settings settings, Scenarios scenarios) {
        this.settings = settings;
        this.scenarios = scenarios;
        program = Objects.requireNonNull(settings.program).varying(scenarios.simulated());
        mishaps = new Mishaps(program, scenarios);
        firstScenario = scenarios.pilots().stream()
                .filter(this::binds)
                .findFirst()
                .orElse(scenarios.pilots().get(0));
        first = bindFirst();
        for (Layout.Entry entry :
                first == null ? List.<Layout.Entry>of() : first.layout().entries()) {
            if (entry.role() == Layout.Role.PARAMETER && entry.length() > 0) {
                (firstScenario.truth().find(entry.name()).isPresent() ? known : unknown).add(entry.name());
            }
        }
        digits = scenarios.pilots().stream()
                .flatMap(this::drawn)
                .flatMapToDouble(array -> Arrays.stream(array.toDoubles()).limit(MOST_DIGITS))
                .filter(Double::isFinite)
                .mapToInt(x -> BigDecimal.valueOf(x).stripTrailingZeros().precision())
                .reduce(LEAST_DIGITS, (most, own) -> Math.min(MOST_DIGITS, Math.max(most, own)));
    }

    /**
     * Null if the model refuses the data of every pilot.
     *
     * @throws KemiriException if it always fails in the same words, so that the fault may well lie in the design
     */
    private @Nullable Posterior bindFirst() {
        try {
            return bind(firstScenario);
        } catch (KemiriException failure) {
            if (scenarios.pilots().stream().map(this::refusal).distinct().count() == 1) throw failure;
            return null;
        }
    }

    private Posterior bind(Scenario scenario) {
        return program.bind(scenario.data(), scenario.bindSeed());
    }

    private boolean binds(Scenario scenario) {
        return refusal(scenario).isEmpty();
    }

    private Optional<String> refusal(Scenario scenario) {
        try {
            bind(scenario);
            return Optional.empty();
        } catch (KemiriException refused) {
            return Optional.of(String.valueOf(refused.getMessage()));
        }
    }

    /** The parameters that the generator does not give. */
    Set<String> unknown() {
        return unknown;
    }

    /** How many numbers the generator draws each time. */
    int size() {
        return drawn(firstScenario).mapToInt(NdArray::length).sum();
    }

    private Stream<NdArray> drawn(Scenario scenario) {
        return Stream.concat(
                scenarios.simulated().stream().map(scenario.data()::get),
                known.stream().map(scenario.truth()::get));
    }

    Layout.Entry shapeOf(String variable) {
        NdArray value = firstScenario
                .truth()
                .find(variable)
                .orElseGet(() -> firstScenario.data().get(variable));
        return new Layout.Builder()
                .add(variable, Layout.Role.GENERATED, false, value.sizes())
                .build()
                .entries()
                .get(0);
    }

    /** For each simulated variable with elements that never reach the density, and are not held out, a sentence. */
    Map<String, String> ignored() {
        return first == null ? Map.of() : new IgnoredData(settings, scenarios, program, first.layout()).faults();
    }

    /** Empty if the generator fails or overflows this time. */
    Optional<Truth> get(int number) throws Refused {
        Scenario scenario = scenarios.find(number).orElse(null);
        if (scenario == null) return Optional.empty();
        Posterior bound;
        try {
            bound = bind(scenario);
        } catch (KemiriException failure) {
            if (!mishaps.isRefusal(failure, scenario)) return Optional.empty();
            throw new Refused(refusedData(failure), number, failure);
        }
        Map<String, NdArray> values = new LinkedHashMap<>();
        for (Layout.Entry entry : bound.layout().entries()) {
            if (entry.role() == Layout.Role.PARAMETER && !unknown.contains(entry.name())) {
                values.put(
                        entry.name(),
                        scenario.trueValue(entry).orElseGet(() -> NdArray.of(entry.sizes(), new double[0], false)));
            }
        }
        var truth = new Truth(bound.data(), Values.of(values), scenario.bindSeed(), 5 * Math.pow(10, -digits));
        if (!all(truth, Double::isFinite)) return Optional.empty();
        return Optional.of(
                digits == MOST_DIGITS && meetsDeclarations(bound, truth.values())
                        ? truth
                        : new Truth(
                                truth.data(),
                                unrounded(bound, truth.values(), number),
                                truth.bindSeed(),
                                truth.rounding()));
    }

    private static boolean meetsDeclarations(Posterior bound, Values values) {
        try {
            bound.unconstrain(values, new double[bound.dimension()]);
            return true;
        } catch (KemiriException outside) {
            return false;
        }
    }

    /** Whether a draw has a number that has underflowed, or nearly overflowed, so that any model might reject it. */
    boolean isExtreme(Truth truth) {
        return !all(truth, x -> Math.abs(x) < EXTREME)
                || truth.values().names().stream()
                        .map(truth.values()::get)
                        .anyMatch(value -> value.sizes().size() < 2 && !all(value, x -> Math.abs(x) > 1 / EXTREME));
    }

    private boolean all(Truth truth, DoublePredicate test) {
        for (String name : scenarios.simulated()) {
            if (!all(truth.data().get(name), test)) return false;
        }
        for (String name : known) {
            if (!all(truth.values().get(name), test)) return false;
        }
        return true;
    }

    private static boolean all(NdArray array, DoublePredicate test) {
        for (int i = 0; i < array.length(); i++) {
            if (!test.test(array.get(i))) return false;
        }
        return true;
    }

    /** Why the density is zero at a draw, if it is. */
    Optional<String> rejection(Truth truth) {
        if (!unknown.isEmpty()) return Optional.empty();
        Posterior bound = program.bind(truth.data(), truth.bindSeed());
        double[] position = bound.unconstrain(truth.values(), new double[bound.dimension()]);
        return Double.isFinite(bound.newLogDensityValue().applyAsDouble(position))
                ? Optional.empty()
                : bound.explain(position);
    }

    private Values unrounded(Posterior bound, Values values, int number) throws Refused {
        double[] position = new double[bound.dimension()];
        Values some = Values.empty();
        // One more at a time, to learn which of them is refused.
        for (String name : known) {
            some = some.with(name, values.get(name));
            try {
                position = nearest(bound, some);
            } catch (KemiriException outside) {
                throw new Refused(name, number, outside);
            }
        }
        double[] row = bound.row(position, Purpose.RECORD.rng(0, 0));
        for (String name : known)
            values = values.with(name, bound.layout().find(name).orElseThrow().read(row));
        return values;
    }

    private double[] nearest(Posterior bound, Values values) {
        try {
            return bound.unconstrainDraw(values, digits);
        } catch (KemiriException further) {
            return bound.unconstrainDraw(values, LEAST_DIGITS);
        }
    }

    /** The variable that the message names first. */
    private String refusedData(KemiriException failure) {
        List<String> words = List.of(String.valueOf(failure.getMessage()).split("\\W+", -1));
        return words.stream()
                .skip(1)
                .filter(scenarios.simulated()::contains)
                .findFirst()
                .orElse(scenarios.simulated().iterator().next());
    }
}
