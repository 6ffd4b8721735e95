package org.kemiri.internal.spi;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The phrases of a Java model. Each method throws on a mistake, and names the line of the user's code. */
public interface Language {
    /** What a {@code Dim} holds. */
    interface Size {
        String name();
    }

    /** What an {@code Expr} holds. */
    interface Quantity {
        @Nullable
        String name();
    }

    /** What a {@code Distribution} holds. */
    interface Rule {
        Rule nonCentred(@Nullable String standardName);

        Rule allowingMissing();
    }

    /** A size, and for a panel the index that points into it from the rows. */
    record Grouping(Size size, @Nullable Quantity index) {}

    /**
     * A user's distribution.
     *
     * @param chance the symbol that each random draw reads
     * @param formulas by the name of the method that gave each
     * @param requirements conditions on the arguments, by their wording
     */
    record OwnLaw(
            String name,
            Quantity variate,
            Quantity chance,
            Map<String, Quantity> formulas,
            Map<String, Quantity> requirements) {}

    /** One model's declarations, in order. */
    interface Statements<P> {
        Size dim(Size size);

        /** @param range the size that an index points into */
        Quantity data(String name, boolean integer, List<Size> along, @Nullable Size range);

        Quantity parameter(String name, List<Size> along, Rule prior);

        Quantity observed(String name, List<Size> along, Rule likelihood);

        Quantity derived(String name, Quantity formula);

        void factor(String name, Quantity logDensity);

        @Nullable
        Quantity find(String name);

        /** The size that the named index points into, or null if it is no index. */
        @Nullable
        Size rangeOf(String name);

        P compile(String name);
    }

    /** @param fixed null if the data gives it */
    Size size(String name, @Nullable Integer fixed);

    Quantity constant(double value, boolean integer);

    /** A bare name, for a model that is not written in Java. */
    Quantity variable(String name);

    /** A number that is the argument of a lambda. */
    Quantity symbol(String role, boolean integer);

    /** An argument that has the dims of a state. */
    Quantity symbolLike(Quantity state);

    int rank(Quantity x);

    boolean isInteger(Quantity x);

    Quantity apply(String operation, Quantity x);

    Quantity apply(String operation, Quantity x, Quantity y);

    Quantity where(Quantity condition, Quantity ifTrue, Quantity ifFalse);

    /** @param function its name in Stan */
    Quantity call(String function, List<Quantity> operands);

    /** @param states the symbols that {@code next} reads */
    List<Quantity> scan(Grouping steps, List<Quantity> initial, List<Quantity> states, List<Quantity> next);

    /** @param symbols the time and the state, which {@code rate} reads */
    Quantity ode(
            boolean isStiff,
            @Nullable Grouping groups,
            Quantity times,
            Quantity initial,
            List<Quantity> symbols,
            Quantity rate);

    /** The matrix of a smooth; or, by the shape of a covariance, the scales of its weights. The predictor comes first. */
    Quantity basis(String kind, Size functions, List<Quantity> arguments);

    /** @param arguments the covariance's sd and length, the mean, the points, and perhaps the noise */
    Rule process(String shape, List<Quantity> arguments);

    Rule custom(OwnLaw law);

    /** A series for each group. */
    Rule per(Rule series, Grouping groups);

    Quantity draw(Rule from, Quantity chance);

    Quantity gather(Quantity source, Quantity index, Size range);

    /** For each row of a matrix, the element in the column that an index gives. */
    Quantity gatherColumns(Quantity matrix, Quantity index, Size range);

    Quantity slice(Quantity source, int axis, int position);

    Quantity list(Size size, List<Quantity> elements);

    /** @param name the family's name in Stan */
    Rule family(String name, boolean isDiscrete, Quantity... arguments);

    /** Any other distribution, by the name of the method that makes it. */
    Rule law(String name, List<Rule> parts, Quantity... arguments);

    RuntimeException mistake(String message);
}
