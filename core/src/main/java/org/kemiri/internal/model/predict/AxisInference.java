package org.kemiri.internal.model.predict;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.builtin.Builtin;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Index;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;

/**
 * Tells along which axis each dimension of an expression lies. An axis is a size that the data gives, and goes by its
 * spelling. A dimension lies along it if its size is computed from it, as {@code N - 1} is. Safe to share
 * between threads.
 */
final class AxisInference {
    /** Stands for a dimension that lies along no axis. */
    static final String NONE = "";

    /** How the names begin of functions that select, repeat, or run along their argument from its start. */
    private static final List<String> KEEP_POSITIONS = List.of("""
            head tail segment block row col sub_ transpose to_ append_ rep_ diag_pre diag_post csr_ map_rect \
            cumulative_sum ode_ integrate_ode""".split(" "));

    private final Set<String> axes;
    private final Dependencies dependencies;
    private final Map<Variable, Stmt> introductions = new HashMap<>();
    private final Map<Variable, String> counts = new HashMap<>();
    private final Set<Expr> levels = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<Expr, List<String>> known = new IdentityHashMap<>();

    /** @param statements all that the program has, the declarations of data and parameters included */
    AxisInference(Set<String> axes, List<Stmt> statements, Dependencies dependencies) {
        this.axes = axes;
        this.dependencies = dependencies;
        Trees.visit(statements, statement -> {
            Variable defined = Dependencies.defined(statement);
            if (defined != null) {
                introductions.putIfAbsent(defined, statement);
            }
        });
        Trees.visit(statements, statement -> {
            if (statement instanceof Stmt.Declare declare && SplitDensity.isParameter(declare.variable())) {
                declare.sized().sizes().stream().filter(this::isLargestValue).forEach(this::countsLevels);
            }
        });
        Trees.visitExpressions(statements, this::noteIndexing);
    }

    private boolean isLargestValue(Expr size) {
        List<Expr> sources = new ArrayList<>(List.of(size));
        computedInts(size)
                .forEach(count ->
                        dependencies.definitions(count).forEach(own -> sources.addAll(Trees.expressions(own))));
        return sources.stream()
                .anyMatch(source -> Trees.any(
                        source, part -> part.calls("max") && part.children().size() == 1));
    }

    /** Where the data picks among parameters, as in {@code a[g[n]]}, those are of groups however they were counted. */
    private void noteIndexing(Expr expr) {
        if (expr instanceof Expr.Indexed indexed
                && indexed.base() instanceof Expr.Read base
                && introductions.get(base.variable()) instanceof Stmt.Declare declare
                && base.variable().origin() != Variable.Origin.LOCAL
                && dependencies.of(List.of(base)).stream().anyMatch(SplitDensity::isParameter)) {
            List<Expr> sizes = declare.sized().sizes();
            for (int i = 0; i < Math.min(sizes.size(), indexed.indices().size()); i++) {
                if (dataBehind(indexed.indices().get(i)) != null
                        && !computedInts(sizes.get(i)).isEmpty()) {
                    countsLevels(sizes.get(i));
                }
            }
        }
    }

    /** The container of the data from which an index is taken, or null. */
    static @Nullable Variable dataBehind(Index index) {
        Variable source = index instanceof Index.Range
                ? null
                : Trees.root(index.children().get(0));
        return source != null
                        && source.origin() == Variable.Origin.DATA
                        && source.type().rank() > 0
                ? source
                : null;
    }

    /** Such a size, as {@code max(g)} is, comes from the rows but counts none of them. */
    private void countsLevels(Expr size) {
        levels.add(size);
        computedInts(size).forEach(count -> counts.put(count, NONE));
    }

    private List<Variable> computedInts(Expr size) {
        return dependencies.of(List.of(size)).stream()
                .filter(v -> v.origin() == Variable.Origin.TRANSFORMED_DATA && v.type() == Type.INT)
                .toList();
    }

    /** The axes among some dimensions. */
    static Set<String> present(List<String> dimensions) {
        Set<String> present = new LinkedHashSet<>(dimensions);
        present.remove(NONE);
        return present;
    }

    Stmt.@Nullable Declare declaration(Variable variable) {
        return introductions.get(variable) instanceof Stmt.Declare declare ? declare : null;
    }

    /** The value of a name that never has another, or null. */
    @Nullable
    Expr onlyValue(Variable variable) {
        Stmt first = introductions.get(variable);
        if (first instanceof Stmt.Let let) {
            return let.value();
        }
        return first instanceof Stmt.Declare declare
                        && dependencies.definitions(variable).size() == 1
                ? declare.initial()
                : null;
    }

