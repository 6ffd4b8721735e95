package org.kemiri.internal.model.derive;

import static org.kemiri.internal.model.tree.Operator.EQUAL;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.Slicer;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.builtin.Builtin;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;

/**
 * Writes the checks of a density that can run before some of its variables are drawn. They reject only where the
 * density does, whatever those variables turn out to be. A user's {@code _rng} runs after them, so that a rejection
 * inside it can be taken for its own fault.
 */
final class Foresight {
    private static final Set<String> SIZES = Set.of("size", "rows", "cols", "num_elements", "dims");

    /** The functions that the checks call. */
    final List<UserFunction> functions = new ArrayList<>();

    private final SplitDensity density;
    private final Map<List<Object>, UserFunction> written = new HashMap<>();

    /** How much of a value is there to be read. */
    private enum Known {
        VALUE,
        SIZE,
        NOTHING
    }

    Foresight(SplitDensity density) {
        this.density = density;
    }

    /** The model's checks, given that the {@code undrawn} have only their sizes and the {@code absent} nothing. */
    List<Stmt> ofModel(Set<Variable> undrawn, Set<Variable> absent) {
        return new Body(undrawn, absent, false).checks(density.body());
    }

    /** The checks of a user's density, whose first argument has only its size. */
    Stmt ofDensity(UserFunction function, List<Expr> arguments, Code code) {
        List<Known> known = new ArrayList<>(Collections.nCopies(arguments.size(), Known.VALUE));
        known.set(0, arguments.get(0).type().isScalar() ? Known.NOTHING : Known.SIZE);
        return invoke(function, arguments, known, true, code);
    }

    /** @param isTerm whether the result goes straight to the target */
    private Stmt invoke(UserFunction function, List<Expr> arguments, List<Known> known, boolean isTerm, Code code) {
        List<Object> key = List.of(function, known, isTerm);
        UserFunction checks = written.get(key);
        if (checks == null) {
            List<Variable> passed = where(function.arguments(), known, k -> k != Known.NOTHING);
            checks = new UserFunction(
                    Suffix.RNG.on(function.name() + "__checks"),
                    passed,
                    Collections.nCopies(passed.size(), false),
                    Type.VOID,
                    function.span());
            written.put(key, checks);
            functions.add(checks);
            var body = new Body(
                    Set.copyOf(where(function.arguments(), known, k -> k == Known.SIZE)),
                    Set.copyOf(where(function.arguments(), known, k -> k == Known.NOTHING)),
                    isTerm);
            checks.define(new Stmt.Block(body.checks(function.body().statements()), function.span()));
        }
        List<Expr> passed = where(arguments, known, k -> k != Known.NOTHING);
        return new Stmt.Invoke(new Expr.Call(checks, passed, false, code.span()), code.span());
    }

