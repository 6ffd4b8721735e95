package org.kemiri.internal.model.tree;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks and rebuilds checked trees. */
public final class Trees {
    private Trees() {}

    /** Visits an expression and everything in it, parents first. */
    public static void visit(Expr expr, Consumer<Expr> visitor) {
        visitor.accept(expr);
        expr.children().forEach(child -> visit(child, visitor));
    }

    /** Visits statements and those nested in them, in the order of the text. */
    public static void visit(List<? extends Stmt> statements, Consumer<Stmt> visitor) {
        for (Stmt statement : statements) {
            visitor.accept(statement);
            visit(nested(statement), visitor);
        }
    }

    /** Visits every expression in statements, however deep. */
    public static void visitExpressions(List<? extends Stmt> statements, Consumer<Expr> visitor) {
        visit(statements, statement -> expressions(statement).forEach(expr -> visit(expr, visitor)));
    }

    public static boolean any(Expr expr, Predicate<Expr> test) {
        return test.test(expr) || expr.children().stream().anyMatch(child -> any(child, test));
    }

    /** Whether a statement, or one nested in it, passes a test. */
    public static boolean anyNested(Stmt statement, Predicate<Stmt> test) {
        return test.test(statement) || nested(statement).stream().anyMatch(inner -> anyNested(inner, test));
    }

    /** Whether any part of a statement's own {@link #expressions} passes a test. */
    public static boolean holds(Stmt statement, Predicate<Expr> test) {
        return expressions(statement).stream().anyMatch(expr -> any(expr, test));
    }

    /** The variables that expressions mention, in the order of the text. */
    public static Set<Variable> reads(List<Expr> expressions) {
        Set<Variable> variables = new LinkedHashSet<>();
        for (Expr expr : expressions) {
            visit(expr, part -> {
                if (part instanceof Expr.Read read) {
                    variables.add(read.variable());
                }
            });
        }
        return variables;
    }

    /** The variable of which a place is all or part, or null if the expression is no place. */
    public static @Nullable Variable root(Expr place) {
        if (place instanceof Expr.Indexed || place instanceof Expr.Slot || place instanceof Expr.Promote) {
            return root(place.children().get(0));
        }
        return place instanceof Expr.Read read ? read.variable() : null;
    }

    /** The statements directly inside one. A truncation's adjustment is not among them. */
    public static List<Stmt> nested(Stmt statement) {
        if (statement instanceof Stmt.Block block) {
            return block.statements();
        } else if (statement instanceof Stmt.If branch) {
            return present(branch.ifTrue(), branch.ifFalse());
        } else if (statement instanceof Stmt.While loop) {
            return List.of(loop.body());
        } else if (statement instanceof Stmt.For loop) {
            return List.of(loop.body());
        }
        return statement instanceof Stmt.ForEach loop ? List.of(loop.body()) : List.of();
    }

    /** The same statement with {@code change} applied to each list of statements directly inside it. */
    public static Stmt mapNested(Stmt statement, UnaryOperator<List<Stmt>> change) {
        Span span = statement.span();
        Function<@Nullable Stmt, Stmt> body =
                inner -> new Stmt.Block(inner == null ? List.of() : change.apply(List.of(inner)), span);
        if (statement instanceof Stmt.Block block) {
            return new Stmt.Block(change.apply(block.statements()), span);
        } else if (statement instanceof Stmt.If branch) {
            return new Stmt.If(branch.condition(), body.apply(branch.ifTrue()), body.apply(branch.ifFalse()), span);
        } else if (statement instanceof Stmt.While loop) {
            return new Stmt.While(loop.condition(), body.apply(loop.body()), span);
        } else if (statement instanceof Stmt.For loop) {
            return new Stmt.For(loop.variable(), loop.first(), loop.last(), body.apply(loop.body()), span);
        } else if (statement instanceof Stmt.ForEach loop) {
            return new Stmt.ForEach(loop.variable(), loop.container(), body.apply(loop.body()), span);
        }
        return statement;
    }

