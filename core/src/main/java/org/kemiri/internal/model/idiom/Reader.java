package org.kemiri.internal.model.idiom;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.analysis.Tails;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Index;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Type;

/** Answers questions about formulas at one point of a program, seeing through variables and functions. */
final class Reader {
    /** Ends the expansion of a recursive function, or of a formula that doubles at each step. */
    private static final int MOST_STEPS = 2000;

    private static final int MOST_SUMMANDS = 8;

    record Summand(Expr value, boolean isNegated) {}

    final SplitDensity density;
    final Code code;
    private final Symbols symbols;
    private int steps;

    Reader(Symbols symbols, SplitDensity density, Code code) {
        this.symbols = symbols;
        this.density = density;
        this.code = code;
    }

    /** What an expression stands for, as far as its outermost operation. */
    Expr open(Expr expr) {
        Expr next = steps++ < MOST_STEPS ? symbols.expand(expr) : null;
        if (next == null && (expr.calls("size") || expr.calls("rows") || expr.calls("num_elements"))) {
            Expr vector = expr.children().get(0);
            next = vector.type().rank() == 1 && vector.type() != Type.ROW_VECTOR ? size(vector) : null;
        }
        return next == null || steps > MOST_STEPS ? expr : open(next);
    }

    /** Whether two expressions surely have one value. */
    boolean same(Expr a, Expr b) {
        return isSpeltAlike(a, b) || isSpeltAlike(open(a), open(b));
    }

    private static boolean isSpeltAlike(Expr a, Expr b) {
        return Symbols.isWritable(a) && Tails.same(a, b);
    }

    boolean same(List<Expr> a, List<Expr> b) {
        return a.size() == b.size() && IntStream.range(0, a.size()).allMatch(i -> same(a.get(i), b.get(i)));
    }

    boolean is(Expr expr, int number) {
        return same(expr, code.integer(number));
    }

    /** The open terms of a sum, but for zeros. Of a long one, the last is left whole. */
    List<Summand> summands(Expr sum) {
        List<Summand> summands = new ArrayList<>();
        collect(sum, false, summands);
        return summands;
    }

    private void collect(Expr written, boolean isNegated, List<Summand> summands) {
        Expr sum = open(written);
        List<Expr> parts = sum.children();
        if (sum.type() == Type.REAL && (sum.calls("add") || sum.calls("subtract")) && summands.size() < MOST_SUMMANDS) {
            collect(parts.get(0), isNegated, summands);
            collect(parts.get(1), isNegated != sum.calls("subtract"), summands);
        } else if (sum.calls("minus")) {
            collect(parts.get(0), !isNegated, summands);
        } else if (!is(sum, 0)) {
            summands.add(new Summand(sum, isNegated));
        }
    }

    @Nullable
    Expr size(Expr vector) {
        return symbols.size(vector, other -> {
            Stmt.Declare declaration = declaration(other);
            List<Expr> sizes =
                    declaration == null ? List.of() : declaration.sized().sizes();
            return sizes.isEmpty() ? null : sizes.get(sizes.size() - 1);
        });
    }

    /** Whether a vector's elements are sure to be probabilities that sum to 1. */
    boolean isSimplex(Expr written) {
        Expr vector = written instanceof Expr.Read ? open(written) : written;
        Stmt.Declare declaration = declaration(vector);
        return vector.calls("softmax") || (declaration != null && symbols.simplexes.contains(declaration.variable()));
    }

    /** That of the block's variable of which a vector is the whole, or the last dimension. */
    private Stmt.@Nullable Declare declaration(Expr vector) {
        if (vector instanceof Expr.Indexed indexed) {
            return indexed.indices().stream().allMatch(Index.Single.class::isInstance)
                    ? declaration(indexed.base())
                    : null;
        }
        return density.declarations().stream()
                .filter(declare ->
                        vector instanceof Expr.Read read && read.variable().equals(declare.variable()))
                .findFirst()
                .orElse(null);
    }
}
