package org.kemiri.internal.model.derive;

import java.util.List;
import java.util.Set;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.analysis.Variate;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Variable;

/** A density statement from which a generator draws all or part of one variable. */
final class Site {
    final Stmt.Tilde statement;
    final Variate variate;
    final EventSampler family;

    /** What decides whether the statement runs, and which elements it is about. */
    final Set<Variable> control;

    /** All that its distribution depends on, {@code control} included. */
    final Set<Variable> inputs;

    /** Whether it depends on itself, or on a statement that depends on it. */
    boolean isRecurrent;

    Site(Stmt.Tilde statement, Variate variate, SplitDensity density) {
        this.statement = statement;
        this.variate = variate;
        this.family = EventSampler.of(statement, density.code(statement.span()));
        Dependencies dependencies = density.dependencies();
        this.control = dependencies.ofControl(statement);
        control.addAll(dependencies.of(variate.selectors()));
        this.inputs = dependencies.of(arguments());
        inputs.addAll(control);
    }

    Variable variable() {
        return variate.variable();
    }

    Span span() {
        return statement.span();
    }

    Expr left() {
        return statement.density().arguments().get(0);
    }

    /** The family's arguments, the bounds of a truncation, and the shifts and factors on the left. */
    List<Expr> arguments() {
        List<Expr> own = Trees.expressions(statement);
        return SplitDensity.concat(
                SplitDensity.concat(family.arguments(), own.subList(1, own.size())), variate.operands());
    }
}