    /** The expressions that a statement holds itself, apart from those of nested statements. */
    public static List<Expr> expressions(Stmt statement) {
        if (statement instanceof Stmt.Declare declare) {
            List<Expr> all = new ArrayList<>(expressions(declare.sized()));
            all.addAll(present(declare.initial(), null));
            return all;
        } else if (statement instanceof Stmt.Let let) {
            return List.of(let.value());
        } else if (statement instanceof Stmt.Assign assign) {
            return List.of(assign.place(), assign.value());
        } else if (statement instanceof Stmt.Increment increment) {
            return List.of(increment.value());
        } else if (statement instanceof Stmt.Tilde tilde) {
            List<Expr> all = new ArrayList<>(List.of(tilde.density()));
            Stmt.Truncation truncation = tilde.truncation();
            all.addAll(truncation == null ? List.of() : present(truncation.lower(), truncation.upper()));
            return all;
        } else if (statement instanceof Stmt.Invoke invoke) {
            return List.of(invoke.call());
        } else if (statement instanceof Stmt.If branch) {
            return List.of(branch.condition());
        } else if (statement instanceof Stmt.While loop) {
            return List.of(loop.condition());
        } else if (statement instanceof Stmt.For loop) {
            return List.of(loop.first(), loop.last());
        } else if (statement instanceof Stmt.ForEach loop) {
            return List.of(loop.container());
        } else if (statement instanceof Stmt.Return exit) {
            return present(exit.value(), null);
        }
        return statement instanceof Stmt.Message message ? message.parts() : List.of();
    }

    /** The sizes and bounds in a declared type. */
    public static List<Expr> expressions(SizedType sized) {
        List<Expr> all = new ArrayList<>();
        if (sized instanceof SizedType.Array array) {
            all.add(array.size());
            all.addAll(expressions(array.element()));
        } else if (sized instanceof SizedType.Tuple tuple) {
            tuple.slots().forEach(slot -> all.addAll(expressions(slot)));
        } else if (sized instanceof SizedType.Leaf leaf) {
            all.addAll(leaf.sizes());
            if (leaf.constraint() instanceof Constraint.Bounds bounds) {
                all.addAll(present(bounds.lower(), bounds.upper()));
            } else if (leaf.constraint() instanceof Constraint.Affine affine) {
                all.addAll(present(affine.offset(), affine.multiplier()));
            }
        }
        return all;
    }

    /** The same expression with {@code change} applied to each of its children. */
    public static Expr mapChildren(Expr expr, UnaryOperator<Expr> change) {
        if (expr instanceof Expr.Indexed indexed) {
            Expr base = change.apply(indexed.base());
            return new Expr.Indexed(base, mapIndices(indexed.indices(), change), expr.type(), expr.span());
        }
        List<Expr> parts = expr.children().stream().map(change).toList();
        if (expr instanceof Expr.Call call) {
            return new Expr.Call(call.callee(), parts, call.unnormalised(), expr.span());
        } else if (expr instanceof Expr.Promote) {
            return new Expr.Promote(parts.get(0), expr.type());
        } else if (expr instanceof Expr.Logical logical) {
            return new Expr.Logical(logical.isAnd(), parts.get(0), parts.get(1), expr.span());
        } else if (expr instanceof Expr.Conditional) {
            return new Expr.Conditional(parts.get(0), parts.get(1), parts.get(2), expr.span());
        } else if (expr instanceof Expr.Slot slot) {
            return new Expr.Slot(parts.get(0), slot.slot(), expr.span());
        }
        return expr instanceof Expr.Aggregate ? new Expr.Aggregate(parts, expr.type(), expr.span()) : expr;
    }

    public static List<Index> mapIndices(List<Index> indices, UnaryOperator<Expr> change) {
        return indices.stream().map(index -> mapIndex(index, change)).toList();
    }

    private static Index mapIndex(Index index, UnaryOperator<Expr> change) {
        if (index instanceof Index.Range range) {
            return new Index.Range(mapPresent(range.first(), change), mapPresent(range.last(), change));
        }
        Expr changed = change.apply(index.children().get(0));
        return index instanceof Index.Single ? new Index.Single(changed) : new Index.Multiple(changed);
    }

    public static @Nullable Expr mapPresent(@Nullable Expr expr, UnaryOperator<Expr> change) {
        return expr == null ? null : change.apply(expr);
    }

    private static <T> List<T> present(@Nullable T first, @Nullable T second) {
        return Stream.of(first, second).filter(Objects::nonNull).toList();
    }
}
