package org.kemiri.internal.model.tree;

import java.util.List;
import java.util.stream.Stream;

/**
 * A checked program; an absent block is empty. The declarations directly in a block's list are its
 * variables, except in {@code model}, where they are local.
 */
public record ModelTree(
        List<UserFunction> functions,
        List<Stmt.Declare> data,
        List<Stmt> transformedData,
        List<Stmt.Declare> parameters,
        List<Stmt> transformedParameters,
        List<Stmt> model,
        List<Stmt> generatedQuantities) {

    /**
     * The declarations that are read from the data. A derived program may end its transformed data
     * with some, when their sizes are computed there.
     */
    public List<Stmt.Declare> inputs() {
        return Stream.concat(data.stream(), declarations(transformedData).stream())
                .filter(declaration -> declaration.variable().origin() == Variable.Origin.DATA)
                .toList();
    }

    /** The top-level statements of every block, in order. Functions are not among them. */
    public List<Stmt> statements() {
        return Stream.<List<? extends Stmt>>of(
                        data, transformedData, parameters, transformedParameters, model, generatedQuantities)
                .<Stmt>flatMap(List::stream)
                .toList();
    }

    /** The same program with other statements in the two blocks that make up its density. */
    public ModelTree withBody(List<Stmt> newTransformedParameters, List<Stmt> newModel) {
        return new ModelTree(
                functions, data, transformedData, parameters, newTransformedParameters, newModel, generatedQuantities);
    }

    /** The declarations at the top level of a block. */
    public static List<Stmt.Declare> declarations(List<Stmt> block) {
        return block.stream()
                .filter(Stmt.Declare.class::isInstance)
                .map(Stmt.Declare.class::cast)
                .toList();
    }
}
