package org.kemiri.internal.model.builtin;

import org.kemiri.internal.dist.multivariate.Multivariate;
import org.kemiri.internal.dist.registry.Families;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/** The families with vector or matrix operands, and the generalised linear models. */
final class MultivariateDistributions implements Section {
    @Override
    public Tensor value(Call call) {
        if (call.suffix().equals("rng")) {
            return family(call).draw(call.builder(), call.arguments());
        } else if (call.suffix().endsWith("cdf")) {
            Node log = family(call).logTail(call.builder(), !call.suffix().equals("lccdf"), call.get(0), call.rest());
            return Tensor.scalar(call.suffix().equals("cdf") ? log.exp() : log);
        }
        Variable sum = call.builder().cell("sum", Node.of(0.0));
        addTo(sum, call);
        return Tensor.scalar(call.builder().get(sum));
    }

    @Override
    public void addTo(Variable cell, Call call) {
        family(call).addLogDensity(call.builder(), cell, call.get(0), call.rest(), call.droppable());
    }

    private static Multivariate family(Call call) {
        return Families.multivariate(call.stem());
    }
}
