package org.kemiri.internal.model.builtin;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.linalg.Factorizations;
import org.kemiri.internal.linalg.SparseRows;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.tensor.Tensor;

/** The decompositions that have several parts, with a function for each part and one for the tuple of them all. */
final class Decompositions implements Section {
    @Override
    public String table() {
        return """
            eigendecompose_sym: matrix => tuple(matrix, vector)
            qr qr_thin: matrix => tuple(matrix, matrix)
            svd: matrix => tuple(matrix, vector, matrix)
            csr_extract: matrix => tuple(vector, int[], int[])
            eigenvectors_sym qr_Q qr_R qr_thin_Q qr_thin_R svd_U svd_V: matrix => matrix
            eigenvalues_sym singular_values csr_extract_w: matrix => vector
            csr_extract_v csr_extract_u: matrix => int[]
            """;
    }

    @Override
    public Tensor value(Call call) {
        return switch (call.name()) {
            case "qr_Q" -> Factorizations.fullQ(call.builder(), call.get(0).stored(call.builder()));
            case "qr_R" -> Factorizations.fullR(call.builder(), call.get(0).stored(call.builder()));
            case "eigenvectors_sym", "qr_thin_Q", "svd_U", "csr_extract_w" ->
                parts(call).get(0);
            case "eigenvalues_sym", "qr_thin_R", "singular_values", "csr_extract_v" ->
                parts(call).get(1);
            case "svd_V", "csr_extract_u" -> parts(call).get(2);
            default -> throw call.unknown();
        };
    }

    @Override
    public List<Tensor> emit(Call call) {
        return call.callee().result() instanceof Type.Tuple ? parts(call) : List.of(value(call));
    }

    private static List<Tensor> parts(Call call) {
        Builder builder = call.builder();
        String name = call.name();
        Tensor matrix = call.get(0).stored(builder);
        if (name.startsWith("eigen")) {
            return Factorizations.symmetricEigen(builder, name, matrix);
        } else if (name.startsWith("qr_thin")) {
            return Factorizations.thinQr(builder, matrix);
        } else if (name.equals("qr")) {
            return List.of(Factorizations.fullQ(builder, matrix), Factorizations.fullR(builder, matrix));
        } else if (name.startsWith("csr")) {
            SparseRows sparse = SparseRows.of(builder, matrix);
            return List.of(sparse.values(), sparse.columns(), sparse.starts());
        }
        return Factorizations.svd(builder, name, matrix);
    }
}
