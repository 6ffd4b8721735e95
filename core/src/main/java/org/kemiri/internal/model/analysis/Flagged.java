package org.kemiri.internal.model.analysis;

import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Variable;

/**
 * A product {@code flag * term} or {@code (1 - flag) * term}, whose flag is a variable or part of one.
 *
 * @param when the value of the flag, 1 or 0, at which the term counts
 */
public record Flagged(Expr flag, int when, Expr term) {
    public static @Nullable Flagged of(Expr product, Predicate<Variable> isFlag) {
        if (Stream.of("multiply", "elt_multiply", "dot_product").noneMatch(product::calls)) {
            return null;
        }
        for (int i = 0; i < 2; i++) {
            Expr factor = Tails.unpromoted(product.children().get(i));
            boolean isComplement = factor.calls("subtract")
                    && Support.number(factor.children().get(0)).orElse(0) == 1;
            Expr flag = isComplement ? Tails.unpromoted(factor.children().get(1)) : factor;
            Variable root = Trees.root(flag);
            if (root != null && isFlag.test(root)) {
                return new Flagged(
                        flag, isComplement ? 0 : 1, product.children().get(1 - i));
            }
        }
        return null;
    }
}
