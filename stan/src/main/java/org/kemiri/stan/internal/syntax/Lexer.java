package org.kemiri.stan.internal.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.SourceFile;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.stan.internal.syntax.Token.Kind;

/** Cuts a file into tokens, with those of included files in place of each directive. */
final class Lexer {
    /** Longest first, so that the first match is the right one. */
    private static final List<String> LONG_SYMBOLS =
            List.of(".*=", "./=", "%/%", ".*", "./", ".^", "+=", "-=", "*=", "/=", "==", "!=", "<=", ">=", "&&", "||");

    private static final String SHORT_SYMBOLS = "{}()[]<>,;|?:!+-*/%\\^'=~";
    private static final String INCLUDE = "#include";

    private final SourceFile file;
    private final String text;
    private final Sources sources;
    private final OldSyntax oldSyntax;
    private final List<Token> tokens;
    private int at;

    private Lexer(SourceFile file, Sources sources, OldSyntax oldSyntax, List<Token> tokens) {
        this.file = file;
        this.text = file.text();
        this.sources = sources;
        this.oldSyntax = oldSyntax;
        this.tokens = tokens;
    }

    static List<Token> tokens(SourceFile file, Sources sources, OldSyntax oldSyntax) {
        List<Token> tokens = new ArrayList<>();
        new Lexer(file, sources, oldSyntax, tokens).run();
        int end = file.text().stripTrailing().length();
        tokens.add(new Token(Kind.END, "", new Span(file, end, end)));
        return tokens;
    }

    private void run() {
        while (at < text.length()) {
            char c = text.charAt(at);
            if (c == ' ' || c == '\n' || c == '\t' || c == '\f') {
                at++;
            } else if (text.startsWith("//", at)) {
                at = endOfLine();
            } else if (text.startsWith("/*", at)) {
                blockComment();
            } else if (c == '#') {
                hash();
            } else if (c == '"') {
                string();
            } else if (isLetter(c)) {
                add(Kind.WORD, endOfWord(at));
            } else if (isDigit(c) || (c == '.' && isDigit(charAt(at + 1)))) {
                number();
            } else {
                symbol(c);
            }
        }
    }

    private void blockComment() {
        int close = text.indexOf("*/", at + 2);
        if (close < 0) {
            throw Diagnostic.error(span(at + 2), "this comment is never closed with */");
        }
        at = close + 2;
    }

    private void hash() {
        int after = at + INCLUDE.length();
        if (text.startsWith(INCLUDE, at) && endOfWord(after) == after) {
            include(after);
        } else {
            oldSyntax.note("comment", span(at + 1), "# comment", "// comment");
            at = endOfLine();
        }
    }

    private void include(int afterKeyword) {
        int start = afterKeyword;
        while (Character.isWhitespace(charAt(start))) {
            start++;
        }
        char open = charAt(start);
        boolean quoted = open == '"' || open == '<';
        String stops = open == '"' ? "\"\n" : open == '<' ? ">\n" : " \t\n";
        int end = quoted ? ++start : start;
        while (end < text.length() && stops.indexOf(text.charAt(end)) < 0) {
            end++;
        }
        if (end == start || (quoted && charAt(end) != stops.charAt(0))) {
            throw Diagnostic.error(span(afterKeyword), "expected a file name, as in #include \"functions.stan\"");
        }
        Span directive = span(quoted ? end + 1 : end);
        at = directive.end();
        SourceFile included = sources.include(text.substring(start, end), directive);
        new Lexer(included, sources, oldSyntax, tokens).run();
    }

    private void string() {
        int end = at + 1;
        while (end < text.length() && text.charAt(end) != '"' && text.charAt(end) != '\n') {
            end++;
        }
        if (charAt(end) != '"') {
            throw Diagnostic.error(span(end), "this string is not closed on its line");
        }
        add(Kind.STRING, end + 1);
    }

    private void number() {
        int whole = endOfDigits(at);
        int end = charAt(whole) == '.' ? endOfDigits(whole + 1) : whole;
        if (charAt(end) == 'e' || charAt(end) == 'E') {
            int digits = charAt(end + 1) == '+' || charAt(end + 1) == '-' ? end + 2 : end + 1;
            end = isDigit(charAt(digits)) ? endOfDigits(digits) : end;
        }
        if (charAt(end) == 'i' && endOfWord(end) == end + 1) {
            add(Kind.IMAGINARY, end + 1);
        } else {
            add(end == whole ? Kind.INTEGER : Kind.REAL, end);
        }
    }

    private void symbol(char c) {
        for (String symbol : LONG_SYMBOLS) {
            if (text.startsWith(symbol, at)) {
                add(Kind.SYMBOL, at + symbol.length());
                return;
            }
        }
        if (SHORT_SYMBOLS.indexOf(c) < 0) {
            throw Diagnostic.error(span(at + 1), unexpected(text.codePointAt(at)));
        }
        add(Kind.SYMBOL, at + 1);
    }

    private static String unexpected(int c) {
        if (c <= ' ' || c > '~') {
            return String.format(Locale.ROOT, "unexpected character U+%04X (%s)", c, Character.getName(c))
                    + "\nOutside comments and strings, Stan is plain ASCII. Text pasted from a paper or a web"
                    + " page often needs retyping.";
        }
        return "unexpected character '"
                + (char) c
                + "'"
                + switch (c) {
                    case '&' -> "\nLogical and is written &&.";
                    case '.' -> "\nA name cannot contain a dot; use an underscore.";
                    case '_' -> "\nA name must start with a letter.";
                    default -> "";
                };
    }

    /** A single underscore may stand between digits. */
    private int endOfDigits(int from) {
        int end = from;
        while (isDigit(charAt(end)) || (end > from && charAt(end) == '_' && isDigit(charAt(end + 1)))) {
            end++;
        }
        return end;
    }

    private int endOfWord(int from) {
        int end = from;
        while (isLetter(charAt(end)) || isDigit(charAt(end)) || charAt(end) == '_') {
            end++;
        }
        return end;
    }

    private int endOfLine() {
        int end = text.indexOf('\n', at);
        return end < 0 ? text.length() : end;
    }

    private char charAt(int offset) {
        return offset < text.length() ? text.charAt(offset) : '\0';
    }

    private Span span(int end) {
        return new Span(file, at, end);
    }

    private void add(Kind kind, int end) {
        tokens.add(new Token(kind, text.substring(at, end), span(end)));
        at = end;
    }

    private static boolean isLetter(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
