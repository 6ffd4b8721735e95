package org.kemiri.internal.predict;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kemiri.Input;
import org.kemiri.Values;
import org.kemiri.internal.data.Order;

/**
 * What the sizes of a model mean to a prediction. Any other size stays as it was fitted.
 *
 * @param inputs the data, each index with the range that it points into
 * @param sizes the inputs that give a size
 * @param rows the axes whose positions new data replaces
 * @param groups the axes that an index points into, to which it may add; finer ones first
 * @param named null if all this is inferred from a program's text
 */
public record AxisRoles(
        List<Input> inputs,
        Set<String> sizes,
        Set<String> rows,
        List<String> groups,
        Function<String, Order> orders,
        @Nullable Named named) {
    /**
     * What is known of a model that names its axes. Its rows are always new, a series of them goes on from the fit's, and
     * it can do without the groups that new data does not mention.
     *
     * @param fixed the sizes of rows that the model itself gives
     * @param tie what ties the rows together, and so rules new ones out; or null
     * @param needsRows why a prediction needs the fitted rows; or null
     */
    public record Named(
            Values fixed, @Nullable String tie, @Nullable String needsRows) {}

    boolean isSeries(String axis) {
        return orders.apply(axis) == Order.STEPS;
    }

    public Values withFixedSizes(Values data) {
        return named == null || named.fixed.names().isEmpty() ? data : data.withAll(named.fixed);
    }
}
