package org.kemiri.internal.predict;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.kemiri.Input;
import org.kemiri.internal.data.Order;

/**
 * What the sizes of a model mean to a prediction. Any other size stays as it was fitted.
 *
 * @param inputs the data, each index with the range that it points into
 * @param sizes the inputs that give a size
 * @param rows the axes whose positions new data replaces
 * @param groups the axes that an index points into, to which it may add; finer ones first
 * @param compacts whether the model can do without the groups that new data does not mention
 */
public record AxisRoles(
        List<Input> inputs,
        Set<String> sizes,
        Set<String> rows,
        List<String> groups,
        Function<String, Order> orders,
        boolean compacts) {
    boolean isSeries(String axis) {
        return orders.apply(axis) == Order.STEPS;
    }
}
