package org.kemiri.internal.model.derive;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.analysis.Slicer;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Variable;

/**
 * The slice of a model that has every statement that some variables reach. A statement whose value nothing needs still
 * shapes the density, since any call in it may reject. The compiler drops all of such a statement but its checks.
 */
final class Rerun {
    /** All that the chosen statements depend on. */
    final Set<Variable> needed = new HashSet<>();

    final Slicer slicer = new Slicer(needed);
    private final SplitDensity density;
    private final Set<Variable> reached;

    Rerun(SplitDensity density, Set<Variable> sources) {
        this.density = density;
        this.reached = density.dependencies().dependents(sources);
    }

    /** Chooses the statements that the sources reach and that pass a test, as {@code change} rewrites them. */
    void choose(List<Stmt> statements, Predicate<Stmt> test, UnaryOperator<Stmt> change) {
        Set<Variable> read = new HashSet<>();
        Trees.visit(statements, statement -> {
            if (Trees.nested(statement).isEmpty()) {
                Set<Variable> inputs = density.dependencies().direct(statement);
                if (!Collections.disjoint(inputs, reached) && test.test(statement)) {
                    read.addAll(inputs);
                    slicer.put(statement, plain(change.apply(statement)));
                }
            }
        });
        needed.addAll(density.dependencies().closure(read));
    }

    /** Of the statements not yet chosen, adds those for which {@code change} gives something. */
    void add(List<Stmt> statements, Function<Stmt, @Nullable Stmt> change) {
        Set<Variable> read = new HashSet<>();
        Trees.visit(statements, statement -> {
            Stmt changed = slicer.has(statement) ? null : change.apply(statement);
            if (changed != null) {
                read.addAll(density.dependencies().direct(statement));
                slicer.put(statement, changed);
            }
        });
        needed.addAll(density.dependencies().closure(read));
    }

    /** A declaration loses its constraint, and a {@code print} only evaluates its arguments. */
    private Stmt plain(Stmt statement) {
        if (statement instanceof Stmt.Message message && message.kind() == Stmt.Message.Kind.PRINT) {
            Code code = density.code(statement.span());
            List<Stmt> values = new ArrayList<>();
            message.parts().stream()
                    .filter(part -> !(part instanceof Expr.StringLiteral))
                    .forEach(part -> code.let("printed", part, values));
            return code.block(values);
        }
        return statement instanceof Stmt.Declare declaration ? Slicer.unconstrained(declaration) : statement;
    }
}
