package org.kemiri.sampler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.kemiri.Input;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.ModelException;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.internal.audit.Derived;
import org.kemiri.sampler.internal.Require;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.diagnose.Ordering;
import org.kemiri.util.internal.Decimals;
import org.kemiri.util.internal.TextTable;

/** Data sets that a model simulates, beside the one observed. Immutable. */
public final class PredictiveCheck {
    /** A statistic in a tail smaller than this is flagged. */
    private static final double RARE = 0.01;

    /**
     * One statistic of one variable.
     *
     * @param observed NaN if the variable was not given
     */
    public record Row(String variable, String statistic, double observed, RealDraws simulated) {
        /** The smaller of the shares of simulations that are at most and at least the observed value. */
        public double tail() {
            return Double.isNaN(observed)
                    ? Double.NaN
                    : Math.min(simulated.probability(x -> x <= observed), simulated.probability(x -> x >= observed));
        }

        /** Whether the observed value lies in a tail of under 1% of the simulations. */
        public boolean isFlagged() {
            return tail() < RARE;
        }
    }

    private final String title;
    private final Values data;

    /** Simulated with fewer limits than the real study had, and so compared with nothing. */
    private final Set<String> censored;

    private final Map<String, List<double[]>> replicates = new LinkedHashMap<>();
    private final List<Row> rows = new ArrayList<>();

    /** For each variable, the elements that no simulation changes, because the model only copies them. */
    private final Map<String, BitSet> copied = new LinkedHashMap<>();

    private PredictiveCheck(
            String title,
            Set<String> observed,
            Predicate<String> mayBeCopied,
            Set<String> censored,
            Values data,
            int count,
            IntFunction<Values> simulation) {
        if (observed.isEmpty()) {
            throw new ModelException("the model gives no data a distribution, so there is nothing to check");
        }
        this.title = title;
        this.censored = censored;
        Values comparable = data;
        for (String name : censored) {
            comparable = comparable.without(name);
        }
        this.data = comparable;
        Map<String, List<NdArray>> simulated = new HashMap<>();
        for (int i = 0; i < Require.atLeast(2, count, "the number of simulations"); i++) {
            Values values = simulation.apply(i);
            observed.forEach(name ->
                    simulated.computeIfAbsent(name, unused -> new ArrayList<>()).add(values.get(name)));
        }
        for (String name : observed) {
            List<NdArray> sets = Objects.requireNonNull(simulated.get(name));
            copied.put(name, mayBeCopied.test(name) ? unchanged(name, sets) : new BitSet());
            replicates.put(name, sets.stream().map(set -> present(name, set)).toList());
            addRows(name);
        }
    }

    /** Simulates from the priors. The observations may be absent from {@code data}. */
    public static PredictiveCheck prior(Program program, Values data, int count, RandomGenerator rng) {
        Map<String, NdArray> inputs = new HashMap<>();
        for (Input input : program.inputs()) {
            data.find(input.name()).ifPresent(value -> inputs.put(input.name(), value));
        }
        Values design = Values.of(inputs);
        return new PredictiveCheck(
                "Prior predictive check of " + program.name(),
                program.observed(),
                name -> startsFromData(program, Set.of(), name),
                censored(program, Set.of()),
                design,
                count,
                i -> program.simulate(design, rng));
    }

    /**
     * Checks data sets that you simulate yourself.
     *
     * @param simulation gives one for each number from 0 to {@code count - 1}
     */
    public static PredictiveCheck of(
            String title, Set<String> variables, Values data, int count, IntFunction<Values> simulation) {
        return new PredictiveCheck(title, variables, name -> false, Set.of(), data, count, simulation);
    }

    /** Simulates the fitted rows again at evenly spaced draws. A Stan program's own {@code y_rep} is used if it has one. */
    public static PredictiveCheck posterior(FittedModel fitted, int count, RandomGenerator rng) {
        Posterior posterior = fitted.posterior();
        Program program = posterior.program();
        Draws draws = fitted.draws();
        int used = Math.min(count, draws.size());
        boolean replicated = program.observed().stream()
                .allMatch(name -> draws.layout().find(name + "_rep").isPresent());
        Program replica = ((Derived) program).replica(program.observed());
        Values real = Derived.forReplica(posterior.data(), program.observed());
        IntFunction<Values> simulation = i -> {
            Values draw = draws.draw((int) ((long) i * draws.size() / used));
            Map<String, NdArray> taken = new HashMap<>();
            if (replicated) {
                program.observed().forEach(name -> taken.put(name, draw.get(name + "_rep")));
                return Values.of(taken);
            }
            for (Input input : replica.inputs()) {
                real.find(input.name()).ifPresent(value -> taken.put(input.name(), value));
            }
            for (Layout.Entry entry : posterior.layout().entries()) {
                if (entry.role() == Layout.Role.PARAMETER) {
                    taken.put(entry.name(), draw.get(entry.name()));
                }
            }
            return replica.simulate(Values.of(taken), rng);
        };
        Set<String> parameters = posterior.layout().entries().stream()
                .filter(entry -> entry.role() == Layout.Role.PARAMETER)
                .map(Layout.Entry::name)
                .collect(Collectors.toSet());
        Set<String> censored = replicated ? Set.of() : censored(replica, parameters);
        if (!censored.isEmpty() && censored.containsAll(program.observed())) {
            throw new ModelException(
                    whyNotCompared(censored) + " Check it with a generator that draws a limit for each row.");
        }
        return new PredictiveCheck(
                "Posterior predictive check of " + program.name(),
                program.observed(),
                name -> replicated
                        ? !draws.layout().find(name + "_rep").orElseThrow().integer()
                        : startsFromData(replica, parameters, name),
                censored,
                posterior.data(),
                used,
                simulation);
    }

