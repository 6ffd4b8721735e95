package org.kemiri;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.compile.Binding;
import org.kemiri.internal.compile.Compilation;
import org.kemiri.internal.compile.FixedWork;
import org.kemiri.internal.data.Completion;
import org.kemiri.internal.data.Order;
import org.kemiri.internal.ir.Source;

/**
 * A compiled model, ready for any data. It is immutable and safe to share between threads, and its generated classes
 * are unloaded once it is dropped.
 */
public final class Program {
    private final Source source;
    private final Compilation compilation;
    private final @Nullable FixedWork fixedWork;

    /** Whether a recorder starts again when it rejects. */
    final boolean redraws;

    /** By the parameters that are given. */
    private final Map<Set<String>, Program> simulators = new ConcurrentHashMap<>();

    private volatile @Nullable Predictor predictor;

    private Program(Source source, Compilation compilation, @Nullable FixedWork fixedWork, boolean redraws) {
        this.redraws = redraws;
        this.source = source;
        this.compilation = compilation;
        this.fixedWork = fixedWork;
    }

    /** For front ends. Users call {@link Model#compile()}. */
    public static Program of(Source source) {
        return new Program(source, new Compilation(source, Set.of()), null, false);
    }

    /**
     * The same program, for binding many data sets that differ only in {@code names}. Work on the other data is done once
     * and kept; random draws are made anew. A data set that differs in more still binds, with nothing saved.
     */
    public Program varying(Set<String> names) {
        return new Program(source, compilation, new FixedWork(compilation, names), redraws);
    }

    /** What messages and reports call the model. */
    public String name() {
        return source.name();
    }

    /** The declared data, in order. */
    public List<Input> inputs() {
        return source.inputs();
    }

    /** The data to which the model gives a distribution. */
    public Set<String> observed() {
        return source.observed();
    }

    /** Likely mistakes that do not stop the model from running. */
    public List<String> warnings() {
        return source.warnings();
    }

    /** A hash of the model's content. */
    public String fingerprint() {
        return source.fingerprint();
    }

    /**
     * Checks the data and does the work that depends on it alone. Names that the model does not declare are ignored.
     *
     * @throws DataException if a value is missing, has the wrong size or breaks its declaration
     */
    public Posterior bind(Values data) {
        return bind(data, 0);
    }

    /** Binds the columns of a table, as {@link Table} describes. */
    public Posterior bind(Table table) {
        return bind(complete(table.valuesFor(this, Values.empty())));
    }

    /**
     * Adds the sizes that the data implies, and turns labels into positions. Binding a Java model does this itself; a
     * Stan program wants its sizes stated, unless its data has been through here.
     */
    public Values complete(Values data) {
        return keepsLabels()
                ? data
                : Completion.of(name(), inputs(), this::orderOf, data).complete(data);
    }

    /**
     * Draws the parameters that are not among {@code values} from their priors, and then all that the model observes.
     *
     * @return {@code values} with the draw, ready to bind
     * @throws ModelException if the model cannot simulate itself, or this draw fails
     */
    public Values simulate(Values values, RandomGenerator rng) {
        Set<String> given = new HashSet<>(values.names());
        for (Input input : inputs()) {
            given.remove(input.name());
        }
        Posterior simulator = simulators
                .computeIfAbsent(given, unused -> generator(observed(), given))
                .bind(values)
                .onRejection(reason -> {
                    throw new ModelException("a simulation of " + name() + " failed: " + reason);
                });
        double[] row = new double[simulator.layout().width()];
        simulator.newRecorder().record(new double[0], rng, row);
        return simulator.data().withAll(simulator.layout().values(row));
    }

    /** For {@code Fit}, whose methods are the way to predict. */
    public Predictor predictor() {
        Predictor known = predictor;
        if (known == null) {
            known = source.predictor();
            predictor = known;
        }
        return known;
    }

    /** The model's statements, a line each, as far as its front end can list them. */
    public List<String> outline() {
        return source.outline();
    }

    Optional<Program> exposingRedraws() {
        return source.exposingRedraws().map(Program::of);
    }

    Order orderOf(String size) {
        return source.orderOf(size);
    }

    boolean keepsLabels() {
        return source.keepsLabels();
    }

    /** @param seed fixes the random draws in a Stan program's {@code transformed data} */
    public Posterior bind(Values data, long seed) {
        return bind(data, seed, line -> {});
    }

    /** @param printer takes each line that the model prints, now and later, on the thread that prints it */
    public Posterior bind(Values data, long seed, Consumer<String> printer) {
        Values prepared = source.prepare(data);
        return new Posterior(
                this, prepared, new Binding(compilation, fixedWork, name(), prepared, seed, printer), seed, printer);
    }

    /**
     * The model run forwards: a program with no parameters, whose one draw holds {@code simulated} and the parameters
     * not in {@code given}. Its data are the other data and {@code given}. With nothing given, a draw that the model
     * rejects is made again from the start.
     *
     * @throws ModelException if no sound generator follows from the model
     */
    public Program generator(Set<String> simulated, Set<String> given) {
        Source forwards = source.generator(simulated, given);
        return new Program(
                forwards, new Compilation(forwards, Set.of()), null, given.isEmpty() && forwards.rejectsAsItsModel());
    }

    /**
     * A program with the same parameters, whose density has only the terms that depend on {@code data}.
     *
     * @throws ModelException if those terms cannot be separated
     */
    public Program likelihood(Set<String> data) {
        return of(source.likelihood(data));
    }

    /**
     * For a generator: the density of the random draws that assign {@code data}, as a program whose unconstrained
     * parameters are the outputs in {@code known} that it needs.
     *
     * @throws ModelException if that density cannot be derived
     */
    public Program drawDensity(Set<String> data, Set<String> known) {
        return of(source.drawDensity(data, known));
    }

    /** The log density's intermediate representation, as text. */
    @Override
    public String toString() {
        return compilation.procedure(Compilation.Task.DENSITY).toString();
    }
}
