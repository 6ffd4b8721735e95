package org.kemiri.internal.model.derive;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.kemiri.internal.audit.Derived;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.Slicer;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.tree.Builtins;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Variable;

/**
 * A model for further data, beside the real ones that gave a posterior. Whatever the real data decide about the
 * parameters stays as it is: their sizes, bounds and priors, and the mean and sd by which an outcome is standardised.
 */
public final class Replica {
    private final Map<Variable, Expr> real = new LinkedHashMap<>();
    private final Set<Variable> used = new LinkedHashSet<>();

    /** The terms of censored rows that are not drawn again. */
    private final Set<Span> kept = new HashSet<>();

    /** Reads the real data throughout. */
    private final Rewriter frozen = new Rewriter() {
        @Override
        public Expr expression(Expr expr) {
            if (expr instanceof Expr.Read read && real.containsKey(read.variable())) {
                used.add(read.variable());
                return real.get(read.variable());
            }
            return super.expression(expr);
        }
    };

    /** Reads them only in priors and in statistics. A computed variable loses its bounds, which the real fit has met. */
    private final Rewriter further = new Rewriter() {
        @Override
        public Expr expression(Expr expr) {
            boolean isStatistic = Stream.of("mean", "sd", "variance").anyMatch(expr::calls)
                    && expr.children().get(0) instanceof Expr.Read;
            return isStatistic || isPrior(expr) || kept.contains(expr.span())
                    ? frozen.expression(expr)
                    : super.expression(expr);
        }

        @Override
        protected Constraint constraint(Constraint constraint) {
            return constraint instanceof Constraint.Bounds ? Constraint.Structure.NONE : super.constraint(constraint);
        }
    };

    private Replica() {}

    /** A variable that is needed as it really was becomes another input, with the suffix {@link Derived#REAL}. */
    public static ModelTree of(ModelTree written, Builtins builtins, Set<String> names) {
        var replica = new Replica();
        SplitDensity density = Aliases.inView(written, builtins);
        for (Variable variable : SplitDensity.named(written.data(), names, "data variable")) {
            var copy = new Variable(
                    variable.name() + Derived.REAL, variable.type(), Variable.Origin.DATA, true, variable.span());
            replica.kept.addAll(Censoring.keptTails(density, variable));
            replica.real.put(variable, new Expr.Read(copy, variable.span()));
        }
        return replica.rewrite(written);
    }

    private static boolean isPrior(Expr expr) {
        Variable subject =
                expr.suffix().isDensity() ? Trees.root(expr.children().get(0)) : null;
        return subject != null && SplitDensity.isParameter(subject);
    }

    private ModelTree rewrite(ModelTree written) {
        List<Expr> fixed = new ArrayList<>();
        written.parameters().forEach(declaration -> fixed.addAll(Trees.expressions(declaration)));
        Trees.visitExpressions(SplitDensity.concat(written.transformedParameters(), written.model()), expr -> {
            if (isPrior(expr)) {
                fixed.add(expr);
            }
        });
        Set<Variable> settled = new Dependencies(written.transformedData()).of(fixed);
        List<Stmt> transformedData = written.transformedData().stream()
                .map(statement -> (defines(statement, settled) ? frozen : further).statement(statement))
                .toList();
        List<Stmt.Declare> parameters = ModelTree.declarations(frozen.statements(written.parameters()));
        List<Stmt> transformedParameters = further.statements(written.transformedParameters());
        List<Stmt> model = further.statements(written.model());
        List<Stmt.Declare> data = new ArrayList<>();
        for (Stmt.Declare declaration : written.data()) {
            data.add(declaration);
            if (used.contains(declaration.variable()) && real.get(declaration.variable()) instanceof Expr.Read copy) {
                data.add(new Stmt.Declare(
                        copy.variable(), Slicer.unconstrained(declaration).sized(), null, declaration.span()));
            }
        }
        return new ModelTree(
                written.functions(), data, transformedData, parameters, transformedParameters, model, List.of());
    }

    private static boolean defines(Stmt statement, Set<Variable> variables) {
        return variables.contains(Dependencies.defined(statement))
                || Trees.nested(statement).stream().anyMatch(inner -> defines(inner, variables));
    }

    /** The same program with no bounds on some data. */
    public static ModelTree unbounded(ModelTree program, Set<String> names) {
        return new ModelTree(
                program.functions(),
                program.data().stream()
                        .map(declaration ->
                                names.contains(declaration.variable().name())
                                        ? Slicer.unconstrained(declaration)
                                        : declaration)
                        .toList(),
                program.transformedData(),
                program.parameters(),
                program.transformedParameters(),
                program.model(),
                program.generatedQuantities());
    }
}
