package org.kemiri.stan.internal.library;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.stan.internal.ast.Type;

/** A call of a built-in that is being emitted. */
record Call(Builtin callee, Builder builder, List<Tensor> arguments, List<Boolean> data, boolean dropConstants) {
    String name() {
        return callee.name();
    }

    int count() {
        return arguments.size();
    }

    Type type(int position) {
        return callee.parameters().get(position);
    }

    Tensor get(int position) {
        return arguments.get(position);
    }

    Node scalar(int position) {
        return get(position).at(builder);
    }

    IllegalStateException unknown() {
        return new IllegalStateException(callee + " has a signature but no definition");
    }
}
