package org.kemiri.internal.model.derive;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.model.tree.Variable.Origin;

/**
 * Makes a well-formed program of statements taken from other blocks, perhaps several times over:
 * each declaration gets a variable of its own, with the origin that its new place implies.
 */
public final class Assembler extends Rewriter {
    private final Map<Variable, Variable> renamed = new HashMap<>();
    private Origin origin = Origin.DATA;
    private boolean isDataOnly = true;

    private Assembler() {}

    /** The inputs may have sizes that the transformed data computes. */
    public static ModelTree assemble(
            List<UserFunction> functions,
            List<Stmt.Declare> inputs,
            List<Stmt> transformedData,
            List<Stmt.Declare> parameters,
            List<Stmt> model,
            List<Stmt> generated) {
        Map<Boolean, List<Stmt.Declare>> late =
                inputs.stream().collect(Collectors.partitioningBy(Assembler::needsTransformedData));
        var assembler = new Assembler();
        return new ModelTree(
                functions,
                ModelTree.declarations(assembler.block(Origin.DATA, late.getOrDefault(false, List.of()))),
                SplitDensity.concat(
                        assembler.block(Origin.TRANSFORMED_DATA, transformedData),
                        assembler.block(Origin.DATA, late.getOrDefault(true, List.of()))),
                ModelTree.declarations(assembler.block(Origin.PARAMETER, parameters)),
                List.of(),
                assembler.block(Origin.LOCAL, model),
                assembler.block(Origin.GENERATED, generated));
    }

    private static boolean needsTransformedData(Stmt.Declare input) {
        return Trees.reads(Trees.expressions(input)).stream().anyMatch(v -> v.origin() == Origin.TRANSFORMED_DATA);
    }

    private List<Stmt> block(Origin topLevel, List<? extends Stmt> statements) {
        origin = topLevel;
        isDataOnly = topLevel != Origin.PARAMETER && topLevel != Origin.LOCAL;
        return statements(statements);
    }

    @Override
    public Stmt statement(Stmt statement) {
        if (!(statement instanceof Stmt.Block block)) {
            return super.statement(statement);
        }
        Map<Variable, Variable> hidden = new HashMap<>();
        for (Stmt.Declare declaration : ModelTree.declarations(block.statements())) {
            hidden.put(declaration.variable(), renamed.getOrDefault(declaration.variable(), declaration.variable()));
        }
        Origin outer = origin;
        origin = Origin.LOCAL;
        Stmt copy = super.statement(statement);
        origin = outer;
        renamed.putAll(hidden);
        return copy;
    }

    @Override
    protected Variable introduce(Variable old) {
        Origin now = old.origin() == Origin.BOUND || old.origin() == Origin.FORMULA ? old.origin() : origin;
        var fresh = new Variable(old.name(), old.type(), now, isDataOnly, old.span());
        renamed.put(old, fresh);
        return fresh;
    }

    @Override
    public Expr expression(Expr expr) {
        return expr instanceof Expr.Read read
                ? new Expr.Read(renamed.getOrDefault(read.variable(), read.variable()), read.span())
                : super.expression(expr);
    }
}
