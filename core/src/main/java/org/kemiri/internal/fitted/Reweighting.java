package org.kemiri.internal.fitted;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.kemiri.Program;
import org.kemiri.internal.audit.Place;

/**
 * A model with some of its terms weakened or left out. Each program has the model's coordinates, outputs nothing but
 * its parameters reliably, and is bound to the {@code data()} of one of the model's posteriors. Safe to share between
 * threads.
 */
public interface Reweighting {
    /** Ends the name of the data that give each observation of a variable its weight, from 0 (left out) to 1. */
    String KEPT = "_kept__";

    /** What a Stan program calls the log densities of its observations. */
    String LOG_LIKELIHOOD = "log_lik";

    /** Every {@link Program} is one. */
    interface Owner {
        Reweighting reweighting();
    }

    static Reweighting of(Program program) {
        return ((Owner) program).reweighting();
    }

    /**
     * A statement that gives parameters a distribution whose arguments depend on no parameter.
     *
     * @param parameters those that its left side reads
     * @param isDirect whether that side is a parameter, or a part of one, and is not computed from several elements
     */
    record Prior(Place place, List<String> parameters, boolean isDirect) {}

    /**
     * What a Java model sums out of its density.
     *
     * @param unknowns the place of each discrete unknown, by its name
     * @param places of all the distributions inside the sums
     */
    record Summed(Map<String, String> unknowns, Set<String> places) {
        public static final Summed NOTHING = new Summed(Map.of(), Set.of());
    }

    /** The draws hold these unknowns as generated values, and their priors are no {@link #priors}. */
    Summed summed();

    /** In the order of the model's text. */
    List<Prior> priors();

    /** The first statement, at any level, whose left side reads this parameter and no observation. */
    Optional<Place> priorOf(String parameter);

    /** The standard normals that another parameter scales. They are the lower level of a hierarchy, and no {@link #priors}. */
    List<Place> standardised();

    /** The terms that are neither the density of a variable nor read the observations, and so may be a prior or not. */
    List<Place> otherTerms();

    /** The terms of censored rows that have their own data, which no simulation of the observations replaces. */
    List<Place> censoredApart();

    /** The model, with one prior's density raised to a power. */
    Program withPower(int prior, double power);

    /** One prior's log density, with no Jacobian. */
    Program logDensityOf(int prior);

    /** One prior as a density of its parameters' coordinates. The other coordinates have none. */
    Program alone(int prior);

    /**
     * The model, with the terms of each observation weighted as {@link #KEPT} says.
     *
     * @throws org.kemiri.ModelException if a term belongs to no one observation
     */
    Program keeping();

    /** The model, less the share of each element of its {@link #LOG_LIKELIHOOD} that is not {@link #KEPT}. */
    Program subtracting();

    /** The sizes along which an observation or a parameter depends on earlier ones, as the model spells them. */
    Set<String> series();
}
