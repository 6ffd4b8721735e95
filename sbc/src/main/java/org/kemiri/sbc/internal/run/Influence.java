package org.kemiri.sbc.internal.run;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Target;

/**
 * Finds by experiment what the elements of one simulated variable influence: it changes them, and watches the model at
 * the true values. Unlike reading the program, that sees through loops, switches, functions and transformed data.
 */
final class Influence {
    /** An element has no influence if it has none in this many simulations, as many as a usual run has. */
    private static final int MOST_SIMULATIONS = 1000;

    /** Nor is that said on fewer than this. */
    private static final int LEAST_SIMULATIONS = 3;

    /** Most groups that have an influence hold only elements that have one, so they are split finely. */
    private static final int PARTS = 16;

    /** Numbers that a model gives at a position. */
    interface Reading {
        double[] at(Target target, double[] position);
    }

    /** The log density and its gradient. */
    static final Reading DENSITY = (target, position) -> {
        double[] gradient = new double[position.length];
        double value = target.newDensity().evaluate(position, gradient);
        if (!Double.isFinite(value)) throw new KemiriException("the density is not finite");
        double[] reading = Arrays.copyOf(gradient, gradient.length + 1);
        reading[gradient.length] = value;
        return reading;
    };

    private final Scenarios scenarios;
    private final Layout.Entry variable;
    private final double[] lowest;
    private final double[] highest;

    /** @param sample shows what values each element can take */
    Influence(Scenarios scenarios, String name, Iterable<Scenario> sample) {
        this.scenarios = scenarios;
        NdArray first = scenarios.pilots().get(0).data().get(name);
        variable = new Layout.Entry(name, Layout.Role.PARAMETER, first.isInteger(), first.sizes(), 0);
        lowest = new double[first.length()];
        highest = new double[first.length()];
        Arrays.fill(lowest, Double.POSITIVE_INFINITY);
        Arrays.fill(highest, Double.NEGATIVE_INFINITY);
        for (Scenario scenario : sample) {
            NdArray value = scenario.data().get(name);
            for (int i = 0; i < Math.min(lowest.length, value.length()); i++) {
                if (!Double.isFinite(value.get(i))) continue;
                lowest[i] = Math.min(lowest[i], value.get(i));
                highest[i] = Math.max(highest[i], value.get(i));
            }
        }
    }

    /** Its name and its sizes in the first simulation. */
    Layout.Entry variable() {
        return variable;
    }

    /** The elements that differ between simulations. The others are padding. */
    BitSet varying() {
        return select(IntStream.range(0, lowest.length).filter(i -> lowest[i] < highest[i]));
    }

    static BitSet select(IntStream elements) {
        return elements.collect(BitSet::new, BitSet::set, BitSet::or);
    }

    /** Those of {@code elements} that change the reading in no simulation. */
    BitSet without(BitSet elements, Program program, Reading reading) {
        BitSet idle = (BitSet) elements.clone();
        int tried = 0;
        for (int number = 1; number <= Math.min(MOST_SIMULATIONS, scenarios.available()) && !idle.isEmpty(); number++) {
            Optional<Scenario> found = scenarios.find(number);
            if (found.isEmpty()) continue;
            Scenario scenario = found.get();
            Function<Scenario, Optional<double[]>> read = reader(program, scenario, reading);
            double[] before = read.apply(scenario).orElse(null);
            if (before == null) continue;
            tried++;
            // A change that the model refuses counts as an influence, so that no doubt is held against it.
            sift(
                    idle.stream().toArray(),
                    idle,
                    group -> !Arrays.equals(
                            before, read.apply(moved(scenario, group)).orElse(null)));
        }
        return tried < LEAST_SIMULATIONS ? new BitSet() : idle;
    }

    private static void sift(int[] group, BitSet idle, Predicate<int[]> matters) {
        if (!matters.test(group)) return;
        if (group.length == 1) {
            idle.clear(group[0]);
            return;
        }
        int size = (group.length - 1) / PARTS + 1;
        for (int from = 0; from < group.length; from += size) {
            sift(Arrays.copyOfRange(group, from, Math.min(group.length, from + size)), idle, matters);
        }
    }

    /** Whether changing all of {@code elements} changes the reading in some pilot simulation. */
    boolean changes(BitSet elements, Program program, Reading reading) {
        for (Scenario pilot : scenarios.pilots()) {
            Function<Scenario, Optional<double[]>> read = reader(program, pilot, reading);
            Optional<double[]> before = read.apply(pilot);
            Optional<double[]> after = read.apply(moved(pilot, elements.stream().toArray()));
            if (before.isPresent() && after.isPresent() && !Arrays.equals(before.get(), after.get())) return true;
        }
        return false;
    }

    /** Reads at one scenario's true values, whatever the data. It gives nothing where the model fails. */
    private static Function<Scenario, Optional<double[]>> reader(Program program, Scenario origin, Reading reading) {
        double[] position;
        try {
            Posterior target = program.bind(origin.data(), origin.bindSeed());
            position = target.unconstrain(origin.truth(), UnreadData.arbitraryPosition(target));
        } catch (KemiriException failed) {
            return scenario -> Optional.empty();
        }
        return scenario -> {
            try {
                Posterior target = program.bind(scenario.data(), scenario.bindSeed());
                return target.dimension() == position.length
                        ? Optional.of(reading.at(target, position))
                        : Optional.empty();
            } catch (KemiriException failed) {
                return Optional.empty();
            }
        };
    }

    /** Moves elements to an end of their range, the ends taking turns, so as to cross any threshold or maximum. */
    private Scenario moved(Scenario scenario, int[] elements) {
        NdArray value = scenario.data().get(variable.name());
        boolean up = scenario.number() % 2 == 0;
        IntToDoubleFunction end =
                i -> (up ? value.get(i) < highest[i] : value.get(i) <= lowest[i]) ? highest[i] : lowest[i];
        return scenario.withElements(variable.name(), elements, end);
    }
}
