package org.kemiri.internal.model.analysis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Variable;

/**
 * Which variables can influence which, through values or through control. The order of statements
 * is ignored, so a dependence may be reported that never happens, but none is missed.
 */
public final class Dependencies {
    private final Map<Variable, Set<Variable>> inputs = new HashMap<>();
    private final Map<Variable, List<Stmt>> definitions = new HashMap<>();
    private final IdentityHashMap<Stmt, Stmt> parents = new IdentityHashMap<>();
    private final IdentityHashMap<Stmt, Set<Variable>> guards = new IdentityHashMap<>();

    public Dependencies(List<Stmt> statements) {
        Trees.visit(statements, outer -> Trees.nested(outer).forEach(inner -> parents.put(inner, outer)));
        Trees.visit(statements, this::noteGuards);
        Trees.visit(statements, this::noteDefinition);
    }

    /** The variable that a statement declares or assigns, if any. */
    public static @Nullable Variable defined(Stmt statement) {
        if (statement instanceof Stmt.Declare declare) {
            return declare.variable();
        } else if (statement instanceof Stmt.Let let) {
            return let.variable();
        } else if (statement instanceof Stmt.For loop) {
            return loop.variable();
        } else if (statement instanceof Stmt.ForEach loop) {
            return loop.variable();
        }
        return statement instanceof Stmt.Assign assign ? Trees.root(assign.place()) : null;
    }

    public static boolean isLoop(Stmt statement) {
        return statement instanceof Stmt.For || statement instanceof Stmt.ForEach || statement instanceof Stmt.While;
    }

    /** Whether a statement holds a break or continue that leaves it. */
    public static boolean jumpsOut(Stmt statement) {
        return statement instanceof Stmt.Break
                || statement instanceof Stmt.Continue
                || (!isLoop(statement) && Trees.nested(statement).stream().anyMatch(Dependencies::jumpsOut));
    }

    /** The statements that declare or assign a variable, in order. */
    public List<Stmt> definitions(Variable variable) {
        return definitions.getOrDefault(variable, List.of());
    }

    /** The statements around one, from the inside out. */
    public List<Stmt> enclosing(Stmt statement) {
        return Stream.iterate(parents.get(statement), Objects::nonNull, parents::get)
                .toList();
    }

    /** All that decides whether, and how often, a statement runs. */
    public Set<Variable> ofControl(Stmt statement) {
        return closure(directControl(statement));
    }

    /** All that the values of expressions depend on. */
    public Set<Variable> of(List<Expr> expressions) {
        return closure(Trees.reads(expressions));
    }

    /** All that a statement's effect depends on. */
    public Set<Variable> of(Stmt statement) {
        return closure(direct(statement));
    }

    /** A statement, and the definitions of all that it depends on. */
    public Stream<Stmt> sources(Stmt statement) {
        return Stream.concat(Stream.of(statement), of(statement).stream().flatMap(v -> definitions(v).stream()));
    }

    /** The variables that a statement, or a condition that governs it, mentions. */
    public Set<Variable> direct(Stmt statement) {
        Set<Variable> direct = directControl(statement);
        direct.addAll(Trees.reads(Trees.expressions(statement)));
        return direct;
    }

    /** The variables themselves and all that they depend on. */
    public Set<Variable> closure(Collection<Variable> variables) {
        return reach(variables, inputs);
    }

    /** The variables themselves and all that depend on them. */
    public Set<Variable> dependents(Collection<Variable> variables) {
        Map<Variable, Set<Variable>> users = new HashMap<>();
        inputs.forEach((user, used) -> used.forEach(
                input -> users.computeIfAbsent(input, v -> new HashSet<>()).add(user)));
        return reach(variables, users);
    }

    private static Set<Variable> reach(Collection<Variable> variables, Map<Variable, Set<Variable>> edges) {
        Set<Variable> reached = new LinkedHashSet<>(variables);
        Deque<Variable> pending = new ArrayDeque<>(reached);
        while (!pending.isEmpty()) {
            for (Variable next : edges.getOrDefault(pending.pop(), Set.of())) {
                if (reached.add(next)) {
                    pending.push(next);
                }
            }
        }
        return reached;
    }

    private Set<Variable> directControl(Stmt statement) {
        Set<Variable> control = new LinkedHashSet<>();
        enclosing(statement).forEach(outer -> control.addAll(guards.getOrDefault(outer, Set.of())));
        return control;
    }

    /** The conditions around a break or continue govern the whole of its loop. */
    private void noteGuards(Stmt statement) {
        if (!Trees.nested(statement).isEmpty()) {
            guards.put(statement, Trees.reads(Trees.expressions(statement)));
        } else if (jumpsOut(statement)) {
            Set<Variable> conditions = new LinkedHashSet<>();
            for (Stmt outer : enclosing(statement)) {
                Set<Variable> own = Objects.requireNonNull(guards.get(outer));
                if (isLoop(outer)) {
                    own.addAll(conditions);
                    break;
                }
                conditions.addAll(own);
            }
        }
    }

    private void noteDefinition(Stmt statement) {
        Variable variable = defined(statement);
        if (variable == null) {
            return;
        }
        definitions.computeIfAbsent(variable, v -> new ArrayList<>()).add(statement);
        Stmt plain = statement instanceof Stmt.Declare declare ? Slicer.unconstrained(declare) : statement;
        Set<Variable> direct = inputs.computeIfAbsent(variable, v -> new LinkedHashSet<>());
        direct.addAll(Trees.reads(Trees.expressions(plain)));
        direct.addAll(directControl(statement));
    }
}
