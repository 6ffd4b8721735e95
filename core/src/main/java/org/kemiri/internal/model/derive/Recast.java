package org.kemiri.internal.model.derive;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.kemiri.internal.model.analysis.Inliner;
import org.kemiri.internal.model.analysis.Normalisers;
import org.kemiri.internal.model.analysis.Slicer;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.idiom.Idioms;
import org.kemiri.internal.model.tree.Builtins;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;

/**
 * A model on its way to a form that can be run forwards. Each step leaves the joint distribution of the user's variables
 * as it was, and changes only what it understands: whatever remains is refused by {@link Sites}.
 */
final class Recast {
    SplitDensity density;
    final Set<Variable> simulated;
    final Set<Variable> given;

    /** Drawn, but not output. */
    final Set<Variable> hidden = new LinkedHashSet<>();

    /** Computed in the body, and output. */
    final Set<Variable> exposed = new LinkedHashSet<>();

    /** The parameters that are drawn first, by MCMC. */
    final Set<Variable> chained = new LinkedHashSet<>();

    /** How each variable is drawn, by its name, unless that is plainly forwards. */
    final Map<String, String> ways = new LinkedHashMap<>();

    /** The outcomes that are censored by flags, and those flags. */
    final Set<String> censored = new LinkedHashSet<>();

    final Masses masses;

    /** As {@link Normalisers#of} gives them. */
    final Map<Span, Span> normalisers = new LinkedHashMap<>();

    /** The families of the regions that carry a state along a loop, and so are drawn in one pass of it. */
    final Set<String> sequential = new HashSet<>();

    /** For some simulated data, the input that has their values in the data file. */
    final Map<Variable, Variable> recorded = new HashMap<>();

    private final ModelTree declaring;
    private final Builtins builtins;

    /** @param declaring the program that says which variables are simplexes */
    Recast(
            ModelTree written,
            ModelTree declaring,
            Builtins builtins,
            Set<String> simulatedNames,
            Set<String> givenNames,
            boolean weighs) {
        this.declaring = declaring;
        this.builtins = builtins;
        this.density = new SplitDensity(Inliner.inlineTerms(written, builtins, true), builtins);
        this.simulated = SplitDensity.named(density.data(), simulatedNames, "data variable");
        this.given = SplitDensity.named(density.parameters(), givenNames, "parameter");
        this.masses = new Masses(this, weighs);
        findNormalisers();
    }

    void findNormalisers() {
        normalisers.clear();
        normalisers.putAll(Normalisers.of(density, simulated));
    }

    /** A simulated variable as the data file has it. */
    Expr fromFile(Variable variable) {
        if (!recorded.containsKey(variable)) {
            Stmt.Declare declared = Slicer.unconstrained(density.declaration(variable));
            Variable copy = Copier.as(Variable.Origin.DATA, variable);
            recorded.put(variable, copy);
            List<Stmt.Declare> data = new ArrayList<>(density.data());
            data.add(
                    data.indexOf(density.declaration(variable)),
                    new Stmt.Declare(copy, declared.sized(), null, declared.span()));
            replace(data, density.transformedData(), density.parameters(), density.body());
        }
        return new Expr.Read(Objects.requireNonNull(recorded.get(variable)), variable.span());
    }

    /** The simulated data and the parameters that are not given. */
    Set<Variable> random() {
        Set<Variable> random = new LinkedHashSet<>(simulated);
        density.parameters().stream()
                .map(Stmt.Declare::variable)
                .filter(v -> !given.contains(v))
                .forEach(random::add);
        return random;
    }

    /** The parameters that have values before the first statement draws. */
    Set<Variable> known() {
        Set<Variable> known = new LinkedHashSet<>(given);
        known.addAll(chained);
        return known;
    }

    boolean readsSimulated(Stmt statement) {
        return !Collections.disjoint(density.dependencies().of(statement), simulated);
    }

    void asLaws() {
        ModelTree model = tree(density.functions(), density.body());
        density = new SplitDensity(Mixtures.asFamilies(model, Idioms.asLaws(density, declaring), builtins), builtins);
    }

    void replace(List<Stmt.Declare> data, List<Stmt> transformedData, List<Stmt.Declare> parameters, List<Stmt> body) {
        density = new SplitDensity(
                new ModelTree(density.functions(), data, transformedData, parameters, List.of(), body, List.of()),
                builtins);
    }

    void replaceBody(List<UserFunction> newFunctions, List<Stmt> body) {
        density = new SplitDensity(tree(SplitDensity.concat(density.functions(), newFunctions), body), builtins);
    }

    SplitDensity withBodyEnding(List<Stmt> statements) {
        return density.withBody(SplitDensity.concat(density.body(), statements), builtins);
    }

    private ModelTree tree(List<UserFunction> functions, List<Stmt> body) {
        return new ModelTree(
                functions, density.data(), density.transformedData(), density.parameters(), List.of(), body, List.of());
    }
}
