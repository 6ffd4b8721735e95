package org.kemiri.internal.model.lint;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;

/** Decides whether an expression is linear in the parameters, looking through the variables in it. */
final class Linearity {
    private static final Set<String> LINEAR_IN_ALL = Set.of(
            ("add subtract minus plus transpose sum mean cumulative_sum to_vector to_row_vector to_matrix to_array_1d to_array_2d"
                            + " col row head tail segment block sub_col sub_row diagonal diag_matrix reverse append_row append_col append_array"
                            + " rep_vector rep_row_vector rep_matrix rep_array to_complex get_real get_imag conj fft fft2 inv_fft inv_fft2")
                    .split(" ", -1));
    private static final Set<String> LINEAR_IN_EITHER = Set.of(
            "multiply",
            "elt_multiply",
            "dot_product",
            "rows_dot_product",
            "columns_dot_product",
            "diag_pre_multiply",
            "diag_post_multiply");
    private static final Set<String> LINEAR_IN_FIRST = Set.of("divide", "elt_divide", "mdivide_right");

    private final SplitDensity density;
    private final Set<Variable> seen = new HashSet<>();
    private final Deque<Expr> pending = new ArrayDeque<>();

    private Linearity(SplitDensity density) {
        this.density = density;
    }

    static boolean isLinear(Expr expr, SplitDensity density) {
        var search = new Linearity(density);
        search.pending.push(expr);
        while (!search.pending.isEmpty()) {
            if (!search.step(search.pending.pop())) {
                return false;
            }
        }
        return true;
    }

    private boolean step(Expr expr) {
        if (expr instanceof Expr.Read read && seen.add(read.variable())) {
            density.dependencies()
                    .definitions(read.variable())
                    .forEach(statement -> pending.addAll(Trees.expressions(statement)));
        }
        if (!(expr instanceof Expr.Call call)) {
            pending.addAll(expr.children());
            return true;
        }
        List<Expr> varying = call.type().isIntegral()
                ? List.of()
                : call.arguments().stream().filter(density::dependsOnParameters).toList();
        pending.addAll(varying);
        String name = call.callee() instanceof UserFunction ? "" : call.callee().name();
        return varying.isEmpty()
                || LINEAR_IN_ALL.contains(name)
                || (LINEAR_IN_EITHER.contains(name) && varying.size() == 1)
                || (LINEAR_IN_FIRST.contains(name)
                        && !density.dependsOnParameters(call.arguments().get(1)));
    }
}
