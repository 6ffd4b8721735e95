package org.kemiri.stan.internal.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Operator;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.stan.internal.syntax.Token.Kind;

/** Parses expressions by precedence climbing. */
final class TermParser {
    private static final Map<String, Operator> BINARY = new HashMap<>();
    private static final Map<String, Operator> PREFIX =
            Map.of("!", Operator.NOT, "-", Operator.NEGATE, "+", Operator.PLUS);

    static {
        for (Operator operator : Operator.values()) {
            if (operator.isBinary()) {
                BINARY.put(operator.symbol(), operator);
            }
        }
    }

    private final Tokens tokens;

    TermParser(Tokens tokens) {
        this.tokens = tokens;
    }

    static @Nullable Operator binaryOperator(String symbol) {
        return BINARY.get(symbol);
    }

    ParsedExpr expression() {
        Span start = tokens.peek().span();
        tokens.nesting.enter(start);
        ParsedExpr term = binary(Operator.OR.precedence());
        if (tokens.accept("?")) {
            ParsedExpr ifTrue = expression();
            tokens.expect(":", "between the two values of '?'");
            term = new ParsedExpr.Ternary(term, ifTrue, expression(), tokens.since(start));
        }
        tokens.nesting.leave();
        return term;
    }

    /** An expression between angle brackets, where {@code >} closes rather than compares. */
    ParsedExpr bound() {
        return binary(Operator.ADD.precedence());
    }

    /** The expressions, perhaps none, up to and including the partner of {@code open}. */
    List<ParsedExpr> listUntilClosed(Token open) {
        boolean empty = tokens.at(")") || tokens.at("]") || tokens.at("}");
        List<ParsedExpr> terms = empty ? List.of() : tokens.separated(this::expression);
        tokens.close(open);
        return terms;
    }

    private ParsedExpr binary(int weakest) {
        Span start = tokens.peek().span();
        ParsedExpr left = prefixed();
        for (Operator next = nextOperator(); next != null && next.precedence() >= weakest; next = nextOperator()) {
            int level = next.precedence();
            var chain = new OperatorChain(left, start);
            do {
                tokens.next();
                chain.add(next, binary(level + 1), tokens.previous().span());
                next = nextOperator();
            } while (next != null && next.precedence() == level);
            left = chain.toTerm();
        }
        return left;
    }

    private @Nullable Operator nextOperator() {
        return BINARY.get(tokens.peek().text());
    }

    /** Prefix operators and powers, which both group to the right: {@code -a^-b} is -(a^(-b)). */
    private ParsedExpr prefixed() {
        Span start = tokens.peek().span();
        Operator prefix = PREFIX.get(tokens.peek().text());
        if (prefix != null) {
            return new ParsedExpr.Unary(prefix, operandAfter(tokens.next()), tokens.since(start));
        }
        ParsedExpr base = postfixed();
        Operator power = nextOperator();
        if (power == Operator.POWER || power == Operator.ELEMENT_POWER) {
            return new ParsedExpr.Binary(power, base, operandAfter(tokens.next()), tokens.since(start));
        }
        return base;
    }

    private ParsedExpr operandAfter(Token operator) {
        tokens.nesting.enter(operator.span());
        ParsedExpr operand = prefixed();
        tokens.nesting.leave();
        return operand;
    }

    ParsedExpr postfixed() {
        Span start = tokens.peek().span();
        ParsedExpr term = primary();
        while (true) {
            Token token = tokens.peek();
            if (tokens.accept("'")) {
                term = new ParsedExpr.Unary(Operator.TRANSPOSE, term, tokens.since(start));
            } else if (tokens.accept("[")) {
                List<ParsedExpr.Subscript> subscripts = tokens.separated(this::subscript);
                tokens.close(token);
                term = new ParsedExpr.Subscripted(term, subscripts, tokens.since(start));
            } else if (token.kind() == Kind.REAL && token.text().matches("\\.[0-9]{1,9}")) {
                int number = Integer.parseInt(tokens.next().text().substring(1));
                term = new ParsedExpr.Dot(term, number, tokens.since(start));
            } else {
                return term;
            }
        }
    }

