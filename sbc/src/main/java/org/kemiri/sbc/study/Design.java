package org.kemiri.sbc.study;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kemiri.Model;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.sampler.Draws;
import org.kemiri.sbc.Generator;

/**
 * How much data is needed? For each setting of a design, simulates true values and data, fits them, and counts how often
 * a decision is reached. True values come from the prior, unless some are fixed or another source is chosen.
 */
public final class Design extends Study<Design> {
    /** The most fits that a grid may ask for. Each keeps its result in memory. */
    private static final long MOST_FITS = 5_000_000;

    final Program program;
    final Values data;
    final Decision decision;
    Map<String, List<Double>> varied = Map.of();
    Values truth = Values.empty();

    @Nullable
    Draws earlierFit;

    @Nullable
    Generator generator;

    @Nullable
    Program generatorProgram;

    int simulations = 1000;
    double target = Double.NaN;

    private Design(Program program, Values data, Decision decision) {
        this.program = program;
        this.data = data;
        this.decision = decision;
    }

    /** @param data those that are not simulated; simulated ones are replaced if present */
    public static Design of(Program program, Values data, Decision decision) {
        return new Design(program, data, decision);
    }

    /**
     * Tries each value of a size, of another number in the data, or of a parameter's truth. The data along a size are
     * resampled afresh for each simulation, by rows or by whole groups. Several names give every combination.
     */
    public Design varying(String name, double... values) {
        require(values.length > 0, "no values are given for " + name);
        require(!varied.containsKey(name), name + " is varied twice");
        require(Arrays.stream(values).allMatch(Double::isFinite), "the values of " + name + " must be finite");
        Map<String, List<Double>> more = new LinkedHashMap<>(varied);
        more.put(
                name,
                Arrays.stream(values)
                        .map(x -> x + 0.0)
                        .sorted()
                        .distinct()
                        .boxed()
                        .toList());
        return with(next -> next.varied = more);
    }

    /** Fixes the true values of some parameters. The others come from their priors, with these filled in. A name such as {@code b[2]}, here
     * or in {@link #varying}, replaces one element of a variable that is fixed, or is taken from an earlier fit. */
    public Design withTruth(Values parameters) {
        return with(next -> next.truth = parameters);
    }

    /**
     * Takes true values from the draws of a fit to the design's own data. Effects whose number is varied are drawn anew
     * from their prior, given the others. The simulated data are then analysed alone, under the model's priors.
     */
    public Design withTruthFrom(Draws fit) {
        return with(next -> next.earlierFit = fit);
    }

    /** Takes true values and data from a generator, which is handed each setting's design and the fixed true values. */
    public Design withGenerator(Generator source) {
        return with(next -> next.generator = source);
    }

    /** A Stan program of {@code _rng} calls, or a second model to run forwards. */
    public Design withGenerator(Model source) {
        Program compiled = source.compile();
        return with(next -> next.generatorProgram = compiled);
    }

    /** For each setting; 1000 by default. */
    public Design withSimulations(int count) {
        require(count >= 2, "the number of simulations must be at least 2, but is " + count);
        return with(next -> next.simulations = count);
    }

    /** Also searches for the least value of the first varied name at which the decision is reached this often. */
    public Design withTarget(double assurance) {
        require(assurance > 0 && assurance < 1, "the target must lie strictly between 0 and 1, but is " + assurance);
        return with(next -> next.target = assurance);
    }

    @Override
    public Fits prepare() {
        return new DesignFits(this);
    }

    /** @throws org.kemiri.KemiriException if the model, the data and the settings do not fit together */
    public DesignReport run() {
        double size = varied.values().stream().mapToDouble(List::size).reduce(simulations, (a, b) -> a * b);
        require(size <= MOST_FITS, "the settings need " + (long) size + " fits, and at most " + MOST_FITS + " are run");
        require(Double.isNaN(target) || !varied.isEmpty(), "a target needs a size to vary");
        DesignFits fits = new DesignFits(this);
        try (FitRun run = new FitRun(this, fits)) {
            return new DesignCurve(this, fits, run).report();
        }
    }

    /** Every combination of values, with the first name's running fastest. */
    List<List<Double>> grid() {
        List<List<Double>> grid = List.of(List.of());
        for (List<Double> values : varied.values()) {
            List<List<Double>> wider = new ArrayList<>();
            for (double value : values) {
                for (List<Double> setting : grid) wider.add(append(setting, value));
            }
            grid = wider;
        }
        return grid;
    }

    static List<Double> append(List<Double> values, double last) {
        List<Double> longer = new ArrayList<>(values);
        longer.add(last);
        return List.copyOf(longer);
    }
}
