package org.kemiri.internal.law;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Tensor;

/**
 * A law that a user gives by formulas. Tails and a draw that are not among them are found numerically from the density.
 *
 * @param lower the least value, or NaN if the arguments decide it
 * @param formulas {@code logDensity}, {@code lower} and {@code upper}, and any of {@code logCdf}, {@code logCcdf} and {@code
 *     draw}
 * @param requirements what the arguments must meet, by what to say if they do not
 */
public record Custom(
        String name,
        Type type,
        List<Integer> ranks,
        double lower,
        double upper,
        Map<String, Formula> formulas,
        Map<String, Formula> requirements)
        implements ScalarLaw {
    @FunctionalInterface
    public interface Formula {
        Node emit(Builder builder, List<Tensor> arguments, Node y);
    }

    @Override
    public boolean hasCdf() {
        return true;
    }

    @Override
    public boolean isUnbounded() {
        return lower == Double.NEGATIVE_INFINITY && upper == Double.POSITIVE_INFINITY;
    }

    @Override
    public boolean isPositive() {
        return lower == 0 && upper == Double.POSITIVE_INFINITY;
    }

    @Override
    public boolean isCustom() {
        return true;
    }

    @Override
    public Marginal at(Builder builder, List<Operand> arguments) {
        return new CustomMarginal(builder, this, arguments);
    }

    boolean has(String formula) {
        return formulas.containsKey(formula);
    }

    Node emit(String formula, Builder builder, List<Tensor> arguments, Node y) {
        return Objects.requireNonNull(formulas.get(formula))
                .emit(builder, arguments, y)
                .toReal();
    }
}
