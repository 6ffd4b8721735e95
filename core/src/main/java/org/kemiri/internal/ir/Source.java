package org.kemiri.internal.ir;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.kemiri.Input;
import org.kemiri.ModelException;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.internal.audit.AuditPlan;
import org.kemiri.internal.audit.Auditable;
import org.kemiri.internal.audit.Mass;
import org.kemiri.internal.data.Order;
import org.kemiri.internal.fitted.Predictor;
import org.kemiri.internal.fitted.Reweighting;

/**
 * A model as a front end presents it to the compiler. {@code bind} is called once; the procedures of its result are
 * emitted on first use, perhaps more than once and from any thread, but one at a time.
 */
public interface Source {
    String name();

    /** The declared data, in order. */
    List<Input> inputs();

    /** Completes and checks the data before the bind procedure sees it: infers sizes, turns labels into indices. */
    default Values prepare(Values data) {
        return data;
    }

    /** Whether the layout of a draw carries the labels that the data gives to sizes. */
    default boolean keepsLabels() {
        return false;
    }

    /** What the model makes of the order of the positions along a size. */
    default Order orderOf(String size) {
        return Order.ANY;
    }

    /** Emits the procedure that reads and checks the data, does the data-only work, and declares the outputs. */
    Bound bind(Builder builder);

    /** The procedures that use what binding shared. Each may read {@link Variable#POSITION}. */
    interface Bound {
        /** Adds the log density, with or without the transforms' log Jacobians, to {@link Variable#TARGET}. */
        void density(Builder builder, boolean jacobian);

        /** Writes every declared output. */
        void record(Builder builder);

        /** Overwrites the coordinates of each parameter that is among the inputs. */
        void unconstrain(Builder builder);
    }

    default Predictor predictor() {
        throw new ModelException(name() + " cannot predict");
    }

    /** @param compiler makes a program of each source that the plan needs */
    default AuditPlan auditPlan(Auditable.Request request, java.util.function.Function<Source, Program> compiler) {
        throw new ModelException(name() + " cannot be audited");
    }

    /** @param compiler makes a program of each source that is derived */
    default Reweighting reweighting(java.util.function.Function<Source, Program> compiler) {
        throw new ModelException("the terms of " + name() + " cannot be told apart");
    }

    /** A hash of the model's content. */
    String fingerprint();

    /** The model's statements, a line each, by which to name the difference between two versions of it. */
    default List<String> outline() {
        return List.of();
    }

    /** Likely mistakes that do not stop the model from running. */
    default List<String> warnings() {
        return List.of();
    }

    /** The data to which the model gives a distribution. */
    default Set<String> observed() {
        return Set.of();
    }

    /**
     * The model run forwards: a source with no parameters. It outputs {@code simulated} and the parameters not in {@code
     * given}, with what follows from them; its data are the other data and {@code given}.
     */
    default Source generator(Set<String> simulated, Set<String> given) {
        throw new ModelException(name() + " cannot simulate itself: supply a generator");
    }

    /**
     * For a generator: whether it rejects just where its model's density is zero. What it does not reject is then a draw
     * from that density, normalised.
     */
    default boolean rejectsAsItsModel() {
        return false;
    }

    /** For a generator: a twin that rejects, where this one draws again by itself, unless a declaration is the cause. */
    default Optional<Source> exposingRedraws() {
        return Optional.empty();
    }

    /**
     * How a generator draws.
     *
     * @param ways a sentence for each way
     * @param censored the outcomes that flags censor, and those flags
     * @param hasMasses whether part of the likelihood is not normalised by its form
     * @param checksMass whether it also draws parameters, whose prior would be wrong if that mass depended on them
     */
    record Derivation(
            List<String> ways,
            Set<String> censored,
            boolean hasMasses,
            boolean checksMass,
            Supplier<Weighing> weighing) {}

    /** A generator that is given all the parameters, and also outputs the masses. */
    record Weighing(Source source, Set<String> parameters, List<Mass> masses) {}

    default Optional<Derivation> derivation() {
        return Optional.empty();
    }

    /** See {@link Derived#holding}. */
    default Source holding(Set<String> given) {
        throw new ModelException(name() + " cannot hold its draws at given values");
    }

    /** See {@link Derived#truncating}. */
    default Source truncating(Set<String> simulated) {
        return generator(simulated, Set.of());
    }

    /** See {@link Derived#replica}. */
    default Source replica(Set<String> simulated) {
        return this;
    }

    /** The same parameters, with only the density's terms that depend on {@code data}: no priors, no Jacobians. */
    default Source likelihood(Set<String> data) {
        throw new ModelException("the likelihood of " + name() + " cannot be separated from its priors");
    }

    /**
     * For a generator: the density of the random draws that assign {@code data}. Those become data, and the outputs in
     * {@code known} that the density needs become unconstrained parameters.
     */
    default Source drawDensity(Set<String> data, Set<String> known) {
        throw new ModelException("the density of the draws of " + name() + " cannot be derived");
    }
}