    private static <T> List<T> where(List<T> items, List<Known> known, Predicate<Known> test) {
        List<T> chosen = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            if (test.test(known.get(i))) {
                chosen.add(items.get(i));
            }
        }
        return chosen;
    }

    /** The statements of the model or of one function, cut down to what is known. */
    private final class Body {
        private final Set<Variable> sized;
        private final Set<Variable> hidden;
        private final boolean isTerm;

        Body(Set<Variable> sized, Set<Variable> absent, boolean isTerm) {
            this.sized = sized;
            this.hidden = new HashSet<>(absent);
            this.isTerm = isTerm;
            hidden.addAll(sized);
        }

        /** Each pass may hide variables that the one before still used. */
        List<Stmt> checks(List<Stmt> statements) {
            while (true) {
                int before = hidden.size();
                List<Stmt> checks = cut(statements);
                if (hidden.size() == before) {
                    return checks;
                }
            }
        }

        private List<Stmt> cut(List<Stmt> statements) {
            List<Stmt> out = new ArrayList<>();
            boolean isReached = true;
            for (Stmt statement : statements) {
                if (!isReached) {
                    hide(statement);
                } else if (Trees.nested(statement).isEmpty()) {
                    simple(statement, out);
                } else if (!isKnown(statement) || (Dependencies.isLoop(statement) && mayLeave(statement, true))) {
                    hide(statement);
                } else {
                    out.add(Trees.mapNested(statement, this::cut));
                }
                isReached &= !mayLeave(statement, true);
            }
            return out;
        }

        /** Whether a jump in a statement turns on something hidden. */
        private boolean mayLeave(Stmt statement, boolean isDecided) {
            if (statement instanceof Stmt.Return
                    || statement instanceof Stmt.Break
                    || statement instanceof Stmt.Continue) {
                return !isDecided;
            }
            boolean isInnerDecided = isDecided && isKnown(statement);
            return Trees.nested(statement).stream().anyMatch(inner -> mayLeave(inner, isInnerDecided));
        }

        private void hide(Stmt statement) {
            Trees.visit(List.of(statement), inner -> {
                Variable defined = Dependencies.defined(inner);
                if (defined != null) {
                    hidden.add(defined);
                }
            });
        }

        private void simple(Stmt statement, List<Stmt> out) {
            Code code = density.code(statement.span());
            Variable defined = Dependencies.defined(statement);
            if (statement instanceof Stmt.Message message && message.kind() != Stmt.Message.Kind.PRINT) {
                List<Expr> parts = message.parts().stream()
                        .map(part -> isKnown(part) ? part : code.string("?"))
                        .toList();
                out.add(new Stmt.Message(message.kind(), parts, code.span()));
            } else if (Dependencies.jumpsOut(statement)) {
                out.add(statement);
            } else if (defined != null && !hidden.contains(defined) && isKnown(statement)) {
                out.add(statement instanceof Stmt.Declare declaration ? Slicer.unconstrained(declaration) : statement);
            } else if (statement instanceof Stmt.Return exit) {
                leave(exit.value(), code, out);
            } else {
                hide(statement);
                Trees.expressions(statement).forEach(expr -> evaluate(expr, statement instanceof Stmt.Tilde, out));
            }
        }

        private void leave(@Nullable Expr result, Code code, List<Stmt> out) {
            if (result != null && isTerm && isKnown(result)) {
                var rejection = new Stmt.Message(
                        Stmt.Message.Kind.REJECT, List.of(code.string("the density is zero")), code.span());
                out.add(code.when(code.apply(result, EQUAL, Double.NEGATIVE_INFINITY), rejection, null));
            } else if (result != null) {
                evaluate(result, isTerm, out);
            }
            out.add(new Stmt.Return(null, code.span()));
        }

        /** Adds the parts of an expression that are known and sure to run. */
        private void evaluate(Expr expr, boolean isTerm, List<Stmt> out) {
            Code code = density.code(expr.span());
            if (isKnown(expr)) {
                if (expr instanceof Expr.Call call && call.type() == Type.VOID) {
                    out.add(new Stmt.Invoke(call, code.span()));
                } else if (!expr.children().isEmpty()) {
                    code.let("checked", expr, out);
                }
            } else if (expr instanceof Expr.Logical || expr instanceof Expr.Conditional) {
                evaluate(expr.children().get(0), false, out);
            } else if (expr instanceof Expr.Call call && call.callee() instanceof UserFunction function) {
                List<Known> known = call.arguments().stream().map(this::known).toList();
                where(call.arguments(), known, k -> k != Known.VALUE).forEach(part -> evaluate(part, false, out));
                out.add(invoke(function, call.arguments(), known, isTerm, code));
            } else {
                expr.children().forEach(part -> evaluate(part, false, out));
                if (expr instanceof Expr.Call call && call.callee() instanceof Builtin builtin && builtin.isDensity()) {
                    checkArguments(builtin, call.arguments(), code, out);
                }
            }
        }

        /** A multivariate family checks its arguments in making a draw. A density of no elements need check nothing. */
        private void checkArguments(Builtin family, List<Expr> all, Code code, List<Stmt> out) {
            Expr variate = all.get(0);
            List<Expr> arguments = all.subList(1, all.size());
            boolean isScalar = variate.type().isScalar();
            if (!arguments.stream().allMatch(this::isKnown) || (!isScalar && known(variate) == Known.NOTHING)) {
                return;
            }
            Builtin univariate = family.argumentChecks();
            Expr.Call checks = univariate != null
                    ? new Expr.Call(univariate, arguments, false, code.span())
                    : density.overloads().find(Suffix.RNG.on(Suffix.stem(family.name())), arguments, code.span());
            if (checks != null && checks.callee() instanceof Builtin) {
                List<Stmt> steps = new ArrayList<>();
                code.let("checked", checks, steps);
                out.add(code.when(isScalar ? code.integer(1) : code.call("size", variate), code.block(steps), null));
            }
        }

        private Known known(Expr expr) {
            return isKnown(expr) ? Known.VALUE : isSized(expr) ? Known.SIZE : Known.NOTHING;
        }

        private boolean isSized(Expr expr) {
            return expr instanceof Expr.Read read && sized.contains(read.variable());
        }

        /** Leaves aside the statements nested in it. */
        private boolean isKnown(Stmt statement) {
            return Trees.expressions(statement).stream().allMatch(this::isKnown);
        }

        private boolean isKnown(Expr expr) {
            if (expr instanceof Expr.Read read) {
                return !hidden.contains(read.variable());
            }
            if (SIZES.stream().anyMatch(expr::calls) && isSized(expr.children().get(0))) {
                return true;
            }
            return !(expr instanceof Expr.TargetValue)
                    && expr.children().stream().allMatch(this::isKnown);
        }
    }
}
