package org.kemiri.internal.dist;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/**
 * A family applied to containers of equal sizes, among which scalars are repeated. Each method checks the sizes and the
 * values, and emits one loop that reads every element once.
 */
public final class Vectorised {
    private final Builder builder;
    private final Family family;
    private final List<Tensor> operands = new ArrayList<>();
    private final List<Parameter> roles = new ArrayList<>();
    private @Nullable Tensor shape;
    private String shapeName = "";

    private Vectorised(Builder builder, Family family) {
        this.builder = builder;
        this.family = family;
    }

    /**
     * The summed log density.
     *
     * @param isData for y and then each argument; terms that read only those are dropped. Null drops nothing.
     */
    public static Node logDensity(
            Builder builder, Family family, Tensor y, List<Tensor> arguments, @Nullable List<Boolean> isData) {
        Vectorised call =
                new Vectorised(builder, family).with(y, family.variate).with(arguments);
        if (call.shape == null) {
            List<Node> values = call.valuesAt(List.of());
            return call.distribution(values)
                    .terms(builder, values.get(0), isData)
                    .total();
        }
        Variable sum = builder.cell("sum", Family.ZERO);
        call.addLogDensity(sum, isData);
        return builder.get(sum);
    }

    /** Like {@link #logDensity}, but adds each term straight to a cell, such as the target. */
    public static void addLogDensity(
            Builder builder,
            Variable cell,
            Family family,
            Tensor y,
            List<Tensor> arguments,
            @Nullable List<Boolean> isData) {
        new Vectorised(builder, family).with(y, family.variate).with(arguments).addLogDensity(cell, isData);
    }

    private void addLogDensity(Variable cell, @Nullable List<Boolean> isData) {
        forEach((indices, values) -> {
            for (Node term :
                    distribution(values).terms(builder, values.get(0), isData).list()) {
                builder.add(cell, term);
            }
        });
    }

    public static Node logCdf(Builder builder, Family family, Tensor y, List<Tensor> arguments) {
        return new Vectorised(builder, family)
                .with(y, Domain.NUMBER)
                .with(arguments)
                .sumOfTails(true);
    }

    public static Node logCcdf(Builder builder, Family family, Tensor y, List<Tensor> arguments) {
        return new Vectorised(builder, family)
                .with(y, Domain.NUMBER)
                .with(arguments)
                .sumOfTails(false);
    }

    /** A scalar if every argument is one, and otherwise new storage. */
    public static Tensor draw(Builder builder, Family family, List<Tensor> arguments) {
        Vectorised call = new Vectorised(builder, family).with(arguments);
        if (call.shape == null) {
            return Tensor.scalar(call.distribution(call.valuesAt(List.of())).draw(builder));
        }
        Type type = family.isDiscrete() ? Type.INT : Type.REAL;
        Tensor draws = Tensor.allocate(builder, "draws", type, call.shape.sizes(), 0);
        call.forEach((indices, values) ->
                draws.set(builder, indices, call.distribution(values).draw(builder)));
        return draws;
    }

    private Node sumOfTails(boolean lower) {
        if (shape == null) {
            return tail(valuesAt(List.of()), lower);
        }
        Variable sum = builder.cell("sum", Family.ZERO);
        forEach((indices, values) -> builder.add(sum, tail(values, lower)));
        return builder.get(sum);
    }

    private Node tail(List<Node> values, boolean lower) {
        Univariate distribution = distribution(values);
        return lower ? distribution.logCdf(values.get(0)) : distribution.logCcdf(values.get(0));
    }

    private Vectorised with(Tensor y, Domain domain) {
        add(y, new Parameter("variate", domain));
        return this;
    }

    private Vectorised with(List<Tensor> arguments) {
        for (int i = 0; i < arguments.size(); i++) {
            add(arguments.get(i), family.parameters().get(i));
        }
        return this;
    }

    /** A scalar is computed and checked here, once. */
    private void add(Tensor operand, Parameter role) {
        roles.add(role);
        if (operand.rank() == 0) {
            Node value = operand.at(builder);
            Univariate.check(builder, family, role, value, null);
            operands.add(Tensor.scalar(value));
            return;
        }
        operands.add(operand);
        if (shape == null) {
            shape = operand;
            shapeName = role.name();
        }
        for (int axis = 0; axis < operand.rank(); axis++) {
            builder.insist(
                    builder.place(operand.size(axis)).eq(builder.place(shape.size(axis))),
                    "the {} of {} has size {}, but its {} has size {}",
                    role.name(),
                    family,
                    operand.size(axis),
                    shapeName,
                    shape.size(axis));
        }
    }

    private void forEach(BiConsumer<List<Node>, List<Node>> body) {
        List<Node> sizes = shape == null ? List.of() : shape.sizes();
        Tensor.forEachIndex(builder, sizes, indices -> body.accept(indices, valuesAt(indices)));
    }

    private List<Node> valuesAt(List<Node> indices) {
        List<Node> values = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            Node value = operands.get(i).at(builder, indices);
            if (operands.get(i).rank() > 0) {
                Univariate.check(builder, family, roles.get(i), value, indices.size() == 1 ? indices.get(0) : null);
            }
            values.add(value);
        }
        return values;
    }

    /** The arguments are the last of the values. */
    private Univariate distribution(List<Node> values) {
        int first = values.size() - family.parameters().size();
        Univariate distribution = new Univariate(family, values.subList(first, values.size()));
        distribution.checkTogether(builder);
        return distribution;
    }
}
