package org.kemiri.internal.model.derive;

import static org.kemiri.internal.model.tree.Operator.ADD;
import static org.kemiri.internal.model.tree.Operator.DIVIDE;
import static org.kemiri.internal.model.tree.Operator.MULTIPLY;
import static org.kemiri.internal.model.tree.Operator.SUBTRACT;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.kemiri.ModelException;
import org.kemiri.internal.dist.Definition;
import org.kemiri.internal.dist.registry.Families;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.Slicer;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.code.Overloads;
import org.kemiri.internal.model.tree.Builtins;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Variable;

/**
 * Turns a generator into the density of its data: {@code y[n] = normal_rng(mu, sigma)} becomes a
 * term of the target, with {@code y} as data and the known outputs that it needs as parameters.
 */
public final class DrawDensity {
    private static final Set<String> CONVERSIONS = Set.of("to_vector", "to_row_vector", "to_array_1d", "transpose");

    private final Overloads overloads;
    private final Set<Variable> data;
    private final Set<Variable> known;
    private final List<Stmt> terms = new ArrayList<>();
    private final Map<Variable, List<Stmt>> termsOf = new HashMap<>();

    private DrawDensity(Overloads overloads, Set<Variable> data, Set<Variable> known) {
        this.overloads = overloads;
        this.data = data;
        this.known = known;
    }

    public static ModelTree derive(
            ModelTree generator, Builtins builtins, Set<String> dataNames, Set<String> knownNames) {
        List<Stmt.Declare> outputs = ModelTree.declarations(generator.generatedQuantities());
        Set<Variable> known = outputs.stream()
                .map(Stmt.Declare::variable)
                .filter(v -> knownNames.contains(v.name()) && !dataNames.contains(v.name()))
                .filter(v -> v.type().isNumeric() && !v.type().isIntegral())
                .collect(Collectors.toSet());
        var overloads = new Overloads(builtins, generator.functions());
        return new DrawDensity(overloads, SplitDensity.named(outputs, dataNames, "generated quantity"), known)
                .program(generator, outputs);
    }

    private ModelTree program(ModelTree generator, List<Stmt.Declare> outputs) {
        List<Stmt> body = new Scorer().statements(generator.generatedQuantities());
        var dependencies = new Dependencies(SplitDensity.concat(generator.transformedData(), body));
        Set<Variable> needed = new HashSet<>();
        var slicer = new Slicer(needed);
        for (Stmt term : terms) {
            if (dependencies.enclosing(term).stream().anyMatch(Stmt.While.class::isInstance)) {
                throw underivable(term.span(), "this draw is repeated by a while loop");
            }
            needed.addAll(dependencies.of(term));
            slicer.put(term, term);
        }
        List<Stmt.Declare> inputs = new ArrayList<>(generator.inputs());
        List<Stmt.Declare> parameters = new ArrayList<>();
        for (Stmt.Declare output : outputs) {
            Variable variable = output.variable();
            if (data.contains(variable) && !termsOf.containsKey(variable)) {
                throw underivable(output.span(), variable + " is never drawn");
            }
            if (data.contains(variable) || (known.contains(variable) && needed.contains(variable))) {
                var bare = Slicer.unconstrained(new Stmt.Declare(variable, output.sized(), null, output.span()));
                (data.contains(variable) ? inputs : parameters).add(bare);
                needed.addAll(dependencies.of(Trees.expressions(bare)));
            }
        }
        List<Stmt> transformedData = slicer.slice(generator.transformedData());
        List<Stmt> model = slicer.slice(body);
        Trees.visitExpressions(SplitDensity.concat(transformedData, model), expr -> {
            if (expr.suffix() == Suffix.RNG) {
                throw underivable(expr.span(), "the data depend on this draw, whose value is not known");
            }
        });
        return Assembler.assemble(generator.functions(), inputs, transformedData, parameters, model, List.of());
    }