    /** Whether the generator needs a variable that it simulates, as it does if some elements may have no distribution. */
    private static boolean startsFromData(Program program, Set<String> given, String name) {
        return program.generator(program.observed(), given).inputs().stream()
                .anyMatch(input -> input.name().equals(name));
    }

    private static Set<String> censored(Program program, Set<String> given) {
        return program.observed().isEmpty()
                ? Set.of()
                : ((Derived) program.generator(program.observed(), given)).censored();
    }

    private static String whyNotCompared(Set<String> censored) {
        return String.join(" and ", censored)
                + " cannot be compared with simulations: the model does not say where the uncensored rows would have been censored.";
    }

    /** The elements that every simulation leaves as they were observed, or unset. */
    private BitSet unchanged(String name, List<NdArray> sets) {
        BitSet same = new BitSet();
        NdArray given = data.find(name)
                .filter(value -> value.length() == sets.get(0).length())
                .orElse(null);
        for (int i = 0; given != null && i < given.length(); i++) {
            int element = i;
            same.set(
                    i,
                    sets.stream()
                            .allMatch(set -> set.get(element) == given.get(element) || Double.isNaN(set.get(element))));
        }
        return same;
    }

    /** A sentence for each variable of which only a part is simulated, or that cannot be compared. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (!censored.isEmpty()) {
            notes.add(whyNotCompared(censored));
        }
        copied.forEach((name, elements) -> {
            if (!elements.isEmpty()) {
                NdArray whole = data.get(name);
                String first = new Layout.Entry(name, Layout.Role.GENERATED, false, whole.sizes(), 0)
                        .elementName(elements.nextSetBit(0));
                notes.add("Only " + (whole.length() - elements.cardinality()) + " of the " + whole.length()
                        + " elements of " + name + " are simulated. The others, from " + first
                        + ", are left out of the check.");
            }
        });
        return notes;
    }

    /** The elements that are simulated, and not missing from the observed variable. */
    private double[] present(String name, NdArray value) {
        NdArray given = data.find(name)
                .filter(found -> found.length() == value.length())
                .orElse(value);
        return IntStream.range(0, value.length())
                .filter(i -> Double.isFinite(given.get(i))
                        && !copied.getOrDefault(name, new BitSet()).get(i))
                .mapToDouble(value::get)
                .toArray();
    }

    private void addRows(String name) {
        List<double[]> sets = replicates(name);
        if (sets.get(0).length < 2) {
            if (sets.get(0).length == 1) {
                rows.add(row(name, "value", x -> x[0]));
            }
            return;
        }
        rows.add(row(name, "mean", x -> Vectors.mean(x, 0, x.length)));
        rows.add(row(name, "sd", x -> Math.sqrt(Vectors.variance(x, 0, x.length))));
        rows.add(row(name, "min", x -> Arrays.stream(x).min().orElseThrow()));
        rows.add(row(name, "median", x -> new Ordering(x).quantile(0.5)));
        rows.add(row(name, "max", x -> Arrays.stream(x).max().orElseThrow()));
        Row zeros = row(
                name,
                "share of zeros",
                x -> (double) Arrays.stream(x).filter(y -> y == 0).count() / x.length);
        if (zeros.simulated().mean() > 0 || zeros.observed() * sets.get(0).length > 1.5) {
            rows.add(zeros);
        }
    }

    /** Checks a statistic of your own. */
    public Row row(String variable, String statistic, ToDoubleFunction<double[]> function) {
        double[] observed = observed(variable);
        return new Row(
                variable,
                statistic,
                observed.length == 0 ? Double.NaN : function.applyAsDouble(observed),
                new RealDraws(
                        replicates(variable).stream().mapToDouble(function).toArray(), 1));
    }

    public String title() {
        return title;
    }

    public Set<String> variables() {
        return Collections.unmodifiableSet(replicates.keySet());
    }

    /** Empty if the variable was not given. */
    public double[] observed(String variable) {
        return data.find(variable).map(value -> present(variable, value)).orElse(new double[0]);
    }

    /** A copy of each simulated data set, without the elements that are missing from the observed one. */
    public List<double[]> replicates(String variable) {
        List<double[]> sets = replicates.get(variable);
        if (sets == null) {
            throw new KemiriException(variable + " is not among the observed variables " + variables());
        }
        return sets.stream().map(double[]::clone).toList();
    }

    public List<Row> rows() {
        return List.copyOf(rows);
    }

    /** The statistics that under 1% of the simulations reach. */
    public List<Row> flagged() {
        return rows.stream().filter(Row::isFlagged).toList();
    }

    @Override
    public String toString() {
        List<List<String>> lines = new ArrayList<>(List.of(List.of("", "observed", "5%", "50%", "95%", "tail", "")));
        for (Row row : rows) {
            RealDraws simulated = row.simulated();
            List<String> cells = new ArrayList<>(List.of(row.statistic() + " of " + row.variable()));
            DoubleStream.of(
                            row.observed(),
                            simulated.quantile(0.05),
                            simulated.median(),
                            simulated.quantile(0.95),
                            row.tail())
                    .forEach(figure -> cells.add(Decimals.estimate(figure, 4)));
            cells.add(row.isFlagged() ? "flagged" : "");
            lines.add(cells);
        }
        return title + "\n\n" + String.join("\n", TextTable.ofNumbers(lines))
                + notes().stream().map(note -> "\n\n" + note).collect(Collectors.joining());
    }
}
