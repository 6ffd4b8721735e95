package org.kemiri.internal.model.builtin;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.linalg.ComplexAlgebra;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.tensor.Complex;
import org.kemiri.internal.tensor.ComplexTensor;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;

/** The functions of complex numbers that no real function gives part by part; for those, see {@link ComplexExtension}. */
final class ComplexFunctions implements Section {
    static final Set<String> ELEMENTWISE = Set.of("to_complex", "get_real", "get_imag", "abs", "conj", "pow");

    @Override
    public String table() {
        return """
            to_complex: => complex; real => complex; real, real => complex each
            polar: real, real => complex
            get_real get_imag abs: complex => real each
            arg norm: complex => real
            conj: complex => complex each
            proj exp log log10 sqrt sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh: complex => complex
            pow: complex, complex => complex each
            logical_eq logical_neq: complex, complex => int
            prod: complex[]|complex_vector|complex_row_vector|complex_matrix => complex
            symmetrize_from_lower_tri: complex_matrix => complex_matrix
            mdivide_right: complex_row_vector, complex_matrix => complex_row_vector; complex_matrix, complex_matrix => complex_matrix
            fft inv_fft: complex_vector => complex_vector
            fft2 inv_fft2 svd_U svd_V eigenvectors_sym complex_schur_decompose_u complex_schur_decompose_t: complex_matrix => complex_matrix
            eigenvalues: matrix|complex_matrix => complex_vector
            eigenvectors: matrix|complex_matrix => complex_matrix
            eigendecompose: matrix|complex_matrix => tuple(complex_matrix, complex_vector)
            eigenvalues_sym: complex_matrix => complex_vector
            eigendecompose_sym: complex_matrix => tuple(complex_matrix, complex_vector)
            singular_values: complex_matrix => vector
            svd: complex_matrix => tuple(complex_matrix, vector, complex_matrix)
            complex_schur_decompose: complex_matrix => tuple(complex_matrix, complex_matrix)
            """;
    }

    @Override
    public Tensor value(Call call) {
        return emit(call).get(0);
    }

    @Override
    public List<Tensor> emit(Call call) {
        if (call.count() == 0) {
            return ComplexTensor.scalar(Complex.ZERO).parts();
        }
        Builder builder = call.builder();
        String name = call.name();
        ComplexTensor z = call.complex(0);
        return switch (name) {
            case "to_complex" -> call.count() == 1 ? z.parts() : joined(call);
            case "get_real" -> List.of(z.re());
            case "get_imag" -> List.of(z.im());
            case "conj" -> z.conjugate().parts();
            case "abs" -> List.of(z.re().zip(call.elementType(), z.im(), (x, y) -> new Complex(x, y).abs()));
            case "arg" -> List.of(Tensor.scalar(z.at(builder).arg()));
            case "norm" -> List.of(z.norms());
            case "logical_eq", "logical_neq" -> {
                Node equal = z.at(builder).eq(call.complex(1).at(builder));
                yield List.of(Tensor.scalar(name.equals("logical_eq") ? equal : equal.not()));
            }
            case "pow" -> call.eachComplex(Complex::pow).parts();
            case "symmetrize_from_lower_tri" -> {
                Sizes.square(builder, name, z.re());
                yield z.mirrorLower(builder).parts();
            }
            case "mdivide_right" ->
                ComplexAlgebra.solve(builder, name, call.complex(1).map(Shapes::transpose), z.map(Shapes::transpose))
                        .map(Shapes::transpose)
                        .parts();
            case "fft", "fft2", "inv_fft", "inv_fft2" ->
                ComplexAlgebra.fourier(builder, z, name.startsWith("inv")).parts();
            default ->
                call.callee().result() == Type.COMPLEX
                        ? ComplexTensor.scalar(scalar(call, z)).parts()
                        : decomposition(call, z.map(part -> part.stored(builder)));
        };
    }

    private static List<Tensor> joined(Call call) {
        return List.of(call.each((builder, parts) -> parts.get(0)), call.each((builder, parts) -> parts.get(1)));
    }

    private static Complex scalar(Call call, ComplexTensor argument) {
        if (call.name().equals("prod")) {
            return argument.fold(call.builder(), Complex.ONE, Complex::times);
        }
        Complex z = argument.at(call.builder());
        return switch (call.name()) {
            case "polar" ->
                Complex.select(z.re().ge(0), Complex.polar(z.re(), call.scalar(1)), Complex.of(Node.of(Double.NaN)));
            case "proj" -> z.projected();
            case "exp" -> z.exp();
            case "log" -> z.log();
            case "log10" -> z.log().div(Node.of(Math.log(10)));
            case "sqrt" -> z.sqrt();
            case "sin" -> z.sin();
            case "cos" -> z.cos();
            case "tan" -> z.tan();
            case "asin" -> z.asin();
            case "acos" -> z.acos();
            case "atan" -> z.atan();
            case "sinh" -> z.sinh();
            case "cosh" -> z.cosh();
            case "tanh" -> z.tanh();
            case "asinh" -> z.asinh();
            case "acosh" -> z.acosh();
            case "atanh" -> z.atanh();
            default -> throw call.unknown();
        };
    }

    private static List<Tensor> decomposition(Call call, ComplexTensor matrix) {
        String name = call.name();
        List<Tensor> parts = new ArrayList<>();
        if (name.startsWith("eigen")) {
            List<ComplexTensor> eigen = name.endsWith("_sym")
                    ? ComplexAlgebra.hermitianEigen(call.builder(), name, matrix)
                    : ComplexAlgebra.eigen(
                            call.builder(), name, matrix, call.type(0) == Type.MATRIX, !name.equals("eigenvalues"));
            eigen.forEach(factor -> parts.addAll(factor.parts()));
        } else if (name.contains("schur")) {
            ComplexAlgebra.schur(call.builder(), name, matrix).forEach(factor -> parts.addAll(factor.parts()));
        } else {
            parts.addAll(ComplexAlgebra.svd(call.builder(), name, matrix));
        }
        return switch (name) {
            case "eigenvectors", "eigenvectors_sym", "complex_schur_decompose_u", "svd_U" -> parts.subList(0, 2);
            case "eigenvalues_sym", "complex_schur_decompose_t" -> parts.subList(2, 4);
            case "singular_values" -> parts.subList(2, 3);
            case "svd_V" -> parts.subList(3, 5);
            default -> parts;
        };
    }
}
