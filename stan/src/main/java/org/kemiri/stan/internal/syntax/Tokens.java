package org.kemiri.stan.internal.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.kemiri.ModelException;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Span;

/** The parser's position in a list of tokens, and the errors that it reports there. */
final class Tokens {
    final Nesting nesting = new Nesting();
    final OldSyntax oldSyntax;

    private final List<Token> tokens;
    private int at;

    Tokens(List<Token> tokens, OldSyntax oldSyntax) {
        this.tokens = tokens;
        this.oldSyntax = oldSyntax;
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        return tokens.get(Math.min(at + ahead, tokens.size() - 1));
    }

    Token previous() {
        return tokens.get(Math.max(0, at - 1));
    }

    Token next() {
        Token token = peek();
        at = Math.min(at + 1, tokens.size() - 1);
        return token;
    }

    boolean at(String text) {
        return peek().is(text);
    }

    boolean atEnd() {
        return peek().kind() == Token.Kind.END;
    }

    boolean accept(String text) {
        boolean found = at(text);
        if (found) {
            at++;
        }
        return found;
    }

    /** From {@code start} to the last token taken. */
    Span since(Span start) {
        return start.to(previous().span());
    }

    /** Takes a token; {@code where} completes "expected 'x' ...". */
    Token expect(String text, String where) {
        if (!at(text)) {
            throw expected("'" + text + "' " + where);
        }
        return next();
    }

    /** Takes the partner of an opening bracket. */
    void close(Token open) {
        String partner = open.is("(") ? ")" : open.is("[") ? "]" : open.is("<") ? ">" : "}";
        if (!accept(partner)) {
            Span span = open.span();
            String place = "line " + span.line() + ", column " + span.column();
            throw expected("'" + partner + "' to close the '" + open.text() + "' at " + place);
        }
    }

    /** A missing semicolon is shown where it belongs, not at the next line's first token. */
    void semicolon() {
        if (accept(";")) {
            return;
        }
        Span last = previous().span();
        if (peek().span().line() == last.line() && !atEnd()) {
            throw expected("';'");
        }
        throw Diagnostic.error(
                new Span(last.file(), last.end(), last.end()), "expected ';' at the end of the statement");
    }

    /** Takes the name that a declaration introduces. */
    Token newName(String what) {
        Token name = peek();
        if (!name.isWord()) {
            throw expected("the name of the " + what);
        }
        if (Keywords.isReserved(name.text())) {
            throw Diagnostic.error(name.span(), "'" + name.text() + "' is a reserved word and cannot name a " + what);
        }
        if (name.text().endsWith("__")) {
            throw Diagnostic.error(name.span(), "names that end in two underscores are reserved");
        }
        if (Keywords.RESERVED_SINCE.contains(name.text())) {
            oldSyntax.note(name.text(), name.span(), name.text(), name.text() + "_");
        }
        return next();
    }

    /** How far ahead the first token lies that follows any groups in square brackets. */
    int skipBrackets(int from) {
        int ahead = from;
        for (int depth = 0; depth > 0 || peek(ahead).is("["); ahead++) {
            Token token = peek(ahead);
            if (token.is(";") || token.kind() == Token.Kind.END) {
                break;
            }
            depth += token.is("[") ? 1 : token.is("]") ? -1 : 0;
        }
        return ahead;
    }

    /** One or more items between commas. */
    <T> List<T> separated(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(","));
        return items;
    }

    ModelException expected(String what) {
        return expected(what, "");
    }

    ModelException expected(String what, String advice) {
        return Diagnostic.error(peek().span(), "expected " + what + ", but found " + peek().describe() + advice);
    }
}
