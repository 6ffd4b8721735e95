package org.kemiri.internal.model.builtin;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Bounds;
import org.kemiri.internal.transform.OffsetMultiplier;
import org.kemiri.internal.transform.Structure;
import org.kemiri.internal.transform.Transform;

/** The transforms of constrained types, as functions. A {@code _jacobian} one adds its term to the target. */
final class Transforms implements Section {
    /** Each transform's forms when it constrains and, after the bar, when it unconstrains if those differ. */
    private static final String FORMS = """
        lower_bound upper_bound: R, real => R; R, R => R
        lower_upper_bound offset_multiplier: R, real, real => R; R, R, real => R; R, real, R => R; R, R, R => R
        ordered positive_ordered simplex unit_vector sum_to_zero: vector* => vector*
        sum_to_zero stochastic_column stochastic_row: matrix* => matrix*
        cholesky_factor_corr corr_matrix cov_matrix: vector*, int => matrix* | matrix* => vector*
        cholesky_factor_cov: vector*, int, int => matrix* | matrix* => vector*
        """;

    @Override
    public String table() {
        var table = new StringBuilder();
        for (String line : Form.split(FORMS, '\n')) {
            List<String> forms = Form.split(line.substring(line.indexOf(':') + 1), '|');
            for (String name : Form.split(line.substring(0, line.indexOf(':')), ' ')) {
                table.append(name)
                        .append("_constrain ")
                        .append(name)
                        .append("_jacobian: ")
                        .append(forms.get(0))
                        .append('\n');
                table.append(name)
                        .append("_unconstrain: ")
                        .append(forms.get(forms.size() - 1))
                        .append('\n');
            }
        }
        return table.toString();
    }

    @Override
    public Tensor value(Call call) {
        Builder builder = call.builder();
        Tensor x = call.get(0).stored(builder);
        Transform transform = transform(call);
        if (call.suffix().equals("unconstrain")) {
            if (call.stem().endsWith("corr") || call.stem().endsWith("matrix")) {
                Sizes.equal(
                        builder, call.name(), "the rows", x.size(x.rank() - 2), "the columns", x.size(x.rank() - 1));
            }
            transform.checkSizes(builder, call.name() + ": the argument", x.sizes());
            transform.check(builder, call.name() + ": the argument", x);
            return transform.unconstrain(builder, x);
        }
        List<Node> sizes = Sizes.checkNew(builder, call.name(), constrainedSizes(call, x));
        transform.checkSizes(builder, call.name() + ": the result", sizes);
        int last = x.rank() - 1;
        if (last >= 0) {
            Node needed = transform.freeSizes(sizes).get(last);
            Sizes.equal(builder, call.name(), "the free values", x.size(last), "those that the result needs", needed);
        }
        return transform.constrain(builder, x, sizes, call.suffix().equals("jacobian"));
    }

    private static Transform transform(Call call) {
        return switch (call.stem()) {
            case "lower_bound" -> new Bounds(bound(call, 1), null);
            case "upper_bound" -> new Bounds(null, bound(call, 1));
            case "lower_upper_bound" -> new Bounds(bound(call, 1), bound(call, 2));
            case "offset_multiplier" -> new OffsetMultiplier(bound(call, 1), bound(call, 2));
            case "sum_to_zero" ->
                call.type(0).leaf() == Type.VECTOR ? Structure.SUM_TO_ZERO_VECTOR : Structure.SUM_TO_ZERO_MATRIX;
            case "stochastic_column" -> Structure.COLUMN_STOCHASTIC_MATRIX;
            case "stochastic_row" -> Structure.ROW_STOCHASTIC_MATRIX;
            default -> Structure.valueOf(call.stem().toUpperCase(Locale.ROOT));
        };
    }

    private static Tensor bound(Call call, int position) {
        Sizes.same(call.builder(), call.name(), call.get(0), call.get(position));
        return call.get(position).stored(call.builder());
    }

    private static List<Node> constrainedSizes(Call call, Tensor free) {
        List<Node> sizes = new ArrayList<>(free.sizes());
        int first = call.type(0).arrayRank();
        int last = sizes.size() - 1;
        switch (call.stem()) {
            case "simplex", "stochastic_row" -> sizes.set(last, sizes.get(last).plus(1));
            case "stochastic_column" -> sizes.set(first, sizes.get(first).plus(1));
            case "sum_to_zero" -> sizes.subList(first, last + 1).replaceAll(size -> size.plus(1));
            case "cholesky_factor_corr", "corr_matrix", "cov_matrix", "cholesky_factor_cov" -> {
                sizes.set(last, call.scalar(1));
                sizes.add(call.scalar(call.count() - 1));
            }
            default -> {}
        }
        return sizes;
    }
}
