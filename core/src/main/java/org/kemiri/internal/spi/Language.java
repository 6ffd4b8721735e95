package org.kemiri.internal.spi;

import java.util.List;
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

    /** The argument of a series' lambda. */
    Quantity symbol(String role);

    int rank(Quantity x);

    boolean isInteger(Quantity x);

    Quantity apply(String operation, Quantity x);

    Quantity apply(String operation, Quantity x, Quantity y);

    Quantity gather(Quantity source, Quantity index, Size range);

    Quantity slice(Quantity source, int axis, int position);

    Quantity list(Size size, List<Quantity> elements);

    /** @param name the family's name in Stan */
    Rule family(String name, boolean isDiscrete, Quantity... arguments);

    /** Any other distribution, by the name of the method that makes it. */
    Rule law(String name, List<Rule> parts, Quantity... arguments);

    RuntimeException mistake(String message);
}
