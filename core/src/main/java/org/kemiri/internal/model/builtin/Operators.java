package org.kemiri.internal.model.builtin;

import org.kemiri.internal.ir.Node;
import org.kemiri.internal.linalg.Products;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;

/** Stan's operators, under the names of their equivalent functions. */
final class Operators implements Section {
    @Override
    public String table() {
        return """
            add subtract elt_multiply elt_divide multiply divide: S, S => S; real, M => M; M, real => M
            add subtract elt_multiply elt_divide: M, M => M
            multiply: matrix, vector => vector; matrix, matrix => matrix; row_vector, matrix => row_vector
            multiply: row_vector, vector => real; vector, row_vector => matrix
            modulus logical_and logical_or: int, int => int
            logical_eq logical_neq logical_lt logical_lte logical_gt logical_gte: S, S => int
            logical_negation: int => int
            minus abs: T => T
            plus: S => S; M => M
            transpose: vector => row_vector; row_vector => vector; matrix => matrix
            """;
    }

    @Override
    public Tensor value(Call call) {
        Tensor left = call.get(0);
        if (call.count() == 1) {
            return switch (call.name()) {
                case "transpose" -> Shapes.transpose(left);
                case "plus" -> left;
                default -> left.map(left.type(), x -> unary(call, x));
            };
        }
        Tensor right = call.get(1);
        if (call.name().equals("multiply") && left.rank() > 0 && right.rank() > 0) {
            return call.type(0) == Type.VECTOR
                    ? Products.outer(call.builder(), left, right)
                    : Products.multiply(call.builder(), call.name(), left, right);
        }
        Sizes.same(call.builder(), call.name(), left, right);
        return left.zip(call.elementType(), right, (x, y) -> binary(call, x, y));
    }

    private static Node unary(Call call, Node x) {
        return switch (call.name()) {
            case "minus" -> x.negate();
            case "abs" -> x.abs();
            case "logical_negation" -> x.not();
            default -> throw call.unknown();
        };
    }

    private static Node binary(Call call, Node x, Node y) {
        return switch (call.name()) {
            case "add" -> x.plus(y);
            case "subtract" -> x.minus(y);
            case "multiply", "elt_multiply" -> x.times(y);
            case "divide", "elt_divide" -> call.type(0) == Type.INT ? x.quotient(divisor(call, x, y)) : x.div(y);
            case "modulus" -> x.remainder(divisor(call, x, y));
            case "logical_and" -> x.and(y);
            case "logical_or" -> x.or(y);
            case "logical_eq" -> x.eq(y);
            case "logical_neq" -> x.ne(y);
            case "logical_lt" -> x.lt(y);
            case "logical_lte" -> x.le(y);
            case "logical_gt" -> x.gt(y);
            case "logical_gte" -> x.ge(y);
            default -> throw call.unknown();
        };
    }

    private static Node divisor(Call call, Node x, Node y) {
        call.builder().require(y.ne(0), "the integer {} is divided by 0", x);
        return y;
    }
}
