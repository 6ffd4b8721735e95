package org.kemiri.stan.internal.check;

import java.util.List;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.code.Promotions;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Operator;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Type;

/** Turns operators into calls of the built-ins that they stand for. */
final class OperatorChecker {
    private final CheckContext context;

    OperatorChecker(CheckContext context) {
        this.context = context;
    }

    /** A value as an int that is true or false. Old programs used reals for that too. */
    Expr truth(Expr value, String what) {
        if (value.type() != Type.REAL) {
            return Promotions.require(value, Type.INT, what);
        }
        String text = Diagnostic.quote(value.span());
        context.oldSyntax.note("condition", value.span(), text, text + " != 0");
        Code code = context.code(value.span());
        return code.apply(value, Operator.NOT_EQUAL, code.real(0));
    }

    Expr unary(Operator operator, Expr operand, Span span) {
        Expr argument = operator == Operator.NOT ? truth(operand, "the operand of '!'") : operand;
        Expr call = context.overloads.findBuiltIn(operator.function(), List.of(argument), span);
        if (call == null) {
            String name = operator == Operator.TRANSPOSE ? "transposition" : "'" + operator.symbol() + "'";
            throw Diagnostic.error(span, name + " cannot be applied to " + operand.type());
        }
        return call;
    }

    Expr binary(Operator operator, Expr left, Expr right, Span span) {
        if (operator == Operator.AND || operator == Operator.OR) {
            String what = "each side of '" + operator.symbol() + "'";
            return new Expr.Logical(operator == Operator.AND, truth(left, what), truth(right, what), span);
        }
        Type a = left.type();
        Type b = right.type();
        String function = operator == Operator.DIVIDE && b.realPart() == Type.MATRIX && a.rank() > 0
                ? "mdivide_right"
                : operator.function();
        boolean isAllowed = operator != Operator.INTEGER_DIVIDE || (a == Type.INT && b == Type.INT);
        Expr call = isAllowed ? context.overloads.findBuiltIn(function, List.of(left, right), span) : null;
        if (call == null) {
            throw Diagnostic.error(
                    span,
                    "'" + operator.symbol() + "' cannot be applied to " + a + " and " + b + advice(operator, a, b));
        }
        if (operator == Operator.DIVIDE && call.type() == Type.INT) {
            context.warnings.add(new Diagnostic(
                    span,
                    "integer division drops the remainder"
                            + "\nMake one side real, as in 1.0 * a / b, or write %/% if that is meant."));
        }
        return call;
    }

    private static String advice(Operator operator, Type a, Type b) {
        boolean arithmetic = operator.precedence() >= Operator.ADD.precedence();
        if (!arithmetic) {
            return a == Type.COMPLEX || b == Type.COMPLEX
                    ? "\nComplex numbers have no order; compare abs(z) or get_real(z)."
                    : "\nOnly ints and reals can be compared; use a loop for a container.";
        }
        if (operator == Operator.MODULUS || operator == Operator.INTEGER_DIVIDE) {
            return operator == Operator.MODULUS
                    ? "\nIt takes two ints; reals have fmod(a, b)."
                    : "\nIt takes two ints.";
        }

        if (a.arrayRank() > 0 || b.arrayRank() > 0) {
            return "\nArrays have no arithmetic; declare a vector, or convert with to_vector(x).";
        }
        if (operator == Operator.MULTIPLY && a.isVector() && a.equals(b)) {
            return "\nThe elementwise product is .*, and the inner product dot_product(a, b).";
        }
        if (operator == Operator.DIVIDE && b.isVector()) {
            return "\nElementwise division is ./.";
        }
        return a.isVector() && b.isVector() ? "\nTranspose one side with '." : "";
    }
}
