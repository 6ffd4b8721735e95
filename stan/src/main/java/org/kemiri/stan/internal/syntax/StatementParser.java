package org.kemiri.stan.internal.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Operator;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;

/** Parses statements. */
final class StatementParser {
    private static final Set<String> COMPOUND = Set.of("+=", "-=", "*=", "/=", ".*=", "./=");

    private final Tokens tokens;
    private final TermParser terms;
    private final TypeParser types;

    StatementParser(Tokens tokens, TermParser terms, TypeParser types) {
        this.tokens = tokens;
        this.terms = terms;
        this.types = types;
    }

    /** The statements in braces; {@code where} says where the opening one belongs. */
    Statement.Block block(String where) {
        Token open = tokens.expect("{", where);
        List<Statement> statements = new ArrayList<>();
        while (!tokens.at("}") && !tokens.atEnd() && Parser.sectionAt(tokens) == null) {
            statements.add(statement());
        }
        tokens.close(open);
        return new Statement.Block(statements, tokens.since(open.span()));
    }

    /** A function's body, whose braces old programs may leave out around a single statement. */
    Statement.Block body() {
        Statement body = statement();
        if (body instanceof Statement.Block block) {
            return block;
        }
        String text = Diagnostic.quote(body.span());
        tokens.oldSyntax.note("body", body.span(), text, "{ " + text + " }");
        return new Statement.Block(List.of(body), body.span());
    }

    private Statement statement() {
        Token first = tokens.peek();
        tokens.nesting.enter(first.span());
        Statement statement = switch (first.text()) {
            case "{" -> atArrayVariate() ? simple() : block("");
            case ";" -> new Statement.Block(List.of(), tokens.next().span());
            case "if" -> conditional();
            case "while" -> whileLoop();
            case "for" -> forLoop();
            case "break", "continue" -> jump();
            case "return" -> returning();
            case "print", "reject", "fatal_error" -> message();
            case "else" -> throw Diagnostic.error(first.span(), "this 'else' follows no 'if'");
            default -> types.atDeclaration() ? types.declarations() : simple();
        };
        tokens.nesting.leave();
        return statement;
    }

    /** Tells <code>{a, b} ~ normal(0, 1);</code> from a block, which has a semicolon or is empty. */
    private boolean atArrayVariate() {
        int ahead = 0;
        int depth = 0;
        do {
            Token token = tokens.peek(ahead++);
            if (token.is(";") || token.kind() == Token.Kind.END || depth > Nesting.LIMIT) {
                return false;
            }
            depth += token.is("{") ? 1 : token.is("}") ? -1 : 0;
        } while (depth > 0);
        return ahead > 2 && tokens.peek(tokens.skipBrackets(ahead)).is("~");
    }

    private Statement conditional() {
        Span start = tokens.peek().span();
        ParsedExpr condition = condition();
        Statement ifTrue = statement();
        Statement ifFalse = tokens.accept("else") ? statement() : null;
        return new Statement.If(condition, ifTrue, ifFalse, tokens.since(start));
    }

    private Statement whileLoop() {
        Span start = tokens.peek().span();
        return new Statement.While(condition(), statement(), tokens.since(start));
    }

    private ParsedExpr condition() {
        Token open = openAfterKeyword();
        ParsedExpr condition = terms.expression();
        if (tokens.at("=")) {
            throw tokens.expected("')'", "\nEquality is tested with ==.");
        }
        tokens.close(open);
        return condition;
    }

    private Token openAfterKeyword() {
        Token keyword = tokens.next();
        return tokens.expect("(", "after '" + keyword.text() + "'");
    }

    private Statement forLoop() {
        Span start = tokens.peek().span();
        Token open = openAfterKeyword();
        if (types.atDeclaration() || !tokens.peek(1).is("in")) {
            throw Diagnostic.error(tokens.peek().span(), "a loop is written for (n in 1:N), or for (x in container)");
        }
        Token variable = tokens.newName("loop variable");
        tokens.next();
        ParsedExpr first = terms.expression();
        ParsedExpr last = tokens.accept(":") ? terms.expression() : null;
        tokens.close(open);
        return new Statement.For(variable, first, last, statement(), tokens.since(start));
    }

    private Statement jump() {
        Token keyword = tokens.next();
        tokens.semicolon();
        return new Statement.Jump(keyword.is("break"), keyword.span());
    }

    private Statement returning() {
        Span start = tokens.next().span();
        ParsedExpr value = tokens.at(";") ? null : terms.expression();
        return new Statement.Return(value, finish(start));
    }

