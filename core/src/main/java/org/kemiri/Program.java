package org.kemiri;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/**
 * A compiled model, ready for any data. It is immutable and safe to share between threads, and its generated classes
 * are unloaded once it is dropped.
 */
public abstract class Program {
    /** By the parameters that are given. */
    private final Map<Set<String>, Program> simulators = new ConcurrentHashMap<>();

    /** For Kemiri alone. */
    protected Program() {}

    /**
     * The same program, for binding many data sets that differ only in {@code names}. Work on the other data is done once
     * and kept; random draws are made anew. A data set that differs in more still binds, with nothing saved.
     */
    public abstract Program varying(Set<String> names);

    /** What messages and reports call the model. */
    public abstract String name();

    /** The declared data, in order. */
    public abstract List<Input> inputs();

    /** The data to which the model gives a distribution. */
    public abstract Set<String> observed();

    /** Likely mistakes that do not stop the model from running. */
    public abstract List<String> warnings();

    /** A hash of the model's content. */
    public abstract String fingerprint();

    /**
     * Checks the data and does the work that depends on it alone. Names that the model does not declare are ignored.
     *
     * @throws DataException if a value is missing, has the wrong size or breaks its declaration
     */
    public final Posterior bind(Values data) {
        return bind(data, 0);
    }

    /** Binds the columns of a table, as {@link Table} describes. */
    public final Posterior bind(Table table) {
        return bind(complete(table.valuesFor(this, Values.empty())));
    }

    /**
     * Adds the sizes that the data implies, and turns labels into positions. Binding a Java model does this itself; a
     * Stan program wants its sizes stated, unless its data has been through here.
     */
    public abstract Values complete(Values data);

    /**
     * Draws the parameters that are not among {@code values} from their priors, and then all that the model observes.
     *
     * @return {@code values} with the draw, ready to bind
     * @throws ModelException if the model cannot simulate itself, or this draw fails
     */
    public final Values simulate(Values values, RandomGenerator rng) {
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
        double[] row = simulator.row(new double[0], rng);
        return simulator.data().withAll(simulator.layout().values(row));
    }

    /** The model's statements, a line each, as far as its front end can list them. */
    public abstract List<String> outline();

    /** @param seed fixes the random draws in a Stan program's {@code transformed data} */
    public final Posterior bind(Values data, long seed) {
        return bind(data, seed, line -> {});
    }

    /** @param printer takes each line that the model prints, now and later, on the thread that prints it */
    public abstract Posterior bind(Values data, long seed, Consumer<String> printer);

    /**
     * The model run forwards: a program with no parameters, whose one draw holds {@code simulated} and the parameters
     * not in {@code given}. Its data are the other data and {@code given}. With nothing given, a draw that the model
     * rejects is made again from the start.
     *
     * @throws ModelException if no sound generator follows from the model
     */
    public abstract Program generator(Set<String> simulated, Set<String> given);

    /**
     * A program with the same parameters, whose density has only the terms that depend on {@code data}.
     *
     * @throws ModelException if those terms cannot be separated
     */
    public abstract Program likelihood(Set<String> data);

    /**
     * For a generator: the density of the random draws that assign {@code data}, as a program whose unconstrained
     * parameters are the outputs in {@code known} that it needs.
     *
     * @throws ModelException if that density cannot be derived
     */
    public abstract Program drawDensity(Set<String> data, Set<String> known);
}
