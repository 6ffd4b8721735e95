package org.kemiri.internal.model.derive;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.kemiri.internal.model.analysis.Coverage;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.code.Overloads;
import org.kemiri.internal.model.tree.Builtins;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.UserFunction;

/**
 * Turns {@code log_mix(w, f_lpdf(y | a), g_lpdf(y | b))} into the density of a new family, defined
 * with its {@code _rng} as a user would, so that it can be drawn from like any other. This serves the
 * components that no law can hold: a user's densities, and angles.
 */
final class Mixtures extends Rewriter {
    /** How the name of a mixture of angles begins. */
    static final String OF_ANGLES = "circular_mixture__";

    private final Overloads overloads;
    private final List<UserFunction> functions;

    private Mixtures(ModelTree model, Builtins builtins) {
        this.overloads = new Overloads(builtins, model.functions());
        this.functions = new ArrayList<>(model.functions());
    }

    /** The model with no generated quantities, and with this body, whose mixtures become families. */
    static ModelTree asFamilies(ModelTree model, List<Stmt> body, Builtins builtins) {
        var mixtures = new Mixtures(model, builtins);
        List<Stmt> statements = new Rewriter() {
            @Override
            public Stmt statement(Stmt statement) {
                return statement instanceof Stmt.Increment ? mixtures.statement(statement) : super.statement(statement);
            }
        }.statements(body);
        return new ModelTree(
                mixtures.functions,
                model.data(),
                model.transformedData(),
                model.parameters(),
                List.of(),
                statements,
                List.of());
    }

    @Override
    public Expr expression(Expr written) {
        Expr expr = super.expression(written);
        List<Expr> parts = expr.children();
        if (expr.calls("log_mix")
                && parts.size() == 3
                && parts.get(1) instanceof Expr.Call first
                && parts.get(2) instanceof Expr.Call second
                && isComponent(first)
                && isComponent(second)
                && first.suffix() == second.suffix()
                && isPeriodic(first) == isPeriodic(second)
                && Coverage.same(first.arguments().get(0), second.arguments().get(0))) {
            return family(parts.get(0), first, second, new Code(overloads, expr.span()));
        }
        return expr;
    }

    /** A component must keep its constants, and be about one scalar that something can draw. */
    private boolean isComponent(Expr.Call density) {
        return density.suffix().isDensity()
                && !density.unnormalised()
                && density.arguments().stream()
                        .allMatch(argument -> argument.type().isScalar())
                && overloads.find(drawer(density), rest(density.arguments()), density.span()) != null;
    }

    private Expr family(Expr weight, Expr.Call first, Expr.Call second, Code code) {
        List<Expr> actual =
                SplitDensity.concat(SplitDensity.concat(first.arguments(), rest(second.arguments())), List.of(weight));
        int split = first.arguments().size();
        int last = actual.size() - 1;
        String stem = (isPeriodic(first) ? OF_ANGLES : "mixture__") + functions.size();
        UserFunction density = define(
                first.suffix().on(stem),
                actual,
                code,
                a -> code.call(
                        "log_mix",
                        a.get(last),
                        new Expr.Call(first.callee(), a.subList(0, split), false, code.span()),
                        new Expr.Call(
                                second.callee(),
                                SplitDensity.concat(a.subList(0, 1), a.subList(split, last)),
                                false,
                                code.span())));
        define(
                Suffix.RNG.on(stem),
                rest(actual),
                code,
                a -> code.choose(
                        code.call("bernoulli_rng", a.get(last - 1)),
                        code.call(drawer(first), a.subList(0, split - 1)),
                        code.call(drawer(second), a.subList(split - 1, last - 1))));
        return new Expr.Call(density, actual, false, code.span());
    }

    private UserFunction define(String name, List<Expr> examples, Code code, Function<List<Expr>, Expr> body) {
        UserFunction function = Closure.define(name, examples, code, body);
        functions.add(function);
        return function;
    }

    private static boolean isPeriodic(Expr.Call density) {
        return density.calls(Suffix.LPDF.on(Angles.FAMILY))
                || density.callee().name().startsWith(OF_ANGLES);
    }

    private static String drawer(Expr.Call density) {
        return Suffix.RNG.on(Suffix.stem(density.callee().name()));
    }

    private static List<Expr> rest(List<Expr> arguments) {
        return arguments.subList(1, arguments.size());
    }
}