    /** Puts terms in place of the assignments of data, and drops those of known values. */
    private final class Scorer extends Rewriter {
        @Override
        public Stmt statement(Stmt statement) {
            Variable variable = Dependencies.defined(statement);
            if (variable == null || !(data.contains(variable) || known.contains(variable))) {
                return super.statement(statement);
            }
            Span span = statement.span();
            Expr value =
                    statement instanceof Stmt.Assign assign ? assign.value() : ((Stmt.Declare) statement).initial();
            if (value == null || known.contains(variable)) {
                return new Stmt.Block(List.of(), span);
            }
            Expr place = statement instanceof Stmt.Assign assign ? assign.place() : new Expr.Read(variable, span);
            Stmt term = new Stmt.Increment(false, score(place, value, new Code(overloads, span)), span);
            terms.add(term);
            termsOf.computeIfAbsent(variable, v -> new ArrayList<>()).add(term);
            return term;
        }
    }

    /** The log density of {@code value} coming out as {@code outcome}. */
    private Expr score(Expr outcome, Expr value, Code code) {
        List<Expr> parts = value.children();
        if (value instanceof Expr.Call call && call.suffix() == Suffix.RNG) {
            return density(call, outcome, code);
        }
        if (CONVERSIONS.stream().anyMatch(value::calls)
                && value.type().rank() == 1
                && parts.get(0).type().rank() == 1) {
            return score(outcome, parts.get(0), code);
        }
        if (parts.size() == 2 && value instanceof Expr.Call && isRandom(parts.get(0)) != isRandom(parts.get(1))) {
            boolean onLeft = isRandom(parts.get(0));
            Expr noise = parts.get(onLeft ? 0 : 1);
            Expr fixed = parts.get(onLeft ? 1 : 0);
            boolean sameShape = noise.type().equals(outcome.type());
            if (sameShape && (value.calls("add") || value.calls("subtract"))) {
                Expr undone = value.calls("add")
                        ? code.apply(outcome, SUBTRACT, fixed)
                        : onLeft ? code.apply(outcome, ADD, fixed) : code.apply(fixed, SUBTRACT, outcome);
                return score(undone, noise, code);
            }
            if (sameShape
                    && value.calls("multiply")
                    && !outcome.type().isIntegral()
                    && fixed.type().isScalar()) {
                Expr jacobian =
                        code.apply(code.call("size", outcome), MULTIPLY, code.call("log", code.call("abs", fixed)));
                return code.apply(score(code.apply(outcome, DIVIDE, fixed), noise, code), SUBTRACT, jacobian);
            }
        }
        throw underivable(code.span(), "this value is not one _rng call, perhaps shifted and scaled");
    }

    private Expr density(Expr.Call draw, Expr outcome, Code code) {
        String family = Suffix.stem(draw.callee().name());
        List<Expr> arguments = SplitDensity.concat(List.of(outcome), draw.arguments());
        Definition known = draw.calls(draw.callee().name()) ? Families.find(family) : null;
        // These take the total or the size as an argument, which their densities read off the outcome.
        if (known != null && known.drawTakesTotal()) {
            arguments = arguments.subList(0, arguments.size() - 1);
        } else if (known != null && known.drawTakesOrder()) {
            arguments = SplitDensity.concat(List.of(outcome), arguments.subList(2, arguments.size()));
        }
        Suffix suffix = draw.type().isIntegral() ? Suffix.LPMF : Suffix.LPDF;
        Expr call = overloads.find(suffix.on(family), arguments, code.span());
        if (call == null) {
            throw underivable(draw.span(), "no " + suffix.on(family) + " takes these arguments");
        }
        return call;
    }

    private static boolean isRandom(Expr expr) {
        return Trees.any(expr, part -> part.suffix() == Suffix.RNG);
    }

    private static ModelException underivable(Span span, String reason) {
        return Diagnostic.error(span, "cannot derive the density of the generator's data: " + reason);
    }
}
