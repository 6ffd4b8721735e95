package org.kemiri.internal.model.tree;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One overload of a built-in or of a {@link UserFunction}, with concrete types. */
public interface Signature {
    /** The full name; for a density the normalised one, such as {@code normal_lpdf}. */
    String name();

    List<Type> parameters();

    Type result();

    /** Whether the argument at this position, from 0, must not depend on parameters. */
    default boolean requiresData(int position) {
        return false;
    }

    /** The parameter types as a message shows them: {@code (real, data vector)}. */
    default String parameterList() {
        return IntStream.range(0, parameters().size())
                .mapToObj(i -> (requiresData(i) ? "data " : "") + parameters().get(i))
                .collect(Collectors.joining(", ", "(", ")"));
    }
}
