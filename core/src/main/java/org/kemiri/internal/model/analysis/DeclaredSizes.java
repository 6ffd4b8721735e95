package org.kemiri.internal.model.analysis;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.code.Overloads;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;

/**
 * Puts declared sizes in place of {@code size(y)} and its like, and a counter in place of {@code for
 * (x in y)}, so that code which needs only a variable's shape does not seem to read its values.
 */
public final class DeclaredSizes extends Rewriter {
    private final Map<Variable, List<Expr>> sizes = new HashMap<>();
    private final Map<Variable, Expr> elements = new HashMap<>();
    private final Overloads overloads;

    /** The declarations must be of data or parameters, whose sizes and values never change. */
    public DeclaredSizes(List<Stmt.Declare> declarations, Overloads overloads) {
        this.overloads = overloads;
        for (Stmt.Declare declaration : declarations) {
            sizes.put(
                    declaration.variable(),
                    declaration.sized().sizes().stream().map(this::expression).toList());
        }
    }

    @Override
    public Expr expression(Expr expr) {
        if (expr instanceof Expr.Read read) {
            return elements.getOrDefault(read.variable(), expr);
        }
        // A front end's own operation may share such a name, but gives no integer.
        if (expr.type() == Type.INT
                && expr.children().size() == 1
                && expr.children().get(0) instanceof Expr.Read read) {
            List<Expr> declared = sizes.getOrDefault(read.variable(), List.of());
            int dimension = dimensionAsked(expr, read.type().realPart());
            if (dimension >= 0 && dimension < declared.size()) {
                return declared.get(dimension);
            }
        }
        return super.expression(expr);
    }

    private static int dimensionAsked(Expr call, Type type) {
        if (call.calls("size") || call.calls("num_elements")) {
            return type.rank() == 1 || (call.calls("size") && type.arrayRank() > 0) ? 0 : -1;
        }
        if (call.calls("rows")) {
            return type == Type.VECTOR || type == Type.MATRIX ? 0 : -1;
        }
        return !call.calls("cols") ? -1 : type == Type.MATRIX ? 1 : type == Type.ROW_VECTOR ? 0 : -1;
    }

    @Override
    public Stmt statement(Stmt statement) {
        if (statement instanceof Stmt.ForEach loop
                && loop.container() instanceof Expr.Read container
                && container.type().realPart() != Type.MATRIX
                && sizes.containsKey(container.variable())) {
            var code = new Code(overloads, loop.span());
            return code.repeat(sizes.get(container.variable()).get(0), i -> {
                elements.put(loop.variable(), code.at(container, i));
                return statement(loop.body());
            });
        }
        return super.statement(statement);
    }
}
