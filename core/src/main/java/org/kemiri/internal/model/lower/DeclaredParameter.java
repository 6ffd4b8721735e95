package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.tensor.Inputs;
import org.kemiri.internal.tensor.Outputs;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Rounding;
import org.kemiri.internal.transform.Transform;

/** A variable of the parameters block, and its place among the unconstrained coordinates. */
final class DeclaredParameter {
    private final Stmt.Declare declaration;
    private final List<VariablePart> parts;
    private final List<List<Node>> sizes;
    private final List<Tensor> coordinates = new ArrayList<>();

    /** Reserves the coordinates, in the bind procedure. */
    DeclaredParameter(Activation binding, Outputs outputs, Stmt.Declare declaration, List<List<Node>> sizes) {
        this.declaration = declaration;
        this.parts = VariablePart.of(declaration);
        this.sizes = sizes;
        List<List<Node>> free = new ArrayList<>();

        for (int i = 0; i < parts.size(); i++) {
            Transform structure = Constraints.structure(parts.get(i));
            structure.checkSizes(binding.builder, parts.get(i).name(), sizes.get(i));
            free.add(structure.freeSizes(sizes.get(i)));
        }
        List<Tensor> reserved =
                VariablePart.views(parts, free, (part, own) -> outputs.coordinates(part.name(), own, 0));
        Node start = Objects.requireNonNull(reserved.get(0).storage()).offset();
        lay(declaration.variable().type(), free, start, List.of());
    }

    /**
     * Makes the views for a type inside arrays with the given strides. An array's elements lie one after another, each
     * with all its slots, so the parts of an array of tuples interleave, as do those of complex numbers.
     *
     * @param free the sizes of the coordinates of each part of the type, from the outermost array on
     */
    private void lay(Type type, List<List<Node>> free, Node offset, List<Node> outerStrides) {
        int depth = outerStrides.size();
        List<Node> strides = new ArrayList<>(outerStrides);
        if (type instanceof Type.Array array) {
            strides.add(length(free, depth + 1));
            lay(array.element(), free, offset, strides);
        } else if (type instanceof Type.Tuple tuple) {
            Node next = offset;
            int first = 0;
            for (Type slot : tuple.slots()) {
                List<List<Node>> ofSlot =
                        free.subList(first, first + Types.parts(slot).size());
                lay(slot, ofSlot, next, strides);
                next = next.plus(length(ofSlot, depth));
                first += ofSlot.size();
            }
        } else {
            List<Node> own = free.get(0);
            Tensor.strides(own.subList(depth, own.size()), 0).forEach(stride -> strides.add(stride.times(free.size())));
            for (int part = 0; part < free.size(); part++) {
                coordinates.add(Tensor.view(
                        own, new Tensor.Storage(org.kemiri.internal.ir.Variable.POSITION, offset.plus(part), strides)));
            }
        }
    }

    /** The number of coordinates that parts have within one element of their first {@code depth} axes. */
    private static Node length(List<List<Node>> free, int depth) {
        Node length = Node.of(0);
        for (List<Node> part : free) {
            length = length.plus(Tensor.product(part.subList(depth, part.size())));
        }
        return length;
    }

    /** Whether it has no value until its density statements have run. */
    boolean isUnsettled() {
        return declaration.sized().constraint() instanceof Constraint.ByLaw byLaw && !byLaw.isFree();
    }

    Stmt.Declare declaration() {
        return declaration;
    }

    /** Makes room for the value that the density statements will give. */
    private void postpone(Activation frame, @Nullable Tensor given, Node isGiven) {
        var byLaw = (Constraint.ByLaw) declaration.sized().constraint();
        Variable variable = declaration.variable();
        frame.procedure.unsettled.put(variable, new Unsettled(byLaw, coordinates.get(0), sizes.get(0), given, isGiven));
        if (variable.type().rank() > 0 && byLaw.structure() == Constraint.Structure.NONE) {
            frame.define(
                    variable,
                    Value.of(Tensor.allocate(
                            frame.builder, variable.name(), org.kemiri.internal.ir.Type.REAL, sizes.get(0), 0)));
        }
    }

    /** Defines the variable from its coordinates. */
    void constrain(Activation frame) {
        frame.at(declaration.span());
        if (isUnsettled()) {
            postpone(frame, null, Node.of(0));
            return;
        }
        List<Tensor> values = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            Transform transform = Constraints.transform(frame, parts.get(i), sizes.get(i));
            values.add(transform.constrain(frame.builder, coordinates.get(i), sizes.get(i), frame.procedure.jacobian));
        }
        frame.define(declaration.variable(), new Value(values).map(frame.procedure::settle));
    }

    /** Overwrites the coordinates of the parts that are given, then defines the variable if it is {@code needed}. */
    void unconstrain(Activation frame, Set<Variable> needed) {
        frame.at(declaration.span());
        if (isUnsettled()) {
            Builder builder = frame.builder;
            String name = declaration.variable().name();
            Node isGiven = builder.place(Inputs.isGiven(builder, name));
            Tensor given = Tensor.allocate(builder, name, org.kemiri.internal.ir.Type.REAL, sizes.get(0), 0);
            builder.ifThen(
                    isGiven,
                    () -> given.assign(
                            builder, Inputs.read(builder, name, org.kemiri.internal.ir.Type.REAL, sizes.get(0))));
            postpone(frame, given, isGiven);
            return;
        }
        for (int i = 0; i < parts.size(); i++) {
            int part = i;
            frame.builder.ifThen(Inputs.isGiven(frame.builder, parts.get(i).name()), () -> overwrite(frame, part));
        }
        if (needed.contains(declaration.variable())) {
            constrain(frame);
        }
    }

    private void overwrite(Activation frame, int part) {
        Builder builder = frame.builder;
        String name = parts.get(part).name();
        Tensor value = parts.get(part).read(builder, sizes.get(part));
        Transform transform = Constraints.transform(frame, parts.get(part), sizes.get(part));
        Rounding.mend(builder, transform, value);
        transform.checkRounded(builder, name, value);
        coordinates.get(part).assign(builder, transform.unconstrain(builder, value));
    }
}
