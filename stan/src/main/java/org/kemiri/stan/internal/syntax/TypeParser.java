package org.kemiri.stan.internal.syntax;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.kemiri.internal.model.code.Spelling;
import org.kemiri.internal.model.tree.Constraint.Structure;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.util.internal.Plural;

/** Parses declarations, and the unsized types of function signatures. */
final class TypeParser {
    private static final int RANK_LIMIT = 32;
    private static final Set<String> BOUNDS = Set.of("lower", "upper");
    private static final Set<String> AFFINE = Set.of("offset", "multiplier");

    private final Tokens tokens;
    private final TermParser terms;

    TypeParser(Tokens tokens, TermParser terms) {
        this.tokens = tokens;
        this.terms = terms;
    }

    /** Old programs may have variables named array or tuple, so those need a look ahead. */
    boolean atDeclaration() {
        String word = tokens.peek().text();
        return switch (word) {
            case "array" -> tokens.peek(tokens.skipBrackets(1)).isWord();
            case "tuple" -> tokens.peek(1).is("(");
            default -> Keywords.TYPES.containsKey(word);
        };
    }

    Statement.Declarations declarations() {
        Span start = tokens.peek().span();
        TypeTerm type = sized();
        Span typeSpan = tokens.since(start);
        List<Statement.Declarator> declarators = tokens.separated(() -> declarator(type, typeSpan));
        tokens.semicolon();
        return new Statement.Declarations(declarators, tokens.since(start));
    }

    private Statement.Declarator declarator(TypeTerm written, Span typeSpan) {
        if (tokens.at("[")
                && written instanceof TypeTerm.Leaf leaf
                && leaf.type().rank() == 0) {
            throw tokens.expected(
                    "the name of the variable", "\nAn array is declared as array[N] " + leaf.type() + " x.");
        }
        Token name = tokens.newName("variable");
        TypeTerm type = written;
        if (tokens.at("[")) {
            Span open = tokens.peek().span();
            if (written instanceof TypeTerm.Array) {
                throw Diagnostic.error(open, "all of an array's sizes go after 'array', as in array[M, N]");
            }
            type = arrayOf(sizes("of the array"), written);
            Span sizes = tokens.since(open);
            String modern = "array" + Diagnostic.quote(sizes) + " " + Diagnostic.quote(typeSpan) + " " + name.text();
            tokens.oldSyntax.note("array", sizes, Diagnostic.quote(typeSpan.to(sizes)), modern);
        }
        return new Statement.Declarator(type, name, tokens.accept("=") ? terms.expression() : null);
    }

    private TypeTerm sized() {
        if (tokens.accept("array")) {
            List<ParsedExpr> sizes = sizes("of the array");
            refuseNestedArray();
            return arrayOf(sizes, sized());
        }
        return tokens.accept("tuple") ? new TypeTerm.Tuple(slots(this::sized)) : leaf();
    }

    private TypeTerm leaf() {
        Token keyword = tokens.peek();
        Type type = keywordType();
        Structure structure = Keywords.STRUCTURES.getOrDefault(keyword.text(), Structure.NONE);
        Map<String, ParsedExpr> attributes = Map.of();
        if (tokens.at("<")) {
            if (structure != Structure.NONE || type.isComplex()) {
                throw Diagnostic.error(
                        tokens.peek().span(), keyword.text() + " cannot take bounds, an offset or a multiplier");
            }
            attributes = attributes(type);
        }
        List<ParsedExpr> sizes = type.rank() == 0 ? List.of() : leafSizes(keyword, type, structure);
        return new TypeTerm.Leaf(type, structure, sizes, attributes, tokens.since(keyword.span()));
    }

    private List<ParsedExpr> leafSizes(Token keyword, Type type, Structure structure) {
        Span open = tokens.peek().span();
        List<ParsedExpr> sizes = sizes("of the " + keyword.text());
        boolean isSquare = switch (structure) {
            case CORR_MATRIX, COV_MATRIX, CHOLESKY_FACTOR_CORR -> true;
            case CHOLESKY_FACTOR_COV -> sizes.size() == 1;
            default -> false;
        };
        int wanted = isSquare ? 1 : type.rank();
        if (sizes.size() != wanted) {
            throw Diagnostic.error(
                    tokens.since(open),
                    keyword.text() + " takes " + Plural.count(wanted, "size") + ", not " + sizes.size());
        }
        return isSquare ? List.of(sizes.get(0), sizes.get(0)) : sizes;
    }

