package org.kemiri.internal.model.tree;

/**
 * Stan's operators and the built-ins that they stand for. Division by a matrix becomes {@code
 * mdivide_right}; {@code divide(int, int)} truncates; {@code &&} and {@code ||} short-circuit, so
 * they are no calls.
 */
public enum Operator {
    OR("||", "logical_or", 1),
    AND("&&", "logical_and", 2),
    EQUAL("==", "logical_eq", 3),
    NOT_EQUAL("!=", "logical_neq", 3),
    LESS("<", "logical_lt", 4),
    LESS_OR_EQUAL("<=", "logical_lte", 4),
    GREATER(">", "logical_gt", 4),
    GREATER_OR_EQUAL(">=", "logical_gte", 4),
    ADD("+", "add", 5),
    SUBTRACT("-", "subtract", 5),
    MULTIPLY("*", "multiply", 6),
    DIVIDE("/", "divide", 6),
    MODULUS("%", "modulus", 6),
    ELEMENT_MULTIPLY(".*", "elt_multiply", 6),
    ELEMENT_DIVIDE("./", "elt_divide", 6),
    LEFT_DIVIDE("\\", "mdivide_left", 7),
    INTEGER_DIVIDE("%/%", "divide", 7),
    NOT("!", "logical_negation", 8),
    NEGATE("-", "minus", 8),
    PLUS("+", "plus", 8),
    POWER("^", "pow", 9),
    ELEMENT_POWER(".^", "pow", 9),
    TRANSPOSE("'", "transpose", 10);

    private final String symbol;
    private final String function;
    private final int precedence;

    Operator(String symbol, String function, int precedence) {
        this.symbol = symbol;
        this.function = function;
        this.precedence = precedence;
    }

    public String symbol() {
        return symbol;
    }

    public String function() {
        return function;
    }

    /** Higher binds tighter. */
    public int precedence() {
        return precedence;
    }

    public boolean isBinary() {
        return precedence != NOT.precedence && this != TRANSPOSE;
    }
}