    List<String> of(Variable variable) {
        Stmt first = introductions.get(variable);
        if (first instanceof Stmt.Let let) {
            return of(let.value());
        } else if (first instanceof Stmt.ForEach loop && variable.type().rank() > 0) {
            return of(loop.container()).subList(1, variable.type().rank() + 1);
        }
        List<Expr> sizes =
                first instanceof Stmt.Declare declare ? declare.sized().sizes() : List.of();
        return fitted(sizes.stream().map(this::counted).toList(), variable.type());
    }

    synchronized List<String> of(Expr expr) {
        List<String> dimensions = known.get(expr);
        if (dimensions == null) {
            dimensions = fitted(expr.type().rank() == 0 ? List.of() : infer(expr), expr.type());
            known.put(expr, dimensions);
        }
        return dimensions;
    }

    /** The axis that a loop runs along. */
    String of(Stmt loop) {
        if (loop instanceof Stmt.For range) {
            return counted(range.last());
        } else if (loop instanceof Stmt.ForEach each) {
            return of(each.container()).get(0);
        }
        List<String> compared = new ArrayList<>();
        if (loop instanceof Stmt.While conditional) {
            Trees.reads(List.of(conditional.condition())).forEach(variable -> compared.add(counted(variable)));
        }
        return first(compared);
    }

    /** The axis whose positions, or some of them, an int counts. */
    String counted(Expr count) {
        if (levels.contains(count)) {
            return NONE;
        } else if (count instanceof Expr.IntLiteral literal) {
            return axis(Integer.toString(literal.value()));
        } else if (count instanceof Expr.Read read) {
            return counted(read.variable());
        } else if (count instanceof Expr.Indexed) {
            return NONE;
        } else if (count.isMeasure() && !count.calls("num_elements")) {
            Expr measured = count.children().get(0);
            List<String> dimensions = of(measured);
            if (dimensions.size() == 1 && count.calls(measured.type().realPart() == Type.VECTOR ? "cols" : "rows")) {
                return NONE;
            }
            return dimensions.isEmpty() ? NONE : dimensions.get(count.calls("cols") ? dimensions.size() - 1 : 0);
        }
        List<String> sources = new ArrayList<>();
        for (Expr child : count.children()) {
            boolean isNumber = child instanceof Expr.IntLiteral;
            sources.add(isNumber ? NONE : child.type().rank() == 0 ? counted(child) : first(of(child)));
        }
        return first(sources);
    }

    private synchronized String counted(Variable variable) {
        if (variable.origin() == Variable.Origin.DATA || variable.type() != Type.INT) {
            return axis(variable.name());
        } else if (counts.putIfAbsent(variable, NONE) == null) {
            List<String> sources = new ArrayList<>();
            for (Stmt definition : dependencies.definitions(variable)) {
                if (!Dependencies.isLoop(definition)) {
                    Trees.expressions(definition).stream()
                            .filter(expr -> !(expr instanceof Expr.IntLiteral))
                            .forEach(expr -> sources.add(counted(expr)));
                    accumulating(definition).forEach(loop -> sources.add(of(loop)));
                }
            }
            counts.put(variable, first(sources));
        }
        return counts.getOrDefault(variable, NONE);
    }

    /** The loops around an assignment that its variable outlives, and that run along an axis which it does not. */
    List<Stmt> accumulating(Stmt definition) {
        Variable variable = Objects.requireNonNull(Dependencies.defined(definition));
        List<Stmt> around = dependencies.enclosing(definition);
        int outside = dependencies
                .enclosing(Objects.requireNonNull(introductions.get(variable)))
                .size();
        return around.subList(0, around.size() - outside).stream()
                .filter(loop -> !of(loop).equals(NONE) && !of(variable).contains(of(loop)))
                .toList();
    }

    /** The axes of which an element of a call's result may depend on every position. */
    Set<String> mixed(Expr.Call call) {
        String name = call.callee().name();
        List<String> all = new ArrayList<>();
        call.arguments().forEach(argument -> all.addAll(of(argument)));
        if (name.startsWith("linspaced_")) {
            return present(of(call));
        } else if (call.callee() instanceof UserFunction || all.isEmpty()) {
            return present(all);
        } else if (call.calls("multiply") && isProduct(call)) {
            int inner = call.arguments().get(0).type().rank();
            return present(
                    call.arguments().get(0).type().realPart() == Type.VECTOR
                            ? List.of()
                            : all.subList(inner - 1, inner + 1));
        } else if (name.startsWith("rows_dot") || name.startsWith("columns_dot")) {
            all.removeAll(of(call));
            return present(all);
        }
        boolean keepsPositions = (call.callee() instanceof Builtin builtin && builtin.isElementwise())
                || call.suffix() != Suffix.NONE
                || call.isMeasure()
                || KEEP_POSITIONS.stream().anyMatch(name::startsWith);
        return present(keepsPositions ? List.of() : all);
    }

