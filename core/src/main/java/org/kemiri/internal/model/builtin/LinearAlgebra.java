package org.kemiri.internal.model.builtin;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.linalg.Factorizations;
import org.kemiri.internal.linalg.Products;
import org.kemiri.internal.linalg.Solves;
import org.kemiri.internal.linalg.SparseRows;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/** Special products, divisions, inverses and determinants. */
final class LinearAlgebra implements Section {
    private static final String MATRIX = "the matrix";

    @Override
    public String table() {
        return """
            crossprod tcrossprod multiply_lower_tri_self_transpose matrix_exp: matrix => matrix
            diag_pre_multiply: V, matrix => matrix
            diag_post_multiply quad_form_diag: matrix, V => matrix
            add_diag: matrix, real|vector|row_vector => matrix
            quad_form quad_form_sym: matrix, vector => real; matrix, matrix => matrix
            trace_quad_form: matrix, vector|matrix => real
            trace_gen_quad_form: matrix, matrix, matrix => real
            trace_dot: matrix, matrix => real
            trace determinant log_determinant log_determinant_spd: matrix => real
            matrix_power: matrix, int => matrix
            matrix_exp_multiply: matrix, matrix => matrix
            scale_matrix_exp_multiply: real, matrix, matrix => matrix
            mdivide_left mdivide_left_spd mdivide_left_tri_low: matrix, vector => vector; matrix, matrix => matrix
            mdivide_right mdivide_right_spd mdivide_right_tri_low: row_vector, matrix => row_vector; matrix, matrix => matrix
            inverse inverse_spd generalized_inverse chol2inv cholesky_decompose: matrix => matrix
            csr_matrix_times_vector: int, int, vector, int[], int[], vector => vector
            csr_to_dense_matrix: int, int, vector, int[], int[] => matrix
            """;
    }

    @Override
    public Tensor value(Call call) {
        Builder builder = call.builder();
        String name = call.name();
        Tensor a = call.get(0);
        Tensor b = call.get(Math.min(1, call.count() - 1));
        return switch (name) {
            case "crossprod" -> Products.timesOwnTranspose(builder, Shapes.transpose(a));
            case "tcrossprod" -> Products.timesOwnTranspose(builder, a);
            case "multiply_lower_tri_self_transpose" -> Products.timesOwnTranspose(builder, Shapes.lowerTriangle(a));
            case "diag_pre_multiply" -> Products.scaleRows(builder, name, a, b);
            case "diag_post_multiply" -> Products.scaleColumns(builder, name, a, b);
            case "quad_form_diag" -> Products.scaleBothSides(builder, name, a, b);
            case "add_diag" -> Products.addToDiagonal(builder, name, a, b);
            case "quad_form" -> Products.quadraticForm(builder, name, a, b);
            case "quad_form_sym" -> {
                Tensor stored = a.stored(builder);
                Factorizations.requireSymmetric(builder, name, "the first argument", stored);
                yield Products.symmetrize(builder, Products.quadraticForm(builder, name, stored, b));
            }
            case "matrix_power" -> Products.power(builder, name, a, call.scalar(1));
            case "matrix_exp" -> Products.exponential(builder, name, a);
            case "matrix_exp_multiply" -> Products.multiply(builder, name, Products.exponential(builder, name, a), b);
            case "scale_matrix_exp_multiply" -> {
                Tensor exponential = Products.exponential(builder, name, a.zip(b.type(), b, Node::times));
                yield Products.multiply(builder, name, exponential, call.get(2));
            }
            case "mdivide_left" -> Solves.general(builder, name, a, b);
            case "mdivide_left_spd" -> Solves.fromCholesky(builder, name, cholesky(call, a), b);
            case "mdivide_left_tri_low" -> Solves.lower(builder, name, a, b);
            case "mdivide_right" ->
                Shapes.transpose(Solves.general(builder, name, Shapes.transpose(b), Shapes.transpose(a)));
            case "mdivide_right_spd" ->
                Shapes.transpose(Solves.fromCholesky(builder, name, cholesky(call, b), Shapes.transpose(a)));
            case "mdivide_right_tri_low" ->
                Shapes.transpose(Solves.lowerTransposed(builder, name, b, Shapes.transpose(a)));
            case "inverse" -> Solves.inverse(builder, name, a);
            case "inverse_spd" -> Solves.inverseFromCholesky(builder, name, cholesky(call, a));
            case "generalized_inverse" -> Solves.pseudoInverse(builder, name, a);
            case "chol2inv" -> {
                Tensor stored = a.stored(builder);
                Factorizations.requireLowerTriangular(builder, name, stored);
                yield Solves.inverseFromCholesky(builder, name, stored);
            }
            case "cholesky_decompose" -> cholesky(call, a);
            case "csr_matrix_times_vector" ->
                sparse(call).times(builder, name, call.scalar(0), call.scalar(1), call.get(5));
            case "csr_to_dense_matrix" -> sparse(call).toDense(builder, name, call.scalar(0), call.scalar(1));
            default -> Tensor.scalar(scalar(call, a, b));
        };
    }

    private static Node scalar(Call call, Tensor a, Tensor b) {
        Builder builder = call.builder();
        String name = call.name();
        return switch (name) {
            case "trace" -> Reductions.sum(builder, Shapes.diagonal(a));
            case "trace_dot" -> Reductions.dot(builder, name, a, Shapes.transpose(b));
            case "trace_quad_form" -> Products.traceOfQuadraticForm(builder, name, a, b);
            case "trace_gen_quad_form" ->
                Reductions.dot(
                        builder, name, Shapes.transpose(a), Products.quadraticForm(builder, name, b, call.get(2)));
            case "determinant" -> Solves.determinant(builder, name, a);
            case "log_determinant" -> Solves.logDeterminant(builder, name, a);
            case "log_determinant_spd" ->
                Solves.logDeterminantOfFactor(builder, cholesky(call, a)).times(2);
            default -> throw call.unknown();
        };
    }

    private static Tensor cholesky(Call call, Tensor matrix) {
        return Factorizations.cholesky(call.builder(), call.name(), MATRIX, matrix);
    }

    private static SparseRows sparse(Call call) {
        Builder builder = call.builder();
        return new SparseRows(
                call.get(2), call.get(3).stored(builder), call.get(4).stored(builder));
    }
}
