package org.kemiri.internal.audit;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kemiri.Program;

/**
 * How each term of a density is to be judged. The programs take data as the model has bound them.
 *
 * @param probe its data are also the true values, {@link #CAPACITY}, {@link #WITH_DATA} and {@link #ROUNDING}. Its draw is
 *     how many numbers it wanted to write, and then the records of the sites' events, as far as they fit
 * @param groups the terms that are judged together
 * @param unjudged the terms that depend on a parameter with no true value
 * @param declarations of the parameters and the simulated data
 * @param recurrent the variables whose sites hold only if the model can be run forwards
 * @param readings in how many ways the terms that read no simulated data may be shared between prior and likelihood
 * @param mayReject whether the model can rule out values that its statements allow
 */
public record AuditPlan(
        List<Site> sites,
        Program probe,
        List<Group> groups,
        List<Place> unjudged,
        Map<String, Place> declarations,
        Set<String> recurrent,
        int readings,
        boolean mayReject) {
    public static final String CAPACITY = "capacity__";

    /** 0 to leave out the sites of simulated data. */
    public static final String WITH_DATA = "with_data__";

    /** The relative error of the generator's numbers. */
    public static final String ROUNDING = "error__";

    /** The fields of a record. An event's chance lies between BELOW and UP_TO, and the site's inputs end it. */
    public static final int SITE = 0, ELEMENT = 1, BELOW = 2, UP_TO = 3, VALUE = 4, MASS = 5, INPUTS = 6;

    /** What of an event is placed in its distribution. */
    public enum Aspect {
        /** The number itself. MASS is the chance that the declared bounds leave. */
        VALUE,
        /** One of its numbers, chosen at random. ELEMENT says which of them. */
        COMPONENT,
        /** Its log density. ELEMENT is its first number, and VALUE says how many it has. */
        DENSITY
    }

    /**
     * A statement that is the distribution of its variate, given all that comes before.
     *
     * @param inputs a name for each argument that is recorded
     * @param isFixed whether the arguments are the same in every simulation
     * @param mayCountEvents whether it is a Poisson law of simulated times, as survival models are often written
     * @param cost what an event takes from the budget, in counts that are placed by a CDF
     */
    public record Site(
            Place place,
            String variable,
            boolean isParameter,
            Aspect aspect,
            List<String> inputs,
            boolean isFixed,
            boolean mayCountEvents,
            int cost,
            @Nullable Refit refit) {}

    /**
     * A family whose arguments can be fitted to a site's values.
     *
     * @param free how many of the site's inputs are the family's, and the program's parameters. The rest are bounds
     * @param program its data are {@code n}, {@code y} and the {@code inputs}. Its draw ends with each value's chances
     */
    public record Refit(String family, int free, Supplier<Program> program) {}

    /** Which identity the terms of a group obey. */
    public enum Kind {
        PRIOR,
        LIKELIHOOD,
        /** Priors and likelihood that cannot be told apart. */
        WHOLE
    }

    /** @param parameters those that it depends on */
    public record Term(Place place, Set<String> parameters) {}

    /**
     * @param terms those that are likelier to be at fault come first
     * @param parameters those by which it is tested
     * @param density has the model's parameters
     */
    public record Group(Kind kind, List<Term> terms, Set<String> parameters, Program density) {}
}
