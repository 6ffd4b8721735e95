package org.kemiri.internal.model.analysis;

import static org.kemiri.internal.model.tree.Operator.EQUAL;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;

/** Writes as an {@code if} statement the other ways in which a program chooses between terms. */
final class Choices {
    private Choices() {}

    /** Null unless the statement holds {@code c ? a : b}, or {@code d * a + (1 - d) * b}, with densities or tails for a and b. */
    static @Nullable Stmt asBranch(Stmt statement, Code code) {
        Expr found = first(statement, expr -> choice(expr, code) != null);
        Expr.Conditional choice = found == null ? null : choice(found, code);
        return found == null || choice == null
                ? null
                : code.when(
                        choice.condition(),
                        replace(statement, found, choice.ifTrue()),
                        replace(statement, found, choice.ifFalse()));
    }

    private static Expr.@Nullable Conditional choice(Expr expr, Code code) {
        if (expr instanceof Expr.Conditional choice) {
            return choice.condition().dataOnly()
                            && expr.type() == Type.REAL
                            && isDensity(choice.ifTrue())
                            && isDensity(choice.ifFalse())
                    ? choice
                    : null;
        } else if (expr.type() != Type.REAL || !expr.calls("add") || !Trees.any(expr, Expr::isLogTail)) {
            return null;
        }
        Flagged one = Flagged.of(expr.children().get(0), Choices::isFlag);
        Flagged other = Flagged.of(expr.children().get(1), Choices::isFlag);
        return one != null
                        && other != null
                        && one.when() != other.when()
                        && Coverage.same(one.flag(), other.flag())
                        && isDensity(one.term())
                        && isDensity(other.term())
                ? new Expr.Conditional(code.apply(one.flag(), EQUAL, one.when()), one.term(), other.term(), expr.span())
                : null;
    }

    private static boolean isFlag(Variable variable) {
        return variable.dataOnly() || variable.type().isIntegral();
    }

    /** Whether it is a density or a tail, perhaps among other summands. */
    private static boolean isDensity(Expr expr) {
        return expr.calls("add") || expr.calls("subtract")
                ? expr.children().stream().anyMatch(Choices::isDensity)
                : expr.suffix().takesBar();
    }

    /** The first part that passes a test, among those that an assignment, an increment or a call always evaluates. */
    static @Nullable Expr first(Stmt statement, Predicate<Expr> test) {
        boolean isSimple = statement instanceof Stmt.Assign
                || statement instanceof Stmt.Increment
                || statement instanceof Stmt.Invoke;
        return isSimple ? first(Trees.expressions(statement), test) : null;
    }

    private static @Nullable Expr first(List<Expr> expressions, Predicate<Expr> test) {
        for (Expr expr : expressions) {
            boolean isLazy = expr instanceof Expr.Conditional || expr instanceof Expr.Logical;
            Expr found = test.test(expr) ? expr : isLazy ? null : first(expr.children(), test);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    static Stmt replace(Stmt statement, Expr part, Expr value) {
        return new Rewriter() {
            @Override
            public Expr expression(Expr expr) {
                return expr == part ? value : super.expression(expr);
            }
        }.statement(statement);
    }

    /**
     * A function's statements, with what {@code exit} makes of each return, and with what follows an early one moved into
     * the other branch. Null if one is in a loop, or if that would repeat statements.
     */
    static @Nullable List<Stmt> withoutReturns(List<Stmt> body, Function<Stmt.Return, Stmt> exit) {
        List<Stmt> result = new ArrayList<>();
        for (int i = 0; i < body.size(); i++) {
            Stmt statement = body.get(i);
            List<Stmt> rest = body.subList(i + 1, body.size());
            if (!Trees.anyNested(statement, Stmt.Return.class::isInstance)) {
                result.add(statement);
                continue;
            }
            List<Stmt> ending = null;
            if (statement instanceof Stmt.Return last) {
                ending = List.of(exit.apply(last));
            } else if (statement instanceof Stmt.Block block) {
                ending = withoutReturns(SplitDensity.concat(block.statements(), rest), exit);
            } else if (statement instanceof Stmt.If branch
                    && (rest.isEmpty() || Trees.nested(branch).stream().anyMatch(Choices::alwaysReturns))) {
                List<Stmt> both = Trees.nested(branch);
                List<Stmt> ifTrue = withoutReturns(SplitDensity.concat(both.subList(0, 1), rest), exit);
                List<Stmt> ifFalse = withoutReturns(SplitDensity.concat(both.subList(1, both.size()), rest), exit);
                ending = ifTrue == null || ifFalse == null
                        ? null
                        : List.of(new Stmt.If(
                                branch.condition(),
                                new Stmt.Block(ifTrue, branch.span()),
                                new Stmt.Block(ifFalse, branch.span()),
                                branch.span()));
            }
            return ending == null ? null : SplitDensity.concat(result, ending);
        }
        return result;
    }

    private static boolean alwaysReturns(Stmt statement) {
        List<Stmt> nested = Trees.nested(statement);
        return statement instanceof Stmt.Block
                ? nested.stream().anyMatch(Choices::alwaysReturns)
                : statement instanceof Stmt.If
                        ? nested.size() == 2 && nested.stream().allMatch(Choices::alwaysReturns)
                        : statement instanceof Stmt.Return;
    }
}