    private Map<String, ParsedExpr> attributes(Type type) {
        Token open = tokens.next();
        Map<String, ParsedExpr> attributes = new LinkedHashMap<>();
        Set<String> allowed = new TreeSet<>(BOUNDS);
        if (type != Type.INT) {
            allowed.addAll(AFFINE);
        }
        do {
            String name = tokens.peek().text();
            if (!allowed.remove(name)) {
                String choices = "'" + String.join("' or '", allowed) + "'";
                throw tokens.expected(choices, Spelling.didYouMean(name, allowed));
            }
            allowed.retainAll(BOUNDS.contains(name) ? BOUNDS : AFFINE);
            tokens.next();
            tokens.expect("=", "after '" + name + "'");
            attributes.put(name, terms.bound());
        } while (!allowed.isEmpty() && tokens.accept(","));
        tokens.close(open);
        return attributes;
    }

    private List<ParsedExpr> sizes(String owner) {
        Token open = tokens.expect("[", "and the size " + owner);
        List<ParsedExpr> sizes = tokens.separated(terms::expression);
        tokens.close(open);
        checkRank(sizes.size(), open);
        return sizes;
    }

    private static TypeTerm arrayOf(List<ParsedExpr> sizes, TypeTerm element) {
        TypeTerm type = element;
        for (int i = sizes.size() - 1; i >= 0; i--) {
            type = new TypeTerm.Array(sizes.get(i), type);
        }
        return type;
    }

    /** The type of a function's argument or result. */
    Type unsized() {
        Token first = tokens.peek();
        if (tokens.accept("array")) {
            int rank = unsizedRank();
            refuseNestedArray();
            return unsizedElement().array(rank);
        }
        Type element = unsizedElement();
        if (!tokens.at("[")) {
            return element;
        }
        Type type = element.array(unsizedRank());
        Span span = tokens.since(first.span());
        tokens.oldSyntax.note("array argument", span, Diagnostic.quote(span), type.toString());
        return type;
    }

    private Type unsizedElement() {
        if (tokens.accept("tuple")) {
            return new Type.Tuple(slots(this::unsized));
        }
        Token keyword = tokens.peek();
        Type type = keywordType();
        if (Keywords.STRUCTURES.containsKey(keyword.text()) || tokens.at("<")) {
            throw Diagnostic.error(
                    keyword.span(),
                    "a function's arguments and result cannot be constrained\nWrite just '" + type + "'.");
        }
        return type;
    }

    private int unsizedRank() {
        Token open = tokens.expect("[", "after 'array'");
        int rank = 1;
        while (tokens.accept(",")) {
            rank++;
        }
        if (!tokens.accept("]")) {
            throw tokens.expected("',' or ']'", "\nA function's types have no sizes: write vector, or array[,] real.");
        }
        checkRank(rank, open);
        return rank;
    }

    private <T> List<T> slots(Supplier<T> slot) {
        Token open = tokens.expect("(", "after 'tuple'");
        tokens.nesting.enter(open.span());
        List<T> slots = new ArrayList<>(List.of(slot.get()));
        tokens.expect(",", "and the next type of the tuple");
        if (!tokens.at(")")) {
            slots.addAll(tokens.separated(slot));
        }
        tokens.nesting.leave();
        tokens.close(open);
        return slots;
    }

    private Type keywordType() {
        Token keyword = tokens.peek();

        Type type = Keywords.TYPES.get(keyword.text());
        if (type == null) {
            throw tokens.expected("a type", adviceOnType(keyword.text()));
        }
        tokens.next();
        return type;
    }

    static String adviceOnType(String word) {
        return switch (word) {
            case "double", "float", "numeric" -> "\nDid you mean 'real'?";
            case "integer", "long", "bool", "boolean" -> "\nDid you mean 'int'?";
            default -> Spelling.didYouMean(word, Keywords.TYPES.keySet());
        };
    }

    private void refuseNestedArray() {
        if (tokens.at("array")) {
            throw Diagnostic.error(
                    tokens.peek().span(), "an array of arrays is written with one 'array', as in array[M, N]");
        }
    }

    private static void checkRank(int rank, Token open) {
        if (rank > RANK_LIMIT) {
            throw Diagnostic.error(open.span(), "an array can have at most " + RANK_LIMIT + " dimensions");
        }
    }
}
