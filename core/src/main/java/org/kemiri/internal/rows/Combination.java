package org.kemiri.internal.rows;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.analysis.Accesses;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/**
 * A long sum in a loop's body, of columns of data times factors from outside the loop.
 *
 * @param base what the terms are added to, if anything
 */
record Combination(@Nullable Node base, List<Variable> columns, List<Node> factors) {
    /** A shorter sum is faster as part of the loop's own arithmetic. */
    private static final int LEAST_TERMS = 12;

    /** By the last addition of each. */
    static Map<Node, Combination> in(Block body, Accesses accesses) {
        Map<Node, Combination> found = new LinkedHashMap<>();
        Set<Node> links = new HashSet<>();
        for (int i = body.nodes().size() - 1; i >= 0; i--) {
            Node last = body.nodes().get(i);
            List<Node> terms = new ArrayList<>();
            Node rest = last;
            while (rest.is(Basic.ADD)
                    && column(rest.input(1), body) != null
                    && rest.home() == body
                    && (rest == last || accesses.usersOf(rest).size() == 1)
                    && links.add(rest)) {
                terms.add(0, rest.input(1));
                rest = rest.input(0);
            }
            boolean whole = column(rest, body) != null;
            if (whole) {
                terms.add(0, rest);
            }
            if (terms.size() >= LEAST_TERMS) {
                found.put(
                        last,
                        new Combination(
                                whole ? null : rest,
                                terms.stream()
                                        .map(term -> Objects.requireNonNull(column(term, body))
                                                .variable())
                                        .toList(),
                                terms.stream()
                                        .map(term -> term.input(term.input(0).home() == body ? 1 : 0))
                                        .toList()));
            }
        }
        return found;
    }

    /** The read of a column, if the node is its product with a value from outside. */
    private static @Nullable Node column(Node term, Block body) {
        if (!term.is(Basic.MULTIPLY)
                || term.type() != Type.REAL
                || (term.input(0).home() == body) == (term.input(1).home() == body)) {
            return null;
        }
        Node read = term.input(term.input(0).home() == body ? 0 : 1);
        return RowLoop.isColumn(read) && read.index() == body.index() ? read : null;
    }
}
