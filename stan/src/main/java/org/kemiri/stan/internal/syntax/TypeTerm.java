package org.kemiri.stan.internal.syntax;

import java.util.List;
import java.util.Map;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Type;

/** The type of a declaration as written. */
public sealed interface TypeTerm {
    /** {@code attributes} holds what stands in angle brackets: lower, upper, offset, multiplier. */
    record Leaf(
            Type type,
            Constraint.Structure structure,
            List<ParsedExpr> sizes,
            Map<String, ParsedExpr> attributes,
            Span span)
            implements TypeTerm {}

    record Array(ParsedExpr size, TypeTerm element) implements TypeTerm {}

    record Tuple(List<TypeTerm> slots) implements TypeTerm {}
}
