package org.kemiri.internal.model.idiom;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.analysis.Support;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.code.Promotions;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Operator;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;

/** The probability of one component of a mixture: {@code p}, or 1 less {@code p}. */
record Weight(Expr p, boolean isComplement) {
    /** The weight of which a term is the logarithm, or null if it is not of that form. */
    static @Nullable Weight ofLog(Reader.Summand term, boolean isExact, Reader reader) {
        if (!(term.value() instanceof Expr.Call call)
                || call.arguments().isEmpty()
                || (isExact && call.unnormalised())) {
            return null;
        }
        Code code = reader.code;
        Expr first = call.arguments().get(0);
        Expr last = call.arguments().get(call.arguments().size() - 1);
        if (!first.type().isScalar() || !last.type().isScalar()) {
            return null;
        } else if (call.calls("log")) {
            return of(term.isNegated() ? code.apply(1.0, Operator.DIVIDE, first) : first, reader);
        } else if (term.isNegated()) {
            return null;
        } else if (call.calls("log1m")) {
            return of(first, reader).complement();
        } else if (call.calls("log_inv_logit") || call.calls("log1m_inv_logit")) {
            return new Weight(code.call("inv_logit", first), call.calls("log1m_inv_logit"));
        } else if ((call.calls("bernoulli_lpmf") || call.calls("bernoulli_logit_lpmf"))
                && (reader.is(first, 0) || reader.is(first, 1))) {
            Weight success = of(call.calls("bernoulli_lpmf") ? last : code.call("inv_logit", last), reader);
            return reader.is(first, 1) ? success : success.complement();
        }
        return null;
    }

    static Weight of(Expr probability, Reader reader) {
        Expr open = reader.open(probability);
        return open.calls("subtract") && reader.is(open.children().get(0), 1)
                ? new Weight(open.children().get(1), true)
                : new Weight(probability, false);
    }

    Weight complement() {
        return new Weight(p, !isComplement);
    }

    Expr value(Code code) {
        return isComplement ? code.apply(1.0, Operator.SUBTRACT, p) : Promotions.promote(p, Type.REAL);
    }

    /** Whether the weights are one and its complement, numbers that sum to 1, or all the elements of a simplex. */
    static boolean sumToOne(List<Weight> weights, Reader reader) {
        Weight first = weights.get(0);
        Weight last = weights.get(weights.size() - 1);
        if (weights.size() == 2 && first.isComplement != last.isComplement && reader.same(first.p, last.p)) {
            return true;
        }
        double sum = weights.stream()
                .mapToDouble(w -> number(w.value(reader.code), reader))
                .sum();
        Expr count = reader.code.integer(weights.size());
        Expr simplex = first.simplex(reader.code.integer(1), count, reader);
        return Math.abs(sum - 1) < 1e-12
                || IntStream.range(0, weights.size()).allMatch(i -> {
                    Expr own = weights.get(i).simplex(reader.code.integer(i + 1), count, reader);
                    return simplex != null && own != null && reader.same(simplex, own);
                });
    }

    /** Whether this weight sums to 1 as a counter goes from 1 to {@code count}. */
    boolean sumsToOne(Variable counter, Expr count, Reader reader) {
        Expr open = reader.open(p);
        Expr simplex = simplex(reader.code.read(counter), count, reader);
        return simplex != null
                ? !Trees.reads(List.of(simplex)).contains(counter)
                : !isComplement
                        && isRatio(open)
                        && reader.is(open.children().get(0), 1)
                        && reader.same(open.children().get(1), count);
    }

    /** The simplex of this size of which the weight is the element at this position. */
    private @Nullable Expr simplex(Expr position, Expr count, Reader reader) {
        if (isComplement || !(reader.open(p) instanceof Expr.Indexed element)) {
            return null;
        }
        List<Expr> parts = element.children();
        Expr vector = reader.code.at(element.base(), parts.subList(1, parts.size() - 1));
        Expr size = reader.size(vector);
        return size != null
                        && reader.isSimplex(vector)
                        && reader.same(size, count)
                        && reader.same(parts.get(parts.size() - 1), position)
                ? vector
                : null;
    }

    private static boolean isRatio(Expr expr) {
        return expr.calls("divide") && expr.type() == Type.REAL;
    }

    /** NaN unless the text settles it. */
    private static double number(Expr written, Reader reader) {
        Expr expr = reader.open(written);
        if (isRatio(expr) || expr.calls("subtract")) {
            double left = number(expr.children().get(0), reader);
            double right = number(expr.children().get(1), reader);
            return isRatio(expr) ? left / right : left - right;
        }
        return Support.number(expr).orElse(Double.NaN);
    }
}
