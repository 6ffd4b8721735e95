package org.kemiri.internal.model.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Index;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Variable;

/** Decides from the text alone whether density statements reach every element of a variable. */
public final class Coverage {
    private static final long END = Long.MAX_VALUE - 1;

    /** Positions of one dimension, both included; {@code END} is its last. */
    private record Run(long first, long last) {
        static final Run WHOLE = new Run(1, END);
        static final Run UNKNOWN = new Run(END, 0);
    }

    private final Dependencies dependencies;
    private final List<Expr> sizes;
    private final List<Run> runs = new ArrayList<>();

    public Coverage(SplitDensity density, Variable variable) {
        this.dependencies = density.dependencies();
        this.sizes = density.declaration(variable).sized().sizes();
    }

    /** Counts a statement, as if the conditions around it held unless they vary within a loop. */
    public Coverage add(Stmt statement, Variate variate) {
        runs.add(firstDimension(statement, variate));
        return this;
    }

    /** False may mean just that it cannot be told. */
    public boolean isComplete() {
        long next = 1;
        for (Run run :
                runs.stream().sorted(Comparator.comparingLong(Run::first)).toList()) {
            next = run.first <= next ? Math.max(next, run.last + 1) : next;
        }
        return next > END;
    }

    /** What a statement reaches of the first dimension, provided that it reaches all of the rest. */
    private Run firstDimension(Stmt statement, Variate variate) {
        Map<Variable, Stmt.For> loops = new HashMap<>();
        boolean guarded = false;
        for (Stmt outer : dependencies.enclosing(statement)) {
            guarded |= outer instanceof Stmt.If;
            if (Dependencies.isLoop(outer)) {
                if (guarded || !(outer instanceof Stmt.For loop) || Dependencies.jumpsOut(loop.body())) {
                    return Run.UNKNOWN;
                }
                loops.put(loop.variable(), loop);
            }
        }
        List<Index> indices = new ArrayList<>();
        for (Variate.Layer layer : variate.layers()) {
            if (layer.expr() instanceof Expr.Indexed indexed) {
                boolean composes =
                        (indices.isEmpty() || indexed.indices().stream().allMatch(Index.Single.class::isInstance))
                                && (indexed.base() instanceof Expr.Read || indexed.base() instanceof Expr.Indexed);
                if (!composes) {
                    return Run.UNKNOWN;
                }
                indices.addAll(0, indexed.indices());
            } else if (!layer.isArithmetic() && !layer.otherChildren().isEmpty()) {
                return Run.UNKNOWN;
            }
        }
        for (int i = 1; i < indices.size(); i++) {
            if (!run(indices.get(i), sizes.get(i), loops).equals(Run.WHOLE)) {
                return Run.UNKNOWN;
            }
        }
        return indices.isEmpty() ? Run.WHOLE : run(indices.get(0), sizes.get(0), loops);
    }

    /** Takes the loop that an index counts out of {@code loops}, since it can sweep only one. */
    private static Run run(Index index, Expr size, Map<Variable, Stmt.For> loops) {
        if (index instanceof Index.Range range) {
            return between(range.first(), range.last(), size);
        }
        Expr position = index.children().get(0);
        Stmt.For loop = position instanceof Expr.Read read ? loops.remove(read.variable()) : null;
        return loop == null ? between(position, position, size) : between(loop.first(), loop.last(), size);
    }

    private static Run between(@Nullable Expr first, @Nullable Expr last, Expr size) {
        long from = first == null ? 1 : first instanceof Expr.IntLiteral literal ? literal.value() : END;
        if (last == null || same(last, size)) {
            return new Run(from, END);
        }
        return last instanceof Expr.IntLiteral literal ? new Run(from, literal.value()) : Run.UNKNOWN;
    }

    /** Whether two expressions are spelt alike, apart from spacing. False for the rarer forms. */
    public static boolean same(Expr a, Expr b) {
        if (a instanceof Expr.Read x && b instanceof Expr.Read y) {
            return x.variable().equals(y.variable());
        } else if (a instanceof Expr.IntLiteral x && b instanceof Expr.IntLiteral y) {
            return x.value() == y.value();
        } else if (a instanceof Expr.RealLiteral x && b instanceof Expr.RealLiteral y) {
            return x.value() == y.value();
        }
        boolean alike = (a instanceof Expr.Promote && b instanceof Expr.Promote)
                || (a instanceof Expr.Call call
                        && a.calls(call.callee().name())
                        && b.calls(call.callee().name()))
                || (selectsOne(a) && selectsOne(b));
        return alike && same(a.children(), b.children());
    }

    public static boolean same(List<Expr> a, List<Expr> b) {
        return a.size() == b.size() && IntStream.range(0, a.size()).allMatch(i -> same(a.get(i), b.get(i)));
    }

    private static boolean selectsOne(Expr expr) {
        return expr instanceof Expr.Indexed indexed
                && indexed.indices().stream().allMatch(Index.Single.class::isInstance);
    }
}
