package org.kemiri.stan.internal.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.code.Indexing;
import org.kemiri.internal.model.code.Overloads;
import org.kemiri.internal.model.code.Promotions;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Index;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.model.tree.Variable.Origin;
import org.kemiri.stan.internal.syntax.ParsedExpr;

/** Types expressions. */
final class ExpressionChecker {
    final CallChecker calls;
    final OperatorChecker operators;

    private final CheckContext context;

    ExpressionChecker(CheckContext context) {
        this.context = context;
        this.calls = new CallChecker(context, this);
        this.operators = new OperatorChecker(context);
    }

    Expr check(ParsedExpr term) {
        context.nesting.enter(term.span());
        Expr expr = dispatch(term);
        context.nesting.leave();
        if (expr.type() == Type.VOID) {
            throw Diagnostic.error(term.span(), "this function returns void, so its call has no value");
        }
        return expr;
    }

    List<Expr> check(List<ParsedExpr> terms) {
        List<Expr> checked = new ArrayList<>();
        for (ParsedExpr term : terms) {
            checked.add(check(term));
        }
        return List.copyOf(checked);
    }

    Expr integer(ParsedExpr term, String what) {
        return Promotions.require(check(term), Type.INT, what);
    }

    Expr condition(ParsedExpr term) {
        return operators.truth(check(term), "a condition");
    }

    private Expr dispatch(ParsedExpr term) {
        if (term instanceof ParsedExpr.Literal literal) {
            return literal.value();
        } else if (term instanceof ParsedExpr.Imaginary literal) {
            return context.code(term.span()).call("to_complex", 0.0, literal.value());
        } else if (term instanceof ParsedExpr.Name name) {
            return read(name);
        } else if (term instanceof ParsedExpr.Apply apply) {
            return calls.check(apply);
        } else if (term instanceof ParsedExpr.Unary unary) {
            return operators.unary(unary.operator(), check(unary.operand()), term.span());
        } else if (term instanceof ParsedExpr.Binary binary) {
            return operators.binary(binary.operator(), check(binary.left()), check(binary.right()), term.span());
        } else if (term instanceof ParsedExpr.Ternary ternary) {
            return conditional(
                    condition(ternary.condition()), check(ternary.ifTrue()), check(ternary.ifFalse()), term.span());
        } else if (term instanceof ParsedExpr.Subscripted subscripted) {
            Expr base = check(subscripted.base());
            return Indexing.of(
                    base, subscripted.subscripts().stream().map(this::index).toList(), term.span());
        } else if (term instanceof ParsedExpr.Dot dot) {
            return slot(check(dot.tuple()), dot.number(), term.span());
        } else if (term instanceof ParsedExpr.ArrayOf array) {
            return array(check(array.elements()), term.span());
        } else if (term instanceof ParsedExpr.RowOf row) {
            return row(check(row.elements()), term.span());
        }
        List<Expr> slots = check(((ParsedExpr.TupleOf) term).elements());
        return new Expr.Aggregate(slots, new Type.Tuple(Overloads.types(slots)), term.span());
    }

    private Expr read(ParsedExpr.Name name) {
        Variable variable = context.variable(name.name());
        if (variable == null) {
            throw context.unknownVariable(name.name(), name.span());
        }
        if (context.inOutputSize && variable.origin() != Origin.DATA && variable.origin() != Origin.TRANSFORMED_DATA) {
            throw Diagnostic.error(
                    name.span(),
                    "the size of a block's variable can depend only on data and transformed data, which '"
                            + variable
                            + "' is not");
        }
        return new Expr.Read(variable, name.span());
    }

    static Expr conditional(Expr condition, Expr ifTrue, Expr ifFalse, Span span) {
        Type type = Promotions.common(ifTrue.type(), ifFalse.type());
        if (type == null) {
            throw Diagnostic.error(
                    span,
                    "the two values of '?' must have one type, but are " + ifTrue.type() + " and " + ifFalse.type());
        }
        return new Expr.Conditional(
                condition, Promotions.promote(ifTrue, type), Promotions.promote(ifFalse, type), span);
    }

    private Index index(ParsedExpr.Subscript subscript) {
        return subscript.isRange()
                ? new Index.Range(end(subscript.first()), end(subscript.last()))
                : Indexing.index(check(Objects.requireNonNull(subscript.first())));
    }

    private @Nullable Expr end(@Nullable ParsedExpr term) {
        return term == null ? null : integer(term, "the end of a range");
    }

    private static Expr slot(Expr tuple, int number, Span span) {
        if (!(tuple.type() instanceof Type.Tuple type)) {
            throw Diagnostic.error(span, "only a tuple has slots, but this is " + tuple.type());
        }
        if (number < 1 || number > type.slots().size()) {
            throw Diagnostic.error(
                    span, type + " has slots 1 to " + type.slots().size() + ", so none numbered " + number);
        }
        return new Expr.Slot(tuple, number - 1, span);
    }

    private static Expr array(List<Expr> elements, Span span) {
        if (elements.isEmpty()) {
            throw Diagnostic.error(span, "{} has no type\nWrite rep_array(0.0, 0) for an empty array.");
        }
        Type type = elements.get(0).type();
        for (Expr element : elements) {
            Type common = Promotions.common(type, element.type());
            if (common == null) {
                throw Diagnostic.error(
                        element.span(),
                        "an array's elements must have one type, but this is " + element.type() + " after " + type);
            }
            type = common;
        }
        return aggregate(elements, type, type.array(), span);
    }

    private static Expr row(List<Expr> elements, Span span) {
        boolean isMatrix = !elements.isEmpty() && elements.get(0).type().realPart() == Type.ROW_VECTOR;
        Type element = isMatrix ? Type.ROW_VECTOR : Type.REAL;
        Type whole = isMatrix ? Type.MATRIX : Type.ROW_VECTOR;
        return elements.stream().anyMatch(e -> e.type().isComplex())
                ? aggregate(elements, element.asComplex(), whole.asComplex(), span)
                : aggregate(elements, element, whole, span);
    }

    private static Expr aggregate(List<Expr> elements, Type element, Type whole, Span span) {
        String what = "each element of this " + whole;
        List<Expr> promoted =
                elements.stream().map(e -> Promotions.require(e, element, what)).toList();
        return new Expr.Aggregate(promoted, whole, span);
    }
}
