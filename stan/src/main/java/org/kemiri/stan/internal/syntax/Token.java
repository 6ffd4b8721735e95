package org.kemiri.stan.internal.syntax;

import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Span;

/** A word, literal or symbol. Keywords are words: the parser tells them by their place. */
public record Token(Kind kind, String text, Span span) {
    /** The lexical classes. */
    public enum Kind {
        WORD,
        INTEGER,
        REAL,
        IMAGINARY,
        STRING,
        SYMBOL,
        END
    }

    boolean is(String wordOrSymbol) {
        return text.equals(wordOrSymbol);
    }

    boolean isWord() {
        return kind == Kind.WORD;
    }

    /** The token as a message names it. */
    String describe() {
        return kind == Kind.END ? "the end of the program" : "'" + Diagnostic.quote(span) + "'";
    }
}
