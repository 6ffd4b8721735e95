package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.spi.Language;
import org.kemiri.internal.tensor.Reductions;

/** What each method of a handle or a distribution means. */
final class JavaLanguage implements Language {
    @Override
    public Size size(String name, @Nullable Integer fixed) {
        return fixed == null ? Axis.of(name) : Axis.fixed(name, fixed);
    }

    @Override
    public Quantity constant(double value, boolean integer) {
        return Term.constant(integer ? Type.INT : Type.REAL, value);
    }

    @Override
    public Quantity variable(String name) {
        return Term.variable(name, Type.REAL, List.of());
    }

    @Override
    public Quantity symbol(String role) {
        return Term.symbol(role);
    }

    @Override
    public int rank(Quantity x) {
        return ((Term) x).rank();
    }

    @Override
    public boolean isInteger(Quantity x) {
        return ((Term) x).type() == Type.INT;
    }

    @Override
    public Quantity apply(String operation, Quantity operand) {
        Term x = (Term) operand;
        return switch (operation) {
            case "negate" -> Formulas.map(operation, x, Node::negate);
            case "oneMinus" -> Formulas.map(operation, x, Node::oneMinus);
            case "reciprocal" -> Formulas.map(operation, x, Node::reciprocal);
            case "square" -> Formulas.map(operation, x, Node::square);
            case "sqrt" -> Formulas.map(operation, x, Node::sqrt);
            case "abs" -> Formulas.map(operation, x, Node::abs);
            case "exp" -> Formulas.map(operation, x, Node::exp);
            case "expm1" -> Formulas.map(operation, x, Node::expm1);
            case "log" -> Formulas.map(operation, x, Node::log);
            case "log1p" -> Formulas.map(operation, x, Node::log1p);
            case "logit" -> Formulas.map(operation, x, Stable::logit);
            case "invLogit" -> Formulas.map(operation, x, Stable::invLogit);
            case "softplus" -> Formulas.map(operation, x, Stable::log1pExp);
            case "phi" -> Formulas.map(operation, x, v -> Special.PHI.of(v));
            case "logGamma" -> Formulas.map(operation, x, v -> Special.LGAMMA.of(v));
            case "sin" -> Formulas.map(operation, x, v -> Special.SIN.of(v));
            case "cos" -> Formulas.map(operation, x, v -> Special.COS.of(v));
            case "tanh" -> Formulas.map(operation, x, v -> Special.TANH.of(v));
            case "sum" -> Formulas.summary(operation, x, Reductions::sum);
            case "mean" -> Formulas.summary(operation, x, (builder, v) -> Reductions.mean(builder, "mean", v));
            case "sd" ->
                Formulas.summary(operation, x, (builder, v) -> Reductions.root(Reductions.variance(builder, "sd", v)));
            case "least" -> Formulas.summary(operation, x, Reductions::min);
            case "greatest" -> Formulas.summary(operation, x, Reductions::max);
            case "logSumExp" -> Formulas.summary(operation, x, Reductions::logSumExp);
            case "differences" -> MatrixFormulas.differences(x);
            case "transpose" -> MatrixFormulas.transpose(x);
            case "cholesky" -> MatrixFormulas.cholesky(x);
            case "rowSums" -> MatrixFormulas.rowSums(x);
            case "real" -> Formulas.map(operation, x, v -> v);
            case "softmax" -> Formulas.whole(operation, x, x.axes(), Reductions::softmax);
            default -> throw new IllegalArgumentException(operation);
        };
    }

    @Override
    public Quantity apply(String operation, Quantity left, Quantity right) {
        Term x = (Term) left;
        Term y = (Term) right;
        return switch (operation) {
            case "plus" -> Formulas.zip(operation, x, y, Node::plus);
            case "minus" -> Formulas.zip(operation, x, y, Node::minus);
            case "times" -> Formulas.zip(operation, x, y, Node::times);
            case "div" -> Formulas.zip(operation, x, y, Node::div);
            case "pow" -> Formulas.zip(operation, x, y, Node::pow);
            case "min" -> Formulas.zip(operation, x, y, Node::min);
            case "max" -> Formulas.zip(operation, x, y, Node::max);
            case "product" -> MatrixFormulas.product(x, y);
            case "scaleRows" -> MatrixFormulas.scaleRows(x, y);
            case "plusDiagonal" -> MatrixFormulas.plusDiagonal(x, y);
            default -> throw new IllegalArgumentException(operation);
        };
    }

    @Override
    public Quantity gather(Quantity source, Quantity index, Size range) {
        return Formulas.gather((Term) source, (Term) index, (Axis) range);
    }

    @Override
    public Quantity slice(Quantity source, int axis, int position) {
        return Formulas.slice((Term) source, axis, position);
    }

    @Override
    public Quantity list(Size size, List<Quantity> elements) {
        return Formulas.list((Axis) size, cast(elements, Term.class));
    }

    @Override
    public Rule family(String name, boolean isDiscrete, Quantity... arguments) {
        return new Specification(LawTerms.family(name, isDiscrete, cast(List.of(arguments), Term.class)));
    }

    @Override
    public Rule law(String name, List<Rule> rules, Quantity... arguments) {
        List<LawTerm> parts = new ArrayList<>();
        for (Rule rule : rules) {
            parts.add(((Specification) rule).partOf(name));
        }
        return new Specification(law(name, parts, cast(List.of(arguments), Term.class)));
    }

    private static LawTerm law(String name, List<LawTerm> parts, List<Term> x) {
        return switch (name) {
            case "categorical" -> LawTerms.categorical(x.get(0));
            case "categoricalLogit" -> LawTerms.categoricalLogit(x.get(0));
            case "orderedLogistic" -> LawTerms.orderedLogistic(x.get(0), x.get(1));
            case "ordered" -> LawTerms.sorted(parts.get(0));
            case "above", "below" -> LawTerms.truncated(parts.get(0), x.get(0), name.equals("above"));
            case "censoredAbove", "censoredBelow" ->
                LawTerms.censored(parts.get(0), x.get(0), name.equals("censoredBelow"));
            case "censoredWhere" -> LawTerms.censoredWhere(parts.get(0), x.get(0));
            case "zeroInflated" -> LawTerms.zeroInflated(x.get(0), parts.get(0));
            case "mixture" ->
                parts.size() == 1
                        ? LawTerms.mixture(x.get(0), parts.get(0))
                        : LawTerms.mixture(x.get(0), parts.get(0), parts.get(1));
            case "markov" -> LawTerms.markov(parts.get(0), x.get(0), parts.get(1));
            case "recurrence" -> LawTerms.recurrence(x.get(0), x.get(1), parts.get(0), x.get(2), x.get(3));
            default -> throw new IllegalArgumentException(name);
        };
    }

    @Override
    public RuntimeException mistake(String message) {
        return Mistake.of(message);
    }

    /** What the API hands back was made here. */
    static <T> List<T> cast(List<? super T> handed, Class<T> type) {
        List<T> own = new ArrayList<>();
        for (Object one : handed) {
            own.add(type.cast(one));
        }
        return own;
    }
}
