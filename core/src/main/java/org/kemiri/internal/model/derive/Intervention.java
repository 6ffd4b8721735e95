package org.kemiri.internal.model.derive;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.kemiri.ModelException;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.Slicer;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.code.Overloads;
import org.kemiri.internal.model.code.Promotions;
import org.kemiri.internal.model.tree.Builtins;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Variable;

/** Makes a program of {@code _rng} calls read some of its draws from the data, and draw the rest given them. */
public final class Intervention {
    private Intervention() {}

    /** @param given each is one of its data, or one of its variables with or without the suffix {@code _sim} */
    public static ModelTree of(ModelTree generator, Builtins builtins, Set<String> given) {
        List<Stmt> all = SplitDensity.concat(generator.transformedData(), generator.generatedQuantities());
        var dependencies = new Dependencies(all);
        var overloads = new Overloads(builtins, generator.functions());
        List<Stmt.Declare> inputs = new ArrayList<>(generator.inputs());
        Set<Variable> held = new LinkedHashSet<>();
        IdentityHashMap<Stmt, List<Stmt>> replacements = new IdentityHashMap<>();
        for (String name : new TreeSet<>(given)) {
            List<Stmt.Declare> own = ModelTree.declarations(all).stream()
                    .filter(declared -> List.of(name, name + "_sim")
                            .contains(declared.variable().name()))
                    .toList();
            if (own.isEmpty()
                    && inputs.stream()
                            .noneMatch(input -> input.variable().name().equals(name))) {
                throw new ModelException("the generator has no " + name
                        + " to hold at a value. Draw it under that name, or declare it as data.");
            } else if (own.isEmpty()) {
                continue;
            }
            Stmt.Declare first = Slicer.unconstrained(own.get(0));
            var value = new Variable(name, first.variable().type(), Variable.Origin.DATA, true, first.span());
            if (!dependencies.of(first.sized().sizes()).stream()
                    .allMatch(size -> size.origin() == Variable.Origin.DATA
                            || first.variable().origin() == Variable.Origin.GENERATED)) {
                throw Diagnostic.error(
                        first.span(),
                        "cannot hold " + name
                                + " at a value, since its size is computed beside it\nDraw it in generated quantities.");
            }
            inputs.add(new Stmt.Declare(value, first.sized(), null, first.span()));
            for (Stmt.Declare declared : own) {
                held.add(declared.variable());
                dependencies
                        .definitions(declared.variable())
                        .forEach(definition -> replacements.put(definition, List.of()));
                Expr read = Promotions.require(
                        new Code(overloads, declared.span()).read(value),
                        declared.variable().type(),
                        name);
                replacements.put(
                        declared,
                        List.of(new Stmt.Declare(declared.variable(), declared.sized(), read, declared.span())));
            }
        }
        List<Stmt> transformedData = Copier.replacing(generator.transformedData(), replacements);
        List<Stmt> generated = Copier.replacing(generator.generatedQuantities(), replacements);
        var after = new Dependencies(SplitDensity.concat(transformedData, generated));
        List<Variable> outputs = ModelTree.declarations(generated).stream()
                .map(Stmt.Declare::variable)
                .toList();
        refuseLeaks(dependencies, after, held, outputs);
        // A loop that only drew a held variable again until it suited might now never end.
        var slicer = new Slicer(after.closure(outputs));
        return Assembler.assemble(
                generator.functions(),
                inputs,
                slicer.slice(transformedData),
                List.of(),
                List.of(),
                slicer.slice(generated));
    }

    /** A draw from which a held variable was computed no longer agrees with it, so nothing that is drawn later may read it. */
    private static void refuseLeaks(
            Dependencies before, Dependencies after, Set<Variable> held, List<Variable> outputs) {
        for (Variable variable : held) {
            Set<Variable> causes = before.closure(List.of(variable));
            for (Variable output : outputs) {
                for (Variable source : causes.contains(output) ? Set.<Variable>of() : after.closure(List.of(output))) {
                    if (causes.contains(source) && !held.contains(source) && isDrawn(source, after)) {
                        throw Diagnostic.error(
                                variable.span(),
                                "cannot hold " + variable + " at a value, since it is made from " + source + ", which "
                                        + output + " reads too" + "\nGive " + source + " a value too, or compute "
                                        + output + " without it.");
                    }
                }
            }
        }
    }

    private static boolean isDrawn(Variable variable, Dependencies dependencies) {
        return dependencies.definitions(variable).stream()
                .flatMap(definition -> Trees.expressions(definition).stream())
                .anyMatch(expr -> Trees.any(expr, part -> part.suffix() == Suffix.RNG));
    }
}
