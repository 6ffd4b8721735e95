package org.kemiri.internal.tensor;

import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/** A container of complex numbers, as its two parts. */
public record ComplexTensor(Tensor re, Tensor im) {
    public static ComplexTensor of(List<Tensor> parts) {
        return new ComplexTensor(parts.get(0), parts.get(1));
    }

    public static ComplexTensor scalar(Complex value) {
        return new ComplexTensor(Tensor.scalar(value.re()), Tensor.scalar(value.im()));
    }

    /** New storage, filled with zeros. */
    public static ComplexTensor allocate(Builder builder, List<Node> sizes) {
        return new ComplexTensor(
                Tensor.allocate(builder, "real", Type.REAL, sizes, 0),
                Tensor.allocate(builder, "imaginary", Type.REAL, sizes, 0));
    }

    /** Computes both parts in one loop. As two recipes, they would each repeat the work that they share. */
    public static ComplexTensor computed(Builder builder, List<Node> sizes, Function<List<Node>, Complex> element) {
        if (sizes.isEmpty()) {
            return scalar(element.apply(List.of()));
        }
        ComplexTensor result = allocate(builder, sizes);
        Tensor.forEachIndex(builder, sizes, at -> result.set(builder, at, element.apply(at)));
        return result;
    }

    /**
     * Extends a function that is linear in each of two real operands. Each operand has one part if it is real, and else
     * two.
     */
    public static ComplexTensor bilinear(
            Builder builder, List<Tensor> left, List<Tensor> right, BinaryOperator<Tensor> function) {
        List<Tensor> x = left.stream()
                .map(part -> right.size() > 1 ? part.stored(builder) : part)
                .toList();
        List<Tensor> y = right.stream()
                .map(part -> left.size() > 1 ? part.stored(builder) : part)
                .toList();
        Tensor re = function.apply(x.get(0), y.get(0));
        Tensor im = function.apply(x.get(x.size() - 1), y.get(2 - x.size()));
        if (x.size() == 1 || y.size() == 1) {
            return new ComplexTensor(re, im);
        }
        return new ComplexTensor(
                re.zip(Type.REAL, function.apply(x.get(1), y.get(1)), Node::minus),
                im.zip(Type.REAL, function.apply(x.get(0), y.get(1)), Node::plus));
    }

    public List<Tensor> parts() {
        return List.of(re, im);
    }

    public List<Node> sizes() {
        return re.sizes();
    }

    public Node size(int axis) {
        return re.size(axis);
    }

    public Complex at(Builder builder, Node... indices) {
        return at(builder, List.of(indices));
    }

    public Complex at(Builder builder, List<Node> indices) {
        return new Complex(re.at(builder, indices), im.at(builder, indices));
    }

    public void set(Builder builder, List<Node> indices, Complex value) {
        re.set(builder, indices, value.re());
        im.set(builder, indices, value.im());
    }

    /** Applies a rearrangement, or any other linear function, to both parts. */
    public ComplexTensor map(UnaryOperator<Tensor> linear) {
        return new ComplexTensor(linear.apply(re), linear.apply(im));
    }

    public ComplexTensor conjugate() {
        return new ComplexTensor(re, im.map(Type.REAL, Node::negate));
    }

    public Tensor norms() {
        return re.zip(Type.REAL, im, (x, y) -> new Complex(x, y).norm());
    }

    /** Takes a step for each element, in order. */
    public Complex fold(Builder builder, Complex start, BinaryOperator<Complex> step) {
        Variable real = builder.cell("real", start.re());
        Variable imaginary = builder.cell("imaginary", start.im());
        Tensor.forEachIndex(builder, sizes(), at -> {
            Complex next = step.apply(new Complex(builder.get(real), builder.get(imaginary)), at(builder, at));
            builder.set(real, next.re());
            builder.set(imaginary, next.im());
        });
        return new Complex(builder.get(real), builder.get(imaginary));
    }

    /** The Hermitian matrix that has this one's lower triangle, and its diagonal as it is. */
    public ComplexTensor mirrorLower(Builder builder) {
        ComplexTensor mirrored = map(part -> Shapes.mirrorLower(builder, part));
        return computed(builder, sizes(), at -> {
            Complex z = mirrored.at(builder, at);
            return Complex.select(at.get(0).lt(at.get(1)), z.conjugate(), z);
        });
    }
}
