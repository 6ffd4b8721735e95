package org.kemiri.internal.audit;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kemiri.Program;
import org.kemiri.Values;

/** What a compiled program knows of how it was derived, and of what can be derived from it. */
public interface Derived {
    /** How a message begins, after its place, that says why a generator cannot be derived or cannot go on. */
    String REFUSAL = "cannot derive a generator: ";

    /** What follows the count in the refusal of a generator that gave up drawing again, which takes long. */
    String GAVE_UP = " draws of the model failed";

    /** What a replica calls the real data, after their own names. */
    String REAL = "__real";

    /** For a generator: a sentence for each way of drawing that it uses. */
    List<String> ways();

    /** For a generator: the outcomes that flags censor, and those flags. It gives the exact rows no limit. */
    Set<String> censored();

    /**
     * For a generator: the log of each of its masses at each of some points.
     *
     * @param points the model's data and parameters together
     * @param withBounds whether those that are {@link Mass.Kind#BOUNDED} are wanted too
     */
    Map<Mass, double[]> weigh(List<Values> points, boolean withBounds);

    /**
     * The same model, for further data of the kind of {@code simulated}. Its parameters' sizes, bounds and priors keep to
     * the real data, and the further data need not meet their declared bounds.
     */
    Program replica(Set<String> simulated);

    /** For a program of random draws: the same, with some of them read from the data. */
    Program holding(Set<String> given);

    /** A generator for the model as it would be if its likelihood were truncated to the declared bounds of its data. */
    Program truncating(Set<String> simulated);

    /** The data, with what a {@link #replica} keeps of them. */
    static Values forReplica(Values data, Set<String> simulated) {
        Values all = data;
        for (String name : simulated) {
            all = data.find(name).isEmpty() ? all : all.with(name + REAL, data.get(name));
        }
        return all;
    }
}
