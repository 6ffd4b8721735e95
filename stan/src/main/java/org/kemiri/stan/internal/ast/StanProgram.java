package org.kemiri.stan.internal.ast;

import java.util.List;

/**
 * A checked program; an absent block is empty. The declarations directly in a block's list are its
 * variables, except in {@code model}, where they are local.
 */
public record StanProgram(
        List<UserFunction> functions,
        List<Stmt.Declare> data,
        List<Stmt> transformedData,
        List<Stmt.Declare> parameters,
        List<Stmt> transformedParameters,
        List<Stmt> model,
        List<Stmt> generatedQuantities) {

    /** The declarations at the top level of a block. */
    public static List<Stmt.Declare> declarations(List<Stmt> block) {
        return block.stream()
                .filter(Stmt.Declare.class::isInstance)
                .map(Stmt.Declare.class::cast)
                .toList();
    }
}
