package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
    public Quantity symbol(String role, boolean integer) {
        return Term.symbol(role, integer ? Type.INT : Type.REAL, List.of());
    }

    @Override
    public Quantity symbolLike(Quantity state) {
        return Term.symbol("state", Type.REAL, ((Term) state).axes());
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
            case "current" -> x.current(0);
            case "currentRow" -> x.current(1);
            case "ceilingInt", "floorInt" -> Formulas.rounded(x, operation.equals("ceilingInt"));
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
            case "lessThan" -> Formulas.zip(operation, x, y, Node::lt);
            case "atMost" -> Formulas.zip(operation, x, y, Node::le);
            case "greaterThan" -> Formulas.zip(operation, x, y, Node::gt);
            case "atLeast" -> Formulas.zip(operation, x, y, Node::ge);
            case "equalTo" -> Formulas.zip(operation, x, y, Node::eq);
            case "pick" -> Formulas.pick(x, y);
            case "product" -> MatrixFormulas.product(x, y);
            case "scaleRows" -> MatrixFormulas.scaleRows(x, y);
            case "plusDiagonal" -> MatrixFormulas.plusDiagonal(x, y);
            default -> throw new IllegalArgumentException(operation);
        };
    }

    @Override
    public Quantity where(Quantity condition, Quantity ifTrue, Quantity ifFalse) {
        return Formulas.where(terms(List.of(condition, ifTrue, ifFalse)));
    }

    @Override
    public Quantity call(String function, List<Quantity> operands) {
        return Formulas.call(function, terms(operands));
    }

    @Override
    public List<Quantity> scan(Grouping steps, List<Quantity> initial, List<Quantity> states, List<Quantity> next) {
        Panel panel = panel(steps);
        Axis axis = panel == null ? (Axis) steps.size() : panel.index().axes().get(0);
        return List.copyOf(StateScan.of(axis, panel, terms(initial), terms(states), terms(next)));
    }

    @Override
    public Quantity ode(
            boolean isStiff,
            @Nullable Grouping groups,
            Quantity times,
            Quantity initial,
            List<Quantity> symbols,
            Quantity rate) {
        return Odes.of(
                isStiff, groups == null ? null : panel(groups), (Term) times, (Term) initial, terms(symbols), (Term)
                        rate);
    }

    private static @Nullable Panel panel(Grouping grouping) {
        return grouping.index() == null ? null : new Panel((Term) grouping.index(), (Axis) grouping.size());
    }

    @Override
    public Quantity basis(String kind, Size functions, List<Quantity> arguments) {
        List<Term> x = terms(arguments);
        Axis axis = (Axis) functions;
        return switch (kind) {
            case "spline" -> Bases.spline(x.get(0), axis);
            case "seasonal" -> Bases.seasonal(x.get(0), x.get(1), axis);
            case "waves" -> Bases.waves(x.get(0), axis);
            default -> Bases.spectrum(x.get(0), axis, covariance(kind, x.subList(1, 3)));
        };
    }

    private static CovarianceTerm covariance(String shape, List<Term> scales) {
        return new CovarianceTerm(CovarianceTerm.Shape.valueOf(shape), scales.get(0), scales.get(1));
    }

    @Override
    public Rule process(String shape, List<Quantity> arguments) {
        List<Term> x = terms(arguments);
        return new Specification(
                GaussianProcess.law(x.get(2), x.get(3), covariance(shape, x), x.size() > 4 ? x.get(4) : null));
    }

    @Override
    public Rule custom(OwnLaw law) {
        return new Specification(CustomLaws.of(law));
    }

    @Override
    public Rule per(Rule series, Grouping groups) {
        return ((Specification) series).per(Objects.requireNonNull(panel(groups)));
    }

    @Override
    public Quantity draw(Rule from, Quantity chance) {
        return CustomLaws.draw(((Specification) from).partOf("random"), (Term) chance);
    }

    private static List<Term> terms(List<Quantity> quantities) {
        return cast(quantities, Term.class);
    }

    @Override
    public Quantity gather(Quantity source, Quantity index, Size range) {
        return Formulas.gather((Term) source, (Term) index, (Axis) range);
    }

    @Override
    public Quantity gatherColumns(Quantity matrix, Quantity index, Size range) {
        return MatrixFormulas.gatherColumns((Term) matrix, (Term) index, (Axis) range);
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
            case "recurrence" -> LawTerms.recurrence(parts.get(0), x);
            case "hurdle" -> LawTerms.hurdle(x.get(0), parts.get(0));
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
