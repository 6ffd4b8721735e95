package org.kemiri.internal.model.analysis;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Rewriter;
import org.kemiri.internal.model.tree.SizedType;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Variable;

/** Cuts statements down to those that compute some variables, and a chosen few others. */
public final class Slicer {
    private static final Rewriter WITHOUT_CONSTRAINTS = new Rewriter() {
        @Override
        protected Constraint constraint(Constraint constraint) {
            return Constraint.Structure.NONE;
        }
    };

    private final Set<Variable> needed;
    private final IdentityHashMap<Stmt, Stmt> replacements = new IdentityHashMap<>();

    /** {@code needed} must hold all that its members and the chosen statements depend on. */
    public Slicer(Set<Variable> needed) {
        this.needed = needed;
    }

    /** The statements that pass a test, with those that compute what they read. */
    public static List<Stmt> around(List<Stmt> statements, Predicate<Stmt> test) {
        var dependencies = new Dependencies(statements);
        Set<Variable> read = new HashSet<>();
        var slicer = new Slicer(read);
        Trees.visit(statements, statement -> {
            if (test.test(statement)) {
                slicer.put(statement, statement);
                read.addAll(dependencies.direct(statement));
            }
        });
        read.addAll(dependencies.closure(read));
        return slicer.slice(statements);
    }

    /** Chooses a statement, which the slice will hold as {@code replacement}. */
    public void put(Stmt original, Stmt replacement) {
        replacements.put(original, replacement);
    }

    public boolean has(Stmt original) {
        return replacements.containsKey(original);
    }

    public static Stmt.Declare unconstrained(Stmt.Declare declaration) {
        SizedType sized = WITHOUT_CONSTRAINTS.sized(declaration.sized());
        return new Stmt.Declare(declaration.variable(), sized, declaration.initial(), declaration.span());
    }

    /** The slice, in which declarations have lost their constraints. */
    public List<Stmt> slice(List<Stmt> statements) {
        return statements.stream()
                .filter(statement -> matters(statement) || Dependencies.jumpsOut(statement))
                .map(this::cut)
                .toList();
    }

    private boolean matters(Stmt statement) {
        if (replacements.containsKey(statement)) {
            return true;
        }
        List<Stmt> nested = Trees.nested(statement);
        Variable defined = Dependencies.defined(statement);
        return nested.isEmpty()
                ? defined != null && needed.contains(defined)
                : nested.stream().anyMatch(this::matters);
    }

    private Stmt cut(Stmt statement) {
        Stmt replacement = replacements.get(statement);
        if (replacement != null) {
            return replacement;
        }
        return statement instanceof Stmt.Declare declaration
                ? unconstrained(declaration)
                : Trees.mapNested(statement, this::slice);
    }
}
