package org.kemiri.internal.model.predict;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.analysis.DeclaredSizes;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.Inliner;
import org.kemiri.internal.model.analysis.Slicer;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.derive.Assembler;
import org.kemiri.internal.model.derive.Pointwise;
import org.kemiri.internal.model.tree.Builtins;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Variable;

/**
 * A program made ready to run at the draws of a fit: its functions are written out and each term has a statement. The
 * programs made from it take the parameters with no constraints, so that their coordinates are the values themselves.
 */
final class PreparedProgram {
    final ModelTree program;
    final Axes axes;
    final Aggregates summaries;
    final Builtins builtins;

    /** Null if the model's axes have no names. */
    final @Nullable TaskTree task;

    private final SplitDensity density;

    private PreparedProgram(
            ModelTree program,
            @Nullable TaskTree task,
            Axes axes,
            SplitDensity density,
            Builtins builtins,
            Set<Variable> scores) {
        this.program = program;
        this.task = task;
        this.axes = axes;
        this.density = density;
        this.builtins = builtins;
        this.summaries = new Aggregates(program, axes, scores);
    }

    static PreparedProgram of(TaskTree task, Builtins builtins) {
        var density = new SplitDensity(task.tree(), builtins);
        return new PreparedProgram(
                task.tree(), task, new Axes(task.roles(), density.observed()), density, builtins, Set.of());
    }

    static PreparedProgram of(ModelTree written, Builtins builtins) {
        ModelTree inlined = Inliner.inline(written, builtins);
        // An empty statement marks where the model block begins.
        Span start = Span.at("");
        List<Stmt> marked = SplitDensity.concat(List.of(new Stmt.Block(List.of(), start)), inlined.model());
        var density = new SplitDensity(inlined.withBody(inlined.transformedParameters(), marked), builtins);
        List<Stmt> body = density.body();
        int split = IntStream.range(0, body.size())
                .filter(i -> body.get(i).span() == start)
                .findFirst()
                .orElseThrow();
        var sizes = new DeclaredSizes(SplitDensity.concat(inlined.data(), inlined.parameters()), density.overloads());
        var program = new ModelTree(
                inlined.functions(),
                density.data(),
                density.transformedData(),
                density.parameters(),
                body.subList(0, split),
                body.subList(split + 1, body.size()),
                sizes.statements(inlined.generatedQuantities()));
        return new PreparedProgram(program, null, new Axes(program, density.observed()), density, builtins, Set.of());
    }

    /** The program whose only outputs, as its transformed parameters, are the log densities of the observations. */
    PreparedProgram pointwise() {
        Pointwise.Result result = Pointwise.derive(density);
        List<Stmt> body = new ArrayList<>(result.scores());
        result.scores().stream().findFirst().ifPresent(score -> body.add(new Stmt.Block(result.body(), score.span())));
        Set<Variable> scores =
                result.scores().stream().map(Stmt.Declare::variable).collect(Collectors.toSet());
        var scoring = new ModelTree(
                program.functions(),
                program.data(),
                program.transformedData(),
                program.parameters(),
                body,
                List.of(),
                List.of());
        return new PreparedProgram(scoring, task, axes, density, builtins, scores);
    }

    Code code(Span span) {
        return density.code(span);
    }

    /** The summaries that a fit must keep, each once. */
    Map<String, Aggregate> kept() {
        Map<String, Aggregate> kept = new LinkedHashMap<>();
        Trees.visit(
                program.statements(),
                statement -> summaries.in(statement).stream()
                        .filter(summary -> summary.isStructural() && summary.stored() != null)
                        .forEach(summary -> kept.putIfAbsent(summary.key(), summary)));
        return kept;
    }

    /** The program that outputs each of {@link #kept} under its key. */
    ModelTree remembering() {
        Set<String> keys = kept().keySet();
        Map<String, Stmt.Declare> early = new LinkedHashMap<>();
        List<Stmt> transformedData = keeping(program.transformedData(), keys, early);
        List<Stmt> outputs = new ArrayList<>();
        for (Stmt.Declare store : early.values()) {
            Variable held = store.variable();
            var copy = new Variable(held.name(), held.type(), Variable.Origin.GENERATED, true, held.span());
            outputs.add(new Stmt.Declare(copy, store.sized(), new Expr.Read(held, held.span()), held.span()));
        }
        keys.removeAll(early.keySet());
        Map<String, Stmt.Declare> late = new LinkedHashMap<>();
        List<Stmt> body = keeping(SplitDensity.concat(program.transformedParameters(), program.model()), keys, late);
        outputs.addAll(late.values());
        if (!late.isEmpty()) {
            Set<Variable> needed = new Dependencies(body)
                    .closure(late.values().stream().map(Stmt.Declare::variable).toList());
            outputs.add(
                    new Stmt.Block(new Slicer(needed).slice(body), body.get(0).span()));
        }
        return Assembler.assemble(
                program.functions(),
                program.data(),
                SplitDensity.concat(List.copyOf(early.values()), transformedData),
                program.parameters().stream().map(Slicer::unconstrained).toList(),
                List.of(),
                outputs);
    }

    /** Puts before each statement the assignments that keep its summaries, in variables that it adds to {@code stores}. */
    private List<Stmt> keeping(List<Stmt> statements, Set<String> keys, Map<String, Stmt.Declare> stores) {
        List<Stmt> result = new ArrayList<>();
        for (Stmt statement : statements) {
            for (Aggregate summary : summaries.in(statement)) {
                if (keys.contains(summary.key()) && summary.stored() != null) {
                    Code code = code(summary.expr().span());
                    Stmt.Declare store =
                            stores.computeIfAbsent(summary.key(), key -> summary.declare(Variable.Origin.LOCAL));
                    result.add(code.assign(summary.in(store.variable(), code), summary.expr()));
                }
            }
            result.add(Trees.mapNested(statement, inner -> keeping(inner, keys, stores)));
        }
        return result;
    }
}
