package org.kemiri.internal.tensor;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.Layout;
import org.kemiri.NdArray;
import org.kemiri.Values;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.util.internal.ElementNames;

/**
 * While binding, lays out the row of a draw and the unconstrained coordinates. Sizes must be shared values; the views
 * that come back can then be used in every procedure.
 */
public final class Outputs {
    private final Builder builder;
    private Node width = Node.of(0);
    private Node dimension = Node.of(0);

    public Outputs(Builder builder) {
        this.builder = builder;
    }

    /** Appends a variable to the row. The record procedure assigns to the result, which is real whatever the type. */
    public Tensor declare(String name, Layout.Role role, Type type, List<Node> sizes) {
        builder.call(new Declare(name, role, type), sizes, List.of(), List.of());
        Tensor view = Tensor.view(sizes, new Tensor.Storage(Variable.ROW, width, Tensor.strides(sizes, 0)));
        width = width.plus(view.length());
        return view;
    }

    /** Appends coordinates, in the order of {@link Tensor#strides}, and returns a view of them. */
    public Tensor coordinates(String name, List<Node> sizes, int arrayRank) {
        builder.call(new Reserve(name), sizes, List.of(), List.of());
        Tensor view =
                Tensor.view(sizes, new Tensor.Storage(Variable.POSITION, dimension, Tensor.strides(sizes, arrayRank)));
        dimension = dimension.plus(view.length());
        return view;
    }

    /**
     * Gives an output the labels that the data gives to its sizes, which are spelt as the model spells them. The last
     * axis of a complex one is labelled with its parts.
     */
    public void label(String name, List<String> sizes, boolean isComplex) {
        if (!sizes.isEmpty()) {
            builder.call(new Label(name, sizes, isComplex), List.of(), List.of(), List.of());
        }
    }

    /** For each size, the labels of its positions, or none. */
    public static List<List<String>> labels(Values data, List<String> sizes) {
        List<List<String>> labels = new ArrayList<>();
        for (String size : sizes) {
            NdArray count = data.find(size).orElse(null);
            labels.add(count == null ? List.of() : count.labels());
        }
        return labels;
    }

    /** Notes the rank of an array of tuples, by which files name its elements. */
    public void tuple(String name, int rank) {
        builder.call(new NoteTuple(name, rank), List.of(), List.of(), List.of());
    }

    private record Label(String name, List<String> sizes, boolean isComplex) implements ContextRoutine {
        @Override
        public void forward(Operands operands) {
            List<List<String>> labels = labels(operands.context().inputs, sizes);
            if (isComplex) {
                labels.set(labels.size() - 1, ElementNames.COMPLEX_PARTS);
                operands.context().coordinates.label(name, labels);
            }
            operands.context().layout.label(name, labels);
        }
    }

    private record NoteTuple(String name, int rank) implements ContextRoutine {
        @Override
        public void forward(Operands operands) {
            operands.context().layout.tuple(name, rank);
            operands.context().coordinates.tuple(name, rank);
        }
    }

    private record Declare(String name, Layout.Role role, Type type) implements ContextRoutine {
        @Override
        public void forward(Operands operands) {
            operands.context().layout.add(name, role, type == Type.INT, ContextRoutine.sizes(name, operands));
        }
    }

    private record Reserve(String name) implements ContextRoutine {
        @Override
        public void forward(Operands operands) {
            operands.context()
                    .coordinates
                    .add(name, Layout.Role.PARAMETER, false, ContextRoutine.sizes(name, operands));
        }
    }
}
