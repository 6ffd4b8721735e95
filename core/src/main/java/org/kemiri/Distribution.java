package org.kemiri;

import static org.kemiri.Implementation.LANGUAGE;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.spi.Language.Quantity;
import org.kemiri.internal.spi.Language.Rule;

/**
 * A distribution, to give to {@code param} or {@code observe}. Arguments that are vectors give each element its own.
 * Immutable.
 *
 * @param <D> the kind of distribution
 */
public abstract sealed class Distribution<D extends Distribution<D>> permits Continuous, Discrete, Categorical {
    /** Null for a user's own, whose formulas give it. */
    private final @Nullable Rule rule;

    Distribution(@Nullable Rule rule) {
        this.rule = rule;
    }

    Rule rule() {
        return Objects.requireNonNull(rule);
    }

    abstract D like(Rule changed);

    /**
     * Lets observed elements be missing (NaN, or null in a table). They leave the likelihood and are predicted: the draws
     * hold the variable with its gaps filled. If other distributions depend on the variable, or it is a series, its
     * missing elements are parameters, named {@code NAME_missing}.
     */
    public final D allowMissing() {
        return like(rule().allowingMissing());
    }

    /**
     * Gives each group of the rows a Markov series or a recurrence of its own. A group's rows must be in order of time, but
     * groups may interleave. A forecast goes on from each group's last state, and starts a new group afresh.
     */
    public final D per(Index group) {
        return like(LANGUAGE.per(rule(), Expr.present(group).grouping()));
    }

    /** This distribution as the part of another. */
    final D within(String law, Quantity... arguments) {
        return like(LANGUAGE.law(law, List.of(rule()), arguments));
    }

    static Rule ruleOf(Distribution<?> distribution) {
        return Expr.present(distribution).rule();
    }

    @Override
    public final String toString() {
        return rule().toString();
    }
}
