package org.kemiri.internal.model.derive;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.kemiri.ModelException;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.Normalisers;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.analysis.Variate;
import org.kemiri.internal.model.builtin.LawCall;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Variable;

/** The terms of a density that depend on some of its data, as a program with the same parameters. */
public final class Likelihood {
    private Likelihood() {}

    public static ModelTree derive(SplitDensity density, Set<String> names) {
        Set<Variable> data = SplitDensity.named(density.data(), names, "data variable");
        Dependencies dependencies = density.dependencies();
        for (Stmt.Declare declaration :
                SplitDensity.concat(density.parameters(), ModelTree.declarations(density.body()))) {
            checkConstraint(declaration, dependencies, data);
        }
        var rerun = new Rerun(density, data);
        rerun.choose(density.body(), statement -> true, statement -> likelihoodTerm(statement, density, data));
        rerun.add(
                density.body(),
                statement -> givesValue(statement, density) ? constraintOnly((Stmt.Tilde) statement) : null);
        Set<Span> normalisers = Normalisers.of(density, data).keySet();
        rerun.add(
                density.body(),
                statement -> statement instanceof Stmt.Increment && normalisers.contains(statement.span())
                        ? statement
                        : null);
        List<Stmt> model = rerun.slicer.slice(density.body());
        Trees.visit(model, statement -> {
            if (SplitDensity.hidesTerms(statement) && !onlyAddsJacobian(statement)) {
                throw inseparable(
                        statement.span(),
                        "this statement works on the target out of sight",
                        "Write its terms in the model block.");
            }
        });
        return Assembler.assemble(
                density.functions(), density.data(), density.transformedData(), density.parameters(), model, List.of());
    }

    static boolean givesValue(Stmt statement, SplitDensity density) {
        Variable subject = statement instanceof Stmt.Tilde tilde ? tilde.subject() : null;
        return subject != null
                && SplitDensity.isParameter(subject)
                && density.declaration(subject).sized().constraint() instanceof Constraint.ByLaw byLaw
                && !byLaw.isFree();
    }

    static Stmt constraintOnly(Stmt.Tilde prior) {
        return new Stmt.Tilde(prior.family(), LawCall.as(LawCall.Use.CONSTRAINT, prior.density()), null, prior.span());
    }

    private static boolean onlyAddsJacobian(Stmt statement) {
        return Trees.expressions(statement).stream()
                .noneMatch(expr ->
                        Trees.any(expr, part -> part instanceof Expr.TargetValue || part.suffix() == Suffix.LP));
    }

    /** A second binding must give the parameters the same meaning and the same range. */
    private static void checkConstraint(Stmt.Declare declaration, Dependencies dependencies, Set<Variable> data) {
        Variable variable = declaration.variable();
        List<Expr> parts = new ArrayList<>(Trees.expressions(declaration.sized()));
        if (!SplitDensity.isParameter(variable)) {
            if (!(declaration.sized().constraint() instanceof Constraint.Bounds)) {
                return;
            }
            parts.add(new Expr.Read(variable, declaration.span()));
        }
        for (Variable input : dependencies.of(parts)) {
            if (data.contains(input)) {
                throw inseparable(
                        declaration.span(),
                        "the range of " + variable + " depends on " + input,
                        "Use bounds that do not depend on the observations.");
            }
        }
    }

    private static Stmt likelihoodTerm(Stmt term, SplitDensity density, Set<Variable> data) {
        if (!(term instanceof Stmt.Tilde tilde)) {
            return term;
        }
        Expr.Call call = tilde.density();
        Variate variate = density.variate(call, data::contains);
        if (variate != null
                && SplitDensity.isParameter(variate.variable())
                && !(density.declaration(variate.variable()).sized().constraint() instanceof Constraint.ByLaw byLaw
                        && byLaw.fillsGaps())
                && Collections.disjoint(density.dependencies().of(variate.operands()), data)) {
            throw inseparable(
                    term.span(),
                    "the prior of " + variate.variable() + " depends on the observations",
                    "Give the prior fixed arguments.");
        }
        return new Stmt.Tilde(
                tilde.family(),
                new Expr.Call(call.callee(), call.arguments(), false, call.span()),
                tilde.truncation(),
                tilde.span());
    }

    private static ModelException inseparable(Span span, String reason, String advice) {
        return Diagnostic.error(span, "cannot separate the likelihood from the priors: " + reason + "\n" + advice);
    }
}
