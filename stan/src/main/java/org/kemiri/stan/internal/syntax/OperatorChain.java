package org.kemiri.stan.internal.syntax;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.model.tree.Operator;
import org.kemiri.internal.model.tree.Span;

/**
 * Operands joined by operators of one precedence. They group to the left, except that a very long
 * sum, conjunction or disjunction is halved until its parts are short, which keeps the tree shallow.
 */
final class OperatorChain {
    private static final int LONGEST_RUN = 48;

    /** The first link's operator is never read. */
    private record Link(Operator operator, ParsedExpr operand, Span end) {}

    private final List<Link> links = new ArrayList<>();
    private final Span start;

    OperatorChain(ParsedExpr first, Span start) {
        this.start = start;
        links.add(new Link(Operator.ADD, first, first.span()));
    }

    void add(Operator operator, ParsedExpr operand, Span end) {
        links.add(new Link(operator, operand, end));
    }

    ParsedExpr toTerm() {
        return join(0, links.size(), false);
    }

    /** With {@code flipped}, the links stand behind a minus sign, so that + and - trade places. */
    private ParsedExpr join(int from, int to, boolean flipped) {
        Span first = from == 0 ? start : links.get(from).operand.span();
        if (to - from > LONGEST_RUN && isAssociative()) {
            int middle = (from + to) / 2;
            ParsedExpr right = join(middle, to, links.get(middle).operator == Operator.SUBTRACT);
            Span span = first.to(links.get(to - 1).end);
            return new ParsedExpr.Binary(operator(middle, flipped), join(from, middle, flipped), right, span);
        }
        ParsedExpr term = links.get(from).operand;
        for (int i = from + 1; i < to; i++) {
            Link link = links.get(i);
            term = new ParsedExpr.Binary(operator(i, flipped), term, link.operand, first.to(link.end));
        }
        return term;
    }

    private Operator operator(int link, boolean flipped) {
        Operator written = links.get(link).operator;
        return !flipped ? written : written == Operator.ADD ? Operator.SUBTRACT : Operator.ADD;
    }

    private boolean isAssociative() {
        return switch (links.get(1).operator) {
            case ADD, SUBTRACT, AND, OR -> true;
            default -> false;
        };
    }
}
