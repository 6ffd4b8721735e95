package org.kemiri.internal.model.builtin;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.tensor.Complex;
import org.kemiri.internal.tensor.ComplexTensor;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/** A real overload applied to complex arguments, whose signature and mathematics both follow from its own. */
record ComplexExtension(Builtin real, Rule rule) implements Section {
    enum Rule {
        /** Reads only the sizes. */
        MEASURE("size num_elements dims rows cols"),
        /** Applies to each part. */
        LINEAR(
                "add subtract minus plus transpose sum cumulative_sum trace add_diag head tail segment reverse row col sub_row sub_col"
                        + " block diagonal diag_matrix to_vector to_row_vector to_array_1d to_array_2d to_matrix append_array append_row"
                        + " append_col rep_array rep_vector rep_row_vector rep_matrix"),
        BILINEAR("multiply elt_multiply rows_dot_product columns_dot_product diag_pre_multiply diag_post_multiply"),
        /** Bilinear, once the first argument is conjugated. */
        INNER("dot_product"),
        /** Sums squared moduli. */
        NORM("dot_self rows_dot_self columns_dot_self"),
        QUOTIENT("divide elt_divide");

        private final String names;

        Rule(String names) {
            this.names = " " + names + " ";
        }

        static @Nullable Rule of(String name) {
            for (Rule rule : values()) {
                if (rule.names.contains(" " + name + " ")) {
                    return rule;
                }
            }
            return null;
        }
    }

    /** The overload for arguments whose real parts fit the real one. A product leaves a real factor real, at half the cost. */
    Builtin overload(List<Type> arguments) {
        List<Type> parameters = new ArrayList<>();
        for (Type parameter : real.parameters()) {
            boolean stays = parameter.isIntegral()
                    || (rule == Rule.BILINEAR
                            && !arguments.get(parameters.size()).isComplex());
            parameters.add(stays ? parameter : parameter.asComplex());
        }
        Type result = rule == Rule.MEASURE ? real.result() : real.result().asComplex();
        return new Builtin(real.name(), parameters, List.of(), result, this);
    }

    @Override
    public Tensor value(Call call) {
        return onPart(call, 0);
    }

    @Override
    public List<Tensor> emit(Call call) {
        Builder builder = call.builder();
        BinaryOperator<Tensor> product = (x, y) -> apply(builder, List.of(x, y));
        return switch (rule) {
            case MEASURE -> List.of(value(call));
            case LINEAR -> List.of(onPart(call, 0), onPart(call, 1));
            case BILINEAR ->
                ComplexTensor.bilinear(builder, call.parts(0), call.parts(1), product)
                        .parts();
            case INNER ->
                ComplexTensor.bilinear(builder, call.complex(0).conjugate().parts(), call.parts(1), product)
                        .parts();
            case NORM -> {
                Tensor norms = onPart(call, 0).zip(call.elementType(), onPart(call, 1), Node::plus);
                yield List.of(norms, Shapes.filled(norms.sizes(), Node.of(0.0)));
            }
            case QUOTIENT -> call.eachComplex(Complex::div).parts();
        };
    }

    /** Of the real parts, for 0, or the imaginary ones. Integers go with both. */
    private Tensor onPart(Call call, int part) {
        List<Tensor> arguments = new ArrayList<>();
        for (int i = 0; i < real.parameters().size(); i++) {
            arguments.add(call.parts(i).get(call.type(i).isComplex() ? part : 0));
        }
        return apply(call.builder(), arguments);
    }

    private Tensor apply(Builder builder, List<Tensor> arguments) {
        return real.emit(builder, arguments, Collections.nCopies(arguments.size(), false), false)
                .get(0);
    }
}
