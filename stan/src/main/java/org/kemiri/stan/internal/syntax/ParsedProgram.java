package org.kemiri.stan.internal.syntax;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.tree.Type;

/** A program as written. */
public record ParsedProgram(List<Definition> functions, Map<ProgramBlock, List<Statement>> blocks) {
    /** A function, or without a body its forward declaration. */
    public record Definition(Type result, Token name, List<Argument> arguments, Statement.@Nullable Block body) {}

    public record Argument(boolean isData, Type type, Token name) {}

    public List<Statement> block(ProgramBlock section) {
        return blocks.getOrDefault(section, List.of());
    }
}
