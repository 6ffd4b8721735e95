package org.kemiri.internal.model.derive;

import java.util.ArrayList;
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
        } else if (region.outcomes.size() > 1) {
            throw Refusal.at(
                    code.span(),
                    "this term is about "
                            + region.outcomes.stream().map(Variable::name).collect(Collectors.joining(" and "))
                            + " together, and is no sum of their densities",
                    "Give one of them a statement of its own");
        }
        Variable outcome = region.outcomes.get(0);
        Variable variate = Closure.argument(event(outcome).type(), code);
        List<Stmt> body = new ArrayList<>(region.on(Map.of(outcome, variate)));
        body.add(new Stmt.Return(code.read(region.sum), code.span()));
        Closure density = closure(newName(), List.of(variate), body, Type.REAL);
        List<Expr> arguments = SplitDensity.concat(shape(outcome), density.captured);
        String subject = outcome.name();
        String family = newName();
        functions.add(Closure.define(
                Suffix.RNG.on(family),
                arguments,
                code,
                a -> new NumericCall(density.function, subject, false).of(a, code.span())));
        statements.add(statement(
                outcome,
                family,
                arguments,
                outcome.type().isIntegral()
                        ? "by enumeration"
                        : event(outcome).type().isScalar()
                                ? "by numerical inversion"
                                : "by numerical inversion, or as a normal vector if its elements are tied"));
        statements.addAll(mass.add(new NumericCall(density.function, subject, true).of(arguments, code.span())));
        return statements;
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