    private ParsedExpr.Subscript subscript() {
        ParsedExpr first = tokens.at(":") ? null : optional();
        if (tokens.accept(":")) {
            return new ParsedExpr.Subscript(first, optional(), true);
        }
        return new ParsedExpr.Subscript(first, null, first == null);
    }

    /** An expression within square brackets, or null if it is left out. */
    @Nullable
    ParsedExpr optional() {
        return tokens.at(",") || tokens.at("]") ? null : expression();
    }

    private ParsedExpr primary() {
        Token token = tokens.peek();
        if (token.kind() == Kind.INTEGER || token.kind() == Kind.REAL) {
            return new ParsedExpr.Literal(number(tokens.next()));
        }
        if (token.kind() == Kind.IMAGINARY) {
            return new ParsedExpr.Imaginary(value(tokens.next()), token.span());
        }
        if (token.isWord() && (token.is("target") || !Keywords.isReserved(token.text()))) {
            tokens.next();
            return tokens.at("(") ? call(token) : new ParsedExpr.Name(token.text(), token.span());
        }
        if (tokens.accept("(")) {
            return parenthesised(token);
        }
        if (tokens.accept("[")) {
            return new ParsedExpr.RowOf(listUntilClosed(token), tokens.since(token.span()));
        }
        if (tokens.accept("{")) {
            return new ParsedExpr.ArrayOf(listUntilClosed(token), tokens.since(token.span()));
        }
        throw tokens.expected("an expression", adviceOn(token));
    }

    private String adviceOn(Token token) {
        if (token.kind() == Kind.STRING) {
            return "\nStrings can appear only in print, reject and fatal_error.";
        }
        if (token.is("true") || token.is("false")) {
            return "\nStan writes true as 1 and false as 0.";
        }
        if (token.is("*") && tokens.previous().is("*")) {
            return "\nA power is written with ^.";
        }
        return token.is("*") && tokens.previous().is("%") ? "\nThe matrix product is written *." : "";
    }

    private ParsedExpr parenthesised(Token open) {
        List<ParsedExpr> elements = new ArrayList<>(List.of(expression()));
        boolean isTuple = tokens.at(",");
        while (tokens.accept(",") && !(elements.size() == 1 && tokens.at(")"))) {
            elements.add(expression());
        }
        tokens.close(open);
        return isTuple ? new ParsedExpr.TupleOf(elements, tokens.since(open.span())) : elements.get(0);
    }

    private ParsedExpr call(Token function) {
        Token open = tokens.next();
        List<ParsedExpr> arguments = new ArrayList<>();
        boolean hasBar = false;
        if (!tokens.at(")")) {
            arguments.add(expression());
            hasBar = tokens.accept("|");
            if (hasBar ? !tokens.at(")") : tokens.accept(",")) {
                arguments.addAll(tokens.separated(this::expression));
            }
        }
        if (tokens.at("=")) {
            throw tokens.expected("',' or ')'", "\nArguments are given by position, never by name.");
        }
        tokens.close(open);
        return new ParsedExpr.Apply(function, arguments, hasBar, tokens.since(function.span()));
    }

    private static double value(Token number) {
        return Double.parseDouble(number.text().replace("_", "").replace("i", ""));
    }

    private static Expr number(Token token) {
        double value = value(token);
        if (token.kind() == Kind.REAL) {
            return new Expr.RealLiteral(value, token.span());
        }
        if (value > Integer.MAX_VALUE) {
            throw Diagnostic.error(
                    token.span(), "an int cannot be larger than 2147483647\nEnd the number with .0 to make it real.");
        }
        return new Expr.IntLiteral((int) value, token.span());
    }
}
