package org.kemiri.internal.model.idiom;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.builtin.LawCall;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;

/**
 * Puts a density statement with a law in place of each term, or branch of terms, that spells one out. What was written
 * is still evaluated, so that it rejects as before.
 */
public final class Idioms {
    private final SplitDensity density;

    private Idioms(SplitDensity density) {
        this.density = density;
    }

    /**
     * The body of a density, with its idioms as laws.
     *
     * @param declaring the program that says which variables are simplexes
     */
    public static List<Stmt> asLaws(SplitDensity density, ModelTree declaring) {
        Set<Variable> simplexes = Stream.of(
                        declaring.data(),
                        ModelTree.declarations(declaring.transformedData()),
                        declaring.parameters(),
                        ModelTree.declarations(declaring.transformedParameters()))
                .flatMap(List::stream)
                .filter(declaration -> declaration.sized().constraint() == Constraint.Structure.SIMPLEX)
                .map(Stmt.Declare::variable)
                .collect(Collectors.toSet());
        return density.terms().stream().anyMatch(Idioms::maySpellALaw)
                ? new Idioms(density).rewrite(density.body(), new Symbols(density.overloads(), simplexes))
                : density.body();
    }

    static boolean isTerm(Stmt statement) {
        return statement instanceof Stmt.Tilde
                || (statement instanceof Stmt.Increment increment && !increment.isJacobian());
    }

    private static boolean maySpellALaw(Stmt statement) {
        return statement instanceof Stmt.Tilde tilde
                ? tilde.density().callee() instanceof UserFunction
                        || tilde.subject() == null
                        || tilde.subject().origin() == Variable.Origin.BOUND
                : isTerm(statement) || Trees.nested(statement).stream().anyMatch(Idioms::maySpellALaw);
    }

    private List<Stmt> rewrite(List<Stmt> statements, Symbols symbols) {
        List<Stmt> result = new ArrayList<>();
        for (Stmt statement : statements) {
            if (maySpellALaw(statement)) {
                Stmt law = statement instanceof Stmt.If || isTerm(statement)
                        ? asLaw(statement, symbols.inside(statement))
                        : null;
                result.add(
                        law != null
                                ? law
                                : Trees.mapNested(statement, inner -> rewrite(inner, symbols.inside(statement))));
            } else {
                result.add(statement);
            }
            symbols.run(statement);
        }
        return result;
    }

    private @Nullable Stmt asLaw(Stmt written, Symbols symbols) {
        Code code = density.code(written.span());
        var matcher = new Matcher(new Reader(symbols, density, code));
        Matcher.Match match = Dependencies.jumpsOut(written) ? null : matcher.law(symbols.total(written), false);
        if (match == null) {
            return null;
        }
        String subject = Objects.toString(Trees.root(match.variate()), "the variate");
        List<Stmt> steps = new ArrayList<>(matcher.steps);
        steps.add(LawCall.statement(match.law(), match.variate(), match.arguments(), subject, List.of(), code.span()));
        List<Expr> formulas = new ArrayList<>();
        Trees.visit(steps, step -> formulas.addAll(Trees.expressions(step)));
        steps.add(0, withoutTerms(written, code));
        return formulas.stream().allMatch(Symbols::isWritable) ? code.block(steps) : null;
    }

    private static Stmt withoutTerms(Stmt statement, Code code) {
        if (!isTerm(statement)) {
            return Trees.mapNested(
                    statement,
                    inner ->
                            inner.stream().map(each -> withoutTerms(each, code)).toList());
        }
        List<Stmt> evaluation = new ArrayList<>();
        code.let("checked", Trees.expressions(statement).get(0), evaluation);
        return code.block(evaluation);
    }
}
