package org.kemiri.internal.model.derive;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kemiri.ModelException;
import org.kemiri.internal.fitted.Reweighting;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.Slicer;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.code.Overloads;
import org.kemiri.internal.model.tree.Builtins;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Operator;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.SizedType;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;

/** Makes of a model one that ignores some observations, which further data choose. Every size stays as it is. */
public final class LeavingOut {
    private LeavingOut() {}

    /**
     * Gives each term of an observation a replacement with its weight, which does not run if that is 0.
     *
     * @return the data that give the weights
     */
    public static List<Stmt.Declare> guardTerms(
            SplitDensity density, boolean hasFactors, Map<Stmt, Stmt> replacements) {
        Map<String, Stmt.Declare> masks = new LinkedHashMap<>();
        var pointwise = new Pointwise(density, (score, positions, terms, code) -> {
            Stmt.Declare mask = masks.computeIfAbsent(score.variable().name(), unused -> maskOf(score));
            Expr weight = code.at(code.read(mask.variable()), positions);
            return code.when(code.apply(weight, Operator.NOT_EQUAL, 0.0), weighted(terms, weight, code), null);
        });
        for (Stmt term : density.terms()) {
            Stmt guarded = hasFactors && !(term instanceof Stmt.Tilde) ? null : pointwise.score(term);
            if (guarded != null) {
                replacements.put(term, guarded);
            }
        }
        return List.copyOf(masks.values());
    }

    /** For a program whose observations only its own {@code log_lik} tells apart. */
    public static ModelTree subtracting(ModelTree program, Builtins builtins) {
        List<Stmt> generated = program.generatedQuantities();
        Stmt.Declare scores =
                ModelTree.declarations(SplitDensity.concat(program.transformedParameters(), generated)).stream()
                        .filter(output -> output.variable().name().equals(Reweighting.LOG_LIKELIHOOD))
                        .findFirst()
                        .orElseThrow(() -> new ModelException("the program has no " + Reweighting.LOG_LIKELIHOOD));
        Set<Variable> needed = new Dependencies(generated).closure(List.of(scores.variable()));
        List<Stmt> steps = new ArrayList<>(new Slicer(needed).slice(generated));
        Trees.visitExpressions(steps, expr -> {
            if (expr.suffix() == Suffix.RNG) {
                throw Diagnostic.error(
                        expr.span(),
                        "cannot refit without an observation: " + Reweighting.LOG_LIKELIHOOD
                                + " depends on this random draw");
            }
        });
        var code = new Code(new Overloads(builtins, program.functions()), scores.span());
        Stmt.Declare mask = maskOf(scores);
        steps.add(code.repeat(scores.sized().sizes(), at -> {
            Expr lost = code.apply(code.at(code.read(mask.variable()), at), Operator.SUBTRACT, 1.0);
            Expr term = code.apply(lost, Operator.MULTIPLY, code.at(code.read(scores.variable()), at));
            return code.when(code.apply(lost, Operator.NOT_EQUAL, 0.0), code.addToTarget(term), null);
        }));
        return new ModelTree(
                program.functions(),
                program.data(),
                SplitDensity.concat(program.transformedData(), List.of(mask)),
                program.parameters(),
                program.transformedParameters(),
                SplitDensity.concat(program.model(), List.of(new Localiser().statement(code.block(steps)))),
                List.of());
    }

    private static Stmt weighted(Stmt terms, Expr weight, Code code) {
        return Pointwise.eachTerm(code, term -> code.addToTarget(code.apply(weight, Operator.MULTIPLY, term)))
                .statement(terms);
    }

    private static Stmt.Declare maskOf(Stmt.Declare score) {
        SizedType sized = new SizedType.Leaf(Type.REAL, List.of(), Constraint.Structure.NONE);
        List<Expr> sizes = score.sized().sizes();
        for (int i = sizes.size() - 1; i >= 0; i--) {
            sized = new SizedType.Array(sizes.get(i), sized);
        }
        String name = score.variable().name() + Reweighting.KEPT;
        Span span = score.span();
        return new Stmt.Declare(new Variable(name, sized.type(), Variable.Origin.DATA, true, span), sized, null, span);
    }

    /** Turns generated quantities into local variables of the density, which have derivatives. */
    private static final class Localiser extends Rewriter {
        private final Map<Variable, Variable> renamed = new HashMap<>();

        @Override
        protected Variable introduce(Variable old) {
            Variable.Origin origin = old.origin() == Variable.Origin.GENERATED ? Variable.Origin.LOCAL : old.origin();
            var local = new Variable(old.name(), old.type(), origin, false, old.span());
            renamed.put(old, local);
            return local;
        }

        @Override
        public Expr expression(Expr expr) {
            return expr instanceof Expr.Read read
                    ? new Expr.Read(renamed.getOrDefault(read.variable(), read.variable()), read.span())
                    : super.expression(expr);
        }
    }
}