    private List<String> infer(Expr expr) {
        if (expr instanceof Expr.Read read) {
            return of(read.variable());
        } else if (expr instanceof Expr.Indexed indexed) {
            return select(of(indexed.base()), indexed.indices());
        } else if (expr instanceof Expr.Aggregate && !expr.children().isEmpty()) {
            return SplitDensity.concat(List.of(NONE), of(expr.children().get(0)));
        }
        return expr instanceof Expr.Call call ? infer(call) : merged(expr);
    }

    private List<String> select(List<String> base, List<Index> indices) {
        List<String> kept = new ArrayList<>();
        for (int i = 0; i < base.size(); i++) {
            Index index = i < indices.size() ? indices.get(i) : null;
            if (index instanceof Index.Multiple multiple) {
                kept.add(of(multiple.positions()).get(0));
            } else if (!(index instanceof Index.Single)) {
                kept.add(base.get(i));
            }
        }
        return kept;
    }

    private List<String> infer(Expr.Call call) {
        String name = call.callee().name();
        List<Expr> arguments = call.arguments();
        List<String> front = arguments.isEmpty() ? List.of() : of(arguments.get(0));
        List<String> sizes = arguments.stream()
                .filter(argument -> argument.type() == Type.INT)
                .map(this::counted)
                .toList();
        if (call.callee() instanceof UserFunction) {
            return merged(call);
        } else if (name.equals("multiply") && isProduct(call)) {
            List<String> right = of(arguments.get(1));
            return call.type().realPart() == Type.MATRIX
                    ? List.of(front.get(0), right.get(right.size() - 1))
                    : List.of(call.type().realPart() == Type.VECTOR ? front.get(0) : right.get(1));
        } else if (name.equals("quantile")) {
            return of(arguments.get(1));
        } else if (name.equals("transpose") && front.size() == 2) {
            return List.of(front.get(1), front.get(0));
        } else if (name.equals("row") || name.equals("sub_row") || name.startsWith("columns_dot")) {
            return front.subList(front.size() - 1, front.size());
        } else if (name.equals("col") || name.equals("sub_col") || name.startsWith("rows_dot")) {
            return front.subList(0, 1);
        } else if (name.startsWith("rep_")) {
            boolean fromInt = arguments.get(0).type() == Type.INT;
            List<String> copies = sizes.subList(fromInt ? 1 : 0, sizes.size());
            return name.equals("rep_matrix") && arguments.get(0).type().realPart() == Type.VECTOR
                    ? SplitDensity.concat(front, copies)
                    : SplitDensity.concat(copies, front);
        } else if (name.startsWith("ode_") || name.startsWith("integrate_ode")) {
            return of(arguments.get(3));
        } else if (name.startsWith("csr_")
                || (front.isEmpty() && present(merged(call)).isEmpty())) {
            return sizes;
        }
        return merged(call);
    }

    /** Lies as its operands of the same rank do, or else along the first axis that any operand has. */
    private List<String> merged(Expr expr) {
        List<String> merged = new ArrayList<>();
        for (int i = 0; i < expr.type().rank(); i++) {
            List<String> offers = new ArrayList<>();
            for (Expr operand : expr.children()) {
                if (operand.type().rank() == expr.type().rank()) {
                    offers.add(of(operand).get(i));
                }
            }
            if (offers.isEmpty() && i == 0) {
                expr.children().forEach(operand -> offers.addAll(of(operand)));
            }
            merged.add(first(offers));
        }
        return merged;
    }

    private static boolean isProduct(Expr.Call multiply) {
        return multiply.arguments().stream().noneMatch(factor -> factor.type().rank() == 0);
    }

    private String axis(String spelling) {
        return axes.contains(spelling) ? spelling : NONE;
    }

    private static String first(List<String> dimensions) {
        return present(dimensions).stream().findFirst().orElse(NONE);
    }

    private static List<String> fitted(List<String> dimensions, Type type) {
        List<String> padded = new ArrayList<>(dimensions);
        padded.addAll(Collections.nCopies(type.rank(), NONE));
        return List.copyOf(padded.subList(0, type.rank()));
    }
}
