package org.kemiri.internal.model.analysis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.ModelException;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.code.Overloads;
import org.kemiri.internal.model.code.Spelling;
import org.kemiri.internal.model.tree.Builtins;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.model.tree.Variable.Origin;

/** A program's log density, split into terms that each have a statement. */
public final class SplitDensity {
    private final ModelTree program;
    private final Overloads overloads;
    private final List<Stmt.Declare> data;
    private final List<Stmt.Declare> parameters;
    private final List<Stmt> transformedData;
    private final List<Stmt> body;
    private final Dependencies dependencies;
    private final Set<Variable> varying;
    private final Map<Variable, Stmt.Declare> declarations = new LinkedHashMap<>();
    private final List<Stmt> terms = new ArrayList<>();

    public SplitDensity(ModelTree program, Builtins builtins) {
        this.program = program;
        this.overloads = new Overloads(builtins, program.functions());
        var sizes = new DeclaredSizes(concat(program.data(), program.parameters()), overloads);
        this.data = ModelTree.declarations(sizes.statements(program.data()));
        this.parameters = ModelTree.declarations(sizes.statements(program.parameters()));
        this.transformedData = sizes.statements(program.transformedData());
        List<Stmt> written = sizes.statements(concat(program.transformedParameters(), program.model()));
        this.body = HandTruncations.join(
                new TermSplitter(written, overloads).statements(written), concat(data, parameters), overloads);
        List<Stmt> all = concat(concat(data, transformedData), concat(parameters, body));
        this.dependencies = new Dependencies(concat(transformedData, body));
        this.varying = dependencies.dependents(
                parameters.stream().map(Stmt.Declare::variable).toList());
        ModelTree.declarations(all).forEach(declare -> declarations.put(declare.variable(), declare));
        Trees.visit(body, statement -> {
            if (statement instanceof Stmt.Tilde || statement instanceof Stmt.Increment || hidesTerms(statement)) {
                terms.add(statement);
            }
        });
    }

    public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        return Stream.<T>concat(first.stream(), second.stream()).toList();
    }

    /** Whether a statement calls a function that adds to the target, or reads the target. */
    public static boolean hidesTerms(Stmt statement) {
        Predicate<Expr> touchesTarget = expr ->
                expr instanceof Expr.TargetValue || expr.suffix() == Suffix.LP || expr.suffix() == Suffix.JACOBIAN;
        return Trees.holds(statement, touchesTarget);
    }

    public static boolean isParameter(Variable variable) {
        return variable.origin() == Origin.PARAMETER;
    }

    /** The same program with another body. */
    public SplitDensity withBody(List<Stmt> statements, Builtins builtins) {
        return new SplitDensity(
                new ModelTree(functions(), data, transformedData, parameters, List.of(), statements, List.of()),
                builtins);
    }

    public List<UserFunction> functions() {
        return program.functions();
    }

    public Overloads overloads() {
        return overloads;
    }

    public Code code(Span span) {
        return new Code(overloads, span);
    }

    public List<Stmt.Declare> data() {
        return data;
    }

    public List<Stmt> transformedData() {
        return transformedData;
    }

    public List<Stmt.Declare> parameters() {
        return parameters;
    }

    /** The transformed parameters block followed by the model block. */
    public List<Stmt> body() {
        return body;
    }

    /** The statements of the body that change the target, in order. */
    public List<Stmt> terms() {
        return terms;
    }

    public Dependencies dependencies() {
        return dependencies;
    }

    /** The declarations at the top levels of all blocks but generated quantities. */
    public Collection<Stmt.Declare> declarations() {
        return declarations.values();
    }

    /** The declaration of a variable from the top level of a block. */
    public Stmt.Declare declaration(Variable variable) {
        return Objects.requireNonNull(declarations.get(variable), variable.name());
    }

    public boolean dependsOnParameters(Expr expr) {
        return Trees.any(expr, part -> part instanceof Expr.Read read && varying.contains(read.variable()));
    }

    /** The variable to which a statement gives its distribution, preferring those that pass a test. */
    public @Nullable Variate variate(Expr.Call density, Predicate<Variable> preferred) {
        return Variate.of(density.arguments().get(0), preferred, expr -> !dependsOnParameters(expr), false);
    }

    /** The same, also through an invertible function of one of the {@code data}. */
    public @Nullable Variate variateThroughFunctions(Expr.Call density, Predicate<Variable> data) {
        return Variate.of(density.arguments().get(0), data, expr -> !dependsOnParameters(expr), true);
    }

    /**
     * The names of the data that stand on the left of a density, also of one inside a mixture. Where
     * the left side is computed from data, the containers among those data count.
     */
    public Set<String> observed() {
        Set<Variable> observed = new HashSet<>();
        Trees.visitExpressions(body, expr -> {
            if (expr instanceof Expr.Call call && call.suffix().isDensity()) {
                observed.addAll(observedBy(call));
            }
        });
        return data.stream()
                .map(Stmt.Declare::variable)
                .filter(observed::contains)
                .map(Variable::name)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** The variables on the left of one density. Those that are data are observed. */
    public List<Variable> observedBy(Expr.Call call) {
        Expr left = call.arguments().get(0);
        Variate variate = variate(
                call,
                v -> v.origin() == Origin.DATA && v.type().rank() >= left.type().rank());
        if (variate != null && (variate.variable().origin() == Origin.DATA || isParameter(variate.variable()))) {
            return List.of(variate.variable());
        }
        return dependsOnParameters(left)
                ? List.of()
                : dependencies.of(List.of(left)).stream()
                        .filter(v -> v.type().rank() > 0)
                        .toList();
    }

    /** The variables of a block that have these names, all of which must exist. */
    public static Set<Variable> named(List<Stmt.Declare> block, Set<String> names, String kind) {
        Map<String, Variable> known = new LinkedHashMap<>();
        block.forEach(declaration -> known.put(declaration.variable().name(), declaration.variable()));
        for (String name : names) {
            if (!known.containsKey(name)) {
                throw new ModelException("the program has no " + kind + " named '" + name + "'"
                        + Spelling.didYouMean(name, known.keySet()));
            }
        }
        known.keySet().retainAll(names);
        return new LinkedHashSet<>(known.values());
    }
}
