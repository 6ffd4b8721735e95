package org.kemiri.internal.model.tree;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the type checker asks of the table of built-in functions.
 *
 * <p>Operators are looked up under the names of Stan's equivalent functions, listed in {@link
 * Operator}. Densities are looked up as {@code _lpdf} or {@code _lpmf} only. The checker itself
 * deals with {@code _lupdf}, {@code ~}, truncation, {@code target()}, removed names such as {@code
 * fabs}, and the blocks in which {@code _rng} and {@code _jacobian} functions may be called.
 */
public interface Builtins {
    /** Whether a function has this name, supported or not. */
    boolean has(String name);

    /** Every supported name. Asked only to suggest a spelling, so it may be slow. */
    Collection<String> names();

    /**
     * The overloads that might take these arguments. A fixed overload may be listed whether or not it
     * fits; a vectorised or variadic rule gives its instance for these types, if it has one. The
     * checker keeps those that the arguments promote to, picks the first with the fewest promotions,
     * and stores that very object in the {@link Expr.Call}.
     */
    List<? extends Signature> candidates(String name, List<Type> arguments);

    /** The accepted forms for an error message, one a line: {@code (reals | reals, reals) => real}. */
    List<String> describe(String name);

    /** Why a function of Stan's cannot be used here, or null if it can. */
    @Nullable
    String whyUnsupported(String name);
}