    private Statement message() {
        Token keyword = tokens.peek();
        Token open = openAfterKeyword();
        List<ParsedExpr> parts = tokens.separated(this::printable);
        tokens.close(open);
        var kind = Stmt.Message.Kind.valueOf(keyword.text().toUpperCase(Locale.ROOT));
        return new Statement.Message(kind, parts, finish(keyword.span()));
    }

    private ParsedExpr printable() {
        if (tokens.peek().kind() != Token.Kind.STRING) {
            return terms.expression();
        }
        Token string = tokens.next();
        String value = string.text().substring(1, string.text().length() - 1);
        return new ParsedExpr.Literal(new Expr.StringLiteral(value, string.span()));
    }

    /** The statements that start with an expression, and those that look as if they did. */
    private Statement simple() {
        Token first = tokens.peek();
        Span start = first.span();
        if (first.is("profile") && tokens.peek(1).is("(")) {
            return profile();
        }
        int afterBrackets = tokens.skipBrackets(1);
        if (first.isWord() && tokens.peek(afterBrackets).isWord() && onOneLine(first, tokens.peek(afterBrackets))) {
            throw tokens.expected("a type or a statement", TypeParser.adviceOnType(first.text()));
        }
        if (first.isWord() && atArrow(afterBrackets)) {
            return arrowAssignment();
        }
        ParsedExpr left = terms.expression();
        Token sign = tokens.peek();
        if (sign.is("=") || COMPOUND.contains(sign.text())) {
            Operator operator = TermParser.binaryOperator(tokens.next().text().replace("=", ""));
            return new Statement.Assignment(left, operator, terms.expression(), finish(start));
        }
        if (tokens.accept("~")) {
            return tilde(left, start);
        }
        if (left instanceof ParsedExpr.Apply call) {
            return invoke(call);
        }
        throw tokens.expected("'=', '~' or another assignment after " + Diagnostic.quote(left.span()));
    }

    private static boolean onOneLine(Token a, Token b) {
        return a.span().line() == b.span().line();
    }

    private Statement profile() {
        Token open = openAfterKeyword();
        if (tokens.peek().kind() != Token.Kind.STRING) {
            throw tokens.expected("the profile's name in double quotes");
        }
        String quoted = tokens.next().text();
        tokens.close(open);
        Statement.Block body = block("after the profile's name");
        return new Statement.Profile(quoted.substring(1, quoted.length() - 1), body, body.span());
    }

    /** Anywhere but after a statement's first variable, {@code <-} is "less than minus". */
    private boolean atArrow(int ahead) {
        Token less = tokens.peek(ahead);
        Token minus = tokens.peek(ahead + 1);
        return less.is("<")
                && minus.is("-")
                && less.span().end() == minus.span().start();
    }

    private Statement arrowAssignment() {
        ParsedExpr place = terms.postfixed();
        tokens.oldSyntax.note("arrow", tokens.next().span(), "<-", "=");
        tokens.next();
        return new Statement.Assignment(place, null, terms.expression(), finish(place.span()));
    }

    private Statement invoke(ParsedExpr.Apply call) {
        Span span = finish(call.span());
        if (call.function().is("increment_log_prob") && call.arguments().size() == 1) {
            tokens.oldSyntax.note("increment", span, "increment_log_prob(x)", "target += x");
            ParsedExpr target = new ParsedExpr.Name("target", call.function().span());
            return new Statement.Assignment(
                    target, Operator.ADD, call.arguments().get(0), span);
        }
        return new Statement.Invoke(call, span);
    }

    private Statement tilde(ParsedExpr variate, Span start) {
        if (!tokens.peek().isWord()) {
            throw tokens.expected("the name of a distribution after '~'");
        }
        Token family = tokens.next();
        List<ParsedExpr> arguments = terms.listUntilClosed(tokens.expect("(", "after the distribution's name"));
        ParsedExpr lower = null;
        ParsedExpr upper = null;
        if (tokens.accept("T")) {
            Token open = tokens.expect("[", "after 'T'");
            lower = terms.optional();
            tokens.expect(",", "between the bounds of T[lower, upper]");
            upper = terms.optional();
            tokens.close(open);
        }
        return new Statement.Tilde(variate, family, arguments, lower, upper, finish(start));
    }

    private Span finish(Span start) {
        tokens.semicolon();
        return tokens.since(start);
    }
}
