package org.kemiri.internal.model.derive;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.lower.NumericCall;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;

/** Writes a {@link Region} as density statements of new families, each defined with its {@code _rng} as a user would. */
final class RegionWriter {
    private final Region region;
    private final Recast recast;
    private final List<UserFunction> functions;
    private final Code code;

    /** @param functions those defined so far, to which it adds */
    RegionWriter(Region region, Recast recast, List<UserFunction> functions) {
        this.region = region;
        this.recast = recast;
        this.functions = functions;
        this.code = region.code;
    }

    List<Stmt> statements(Masses.Sum mass) {
        List<Stmt> statements = new ArrayList<>();
        Paths paths = Paths.of(region, recast.density);
        if (paths != null) {
            for (Variable outcome : region.outcomes) {
                String family = newName();
                Closure draw = closure(
                        Suffix.RNG.on(family),
                        List.of(),
                        paths.draw(outcome, paths.needsStart(outcome) ? recast.fromFile(outcome) : null),
                        event(outcome).type());
                statements.add(statement(outcome, family, draw.captured, "by choosing a path through its sums"));
            }
            Closure total = closure(newName(), List.of(), paths.mass(), Type.REAL);
            statements.addAll(mass.add(new Expr.Call(total.function, total.captured, false, code.span())));
            return statements;
        }
        List<Variable> outcomes = region.outcomes.stream()
                .sorted(Comparator.comparing(this::isResponse))
                .toList();
        if (outcomes.size() > 2 || (outcomes.size() == 2 && !isResponse(outcomes.get(1)))) {
            throw Refusal.at(
                    code.span(),
                    "this term is about "
                            + region.outcomes.stream().map(Variable::name).collect(Collectors.joining(" and "))
                            + " together, and is no sum of their densities",
                    "Give one of them a statement of its own");
        }
        Variable outcome = outcomes.get(0);
        Numeric own = ofOutcome(outcome, Map.of());
        Numeric whole = own;
        if (outcomes.size() == 2) {
            whole = ofResponse(outcomes.get(1), outcome);
            statements.add(draw(whole));
        }
        statements.add(draw(own));
        statements.addAll(mass.add(whole.mass()));
        return statements;
    }

    /** The log density of one event, as a function, and the arguments of a {@link NumericCall} on it. */
    private record Numeric(Variable outcome, UserFunction density, List<Expr> arguments) {
        Expr mass() {
            return new NumericCall(density, outcome.name(), true).of(arguments, density.span());
        }
    }

    private boolean isResponse(Variable outcome) {
        return Responses.isCategory(outcome, recast.density)
                && event(outcome).type().isScalar();
    }

    /** @param others the variables that stand for the events of other outcomes */
    private Numeric ofOutcome(Variable outcome, Map<Variable, Variable> others) {
        Variable variate = Closure.argument(event(outcome).type(), code);
        Map<Variable, Variable> variates = new HashMap<>(others);
        variates.put(outcome, variate);
        List<Stmt> body = new ArrayList<>(region.on(variates));
        body.add(new Stmt.Return(code.read(region.sum), code.span()));
        return numeric(outcome, variate, body);
    }

    /** The chance of a response is the mass that it leaves to the other outcome. */
    private Numeric ofResponse(Variable response, Variable other) {
        Variable variate = Closure.argument(Type.INT, code);
        Expr chance = ofOutcome(other, Map.of(response, variate)).mass();
        return numeric(response, variate, List.of(new Stmt.Return(chance, code.span())));
    }

    private Numeric numeric(Variable outcome, Variable variate, List<Stmt> body) {
        Closure density = closure(newName(), List.of(variate), body, Type.REAL);
        return new Numeric(outcome, density.function, SplitDensity.concat(shape(outcome), density.captured));
    }

    private Stmt draw(Numeric numeric) {
        Variable outcome = numeric.outcome;
        String family = newName();
        functions.add(Closure.define(
                Suffix.RNG.on(family),
                numeric.arguments,
                code,
                a -> new NumericCall(numeric.density, outcome.name(), false).of(a, code.span())));
        return statement(
                outcome,
                family,
                numeric.arguments,
                outcome.type().isIntegral()
                        ? "by enumeration"
                        : event(outcome).type().isScalar()
                                ? "by numerical inversion"
                                : "by numerical inversion, or as a normal vector if its elements are tied");
    }

    private String newName() {
        return "region__" + functions.size();
    }

    private Closure closure(String name, List<Variable> own, List<Stmt> body, Type result) {
        var closure = new Closure(name, own, body, result, recast.density.dependencies(), code);
        functions.add(closure.function);
        return closure;
    }

    private Expr event(Variable outcome) {
        return code.at(code.read(outcome), region.indices(outcome));
    }

    /** The event's two bounds and its sizes. */
    private List<Expr> shape(Variable outcome) {
        Stmt.Declare declaration = recast.density.declaration(outcome);
        List<Expr> indices = region.indices(outcome);
        Limits limits = Limits.of(declaration).map(bound -> Limits.at(bound, indices, code));
        List<Expr> sizes = declaration.sized().sizes();
        return SplitDensity.concat(
                List.of(
                        Objects.requireNonNullElse(limits.lower(), code.real(Double.NEGATIVE_INFINITY)),
                        Objects.requireNonNullElse(limits.upper(), code.real(Double.POSITIVE_INFINITY))),
                sizes.subList(indices.size(), sizes.size()));
    }

    /** The family's density is never needed, since its draws have mass by their making. */
    private Stmt statement(Variable outcome, String family, List<Expr> arguments, String way) {
        recast.ways.putIfAbsent(
                outcome.name(),
                way + (region.isConditional() ? ", where line " + code.span().line() + " applies" : ""));
        List<Expr> all = SplitDensity.concat(List.of(event(outcome)), arguments);
        Suffix suffix = outcome.type().isIntegral() ? Suffix.LPMF : Suffix.LPDF;
        UserFunction density = Closure.define(suffix.on(family), all, code, a -> code.real(0));
        functions.add(density);
        if (region.carriesState) {
            recast.sequential.add(family);
        }
        return new Stmt.Tilde(family, new Expr.Call(density, all, false, code.span()), null, code.span());
    }
}
