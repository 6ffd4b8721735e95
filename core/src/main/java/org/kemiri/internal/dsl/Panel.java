package org.kemiri.internal.dsl;

import java.util.List;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Tensor;

/** Rows that fall into groups, by an index. */
record Panel(Term index, Axis groups) {
    /** For each row, the number from 1 of its group's row before it, or 0 if it is the first. */
    Term previous() {
        return Term.of("previous", Type.INT, index.axes(), List.of(index, groups.size()), (builder, in) -> {
            Tensor previous =
                    Tensor.allocate(builder, "previous", Type.INT, in.get(0).sizes(), 0);
            Tensor latest = Tensor.allocate(
                    builder, "latest", Type.INT, List.of(in.get(1).at(builder)), 0);
            builder.loop(previous.size(0), row -> {
                Node group = in.get(0).at(builder, row);
                previous.set(builder, List.of(row), latest.at(builder, group));
                latest.set(builder, List.of(group), row.plus(1));
            });
            return previous;
        });
    }
}
