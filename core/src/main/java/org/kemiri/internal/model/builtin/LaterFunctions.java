package org.kemiri.internal.model.builtin;

import java.util.function.UnaryOperator;
import org.kemiri.internal.dist.StudentT;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Tensor;

/** The overloads that stanc has gained since Stan 2.39. */
final class LaterFunctions implements Section {
    @Override
    public String table() {
        return """
            softmax log_softmax: row_vector => row_vector; V[] => V[]
            student_t_qf: real, real, real, real => real; reals, reals, reals, reals => vector
            """;
    }

    @Override
    public Tensor value(Call call) {
        Builder builder = call.builder();
        if (call.name().equals("student_t_qf")) {
            return call.each((inner, x) -> StudentT.quantile(inner, x.get(0), x.subList(1, 4)))
                    .copy(builder);
        }
        UnaryOperator<Tensor> function =
                x -> call.name().equals("softmax") ? Reductions.softmax(builder, x) : Reductions.logSoftmax(builder, x);
        if (call.get(0).rank() == 1) {
            return function.apply(call.get(0));
        }
        Tensor rows = call.get(0).copy(builder);
        builder.loop(rows.size(0), i -> rows.slice(0, i).assign(builder, function.apply(rows.slice(0, i))));
        return rows;
    }
}
