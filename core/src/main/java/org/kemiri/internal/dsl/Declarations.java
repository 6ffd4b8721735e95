package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.ModelException;
import org.kemiri.internal.ir.Source;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.law.Censored;

/** Collects a model's statements in order, and refuses each mistake on the line that makes it. */
public final class Declarations {
    private final List<Axis> axes = new ArrayList<>();
    private final List<Declaration> statements = new ArrayList<>();
    private final Map<String, String> places = new HashMap<>();
    private final Set<Term> variables = new HashSet<>();

    public Axis axis(Axis axis) {
        claim(axis.name());
        axes.add(axis);
        variables.add(axis.size());
        return axis;
    }

    /** @param range the axis that an index points into */
    public Term data(String name, Type type, List<Axis> along, @Nullable Axis range) {
        return add(new Declaration(Declaration.Kind.DATA, name, Term.variable(name, type, along), range, null));
    }

    public Term derived(String name, Term formula) {
        return add(new Declaration(Declaration.Kind.DERIVED, name, formula.named(name), null, null));
    }

    public void factor(String name, Term logDensity) {
        add(new Declaration(Declaration.Kind.FACTOR, name, logDensity.named(name), null, null));
    }

    public Term parameter(String name, List<Axis> along, Specification prior) {
        LawTerm law = prior.law();
        if (law.has(Censored.class)) {
            throw Mistake.of(name + " is a parameter, so it cannot be censored. To bound it, use above or below");
        }
        if (prior.allowsMissing()) {
            throw Mistake.of(name + " is a parameter; allowMissing() is for observed data");
        } else if (prior.nonCentred() && !law.canBeNonCentred()) {
            throw Mistake.of(name + " cannot be non-centred: " + law + " is not a shifted and scaled standard form");
        } else if (prior.standardName() != null) {
            claim(prior.standardName());
        }
        return random(Declaration.Kind.PARAMETER, name, along, prior);
    }

    public Term observed(String name, List<Axis> along, Specification likelihood) {
        if (likelihood.nonCentred()) {
            throw Mistake.of(name + " is observed; nonCentred() is for parameters");
        } else if (likelihood.allowsMissing()) {
            if (likelihood.law().rank() > 0 || along.isEmpty()) {
                throw Mistake.of("allowMissing() needs elements with a distribution each, which " + name + " lacks");
            }
            claim(name + "_missing");
        }
        return random(Declaration.Kind.OBSERVED, name, along, likelihood);
    }

    private Term random(Declaration.Kind kind, String name, List<Axis> along, Specification specification) {
        LawTerm law = specification.law();
        law.checkAxes(name, along);
        return add(new Declaration(kind, name, Term.variable(name, law.type(), along), law.range(), specification));
    }

    private Term add(Declaration statement) {
        List<Term> reads = new ArrayList<>(statement.arguments());
        for (Axis axis : statement.axes()) {
            reads.add(axis.size());
        }
        if (statement.range != null) {
            reads.add(statement.range.size());
        }
        for (Term leaf : Term.leaves(reads)) {
            if (leaf.isSymbol()
                    && !(statement.isRandom() && statement.law().symbols.contains(leaf))) {
                throw Mistake.of(statement.name + " uses the argument of a series' lambda outside that series");
            } else if (!leaf.isSymbol() && !variables.contains(leaf)) {
                throw Mistake.of(statement.name + " uses " + leaf + ", which belongs to another model");
            }
        }
        claim(statement.name);
        statements.add(statement);
        variables.add(statement.term);
        return statement.term;
    }

    /** Names become column names in Stan CSV, where dots, brackets and a final __ have meanings of their own. */
    private void claim(String name) {
        boolean valid = !name.isEmpty() && Character.isLetter(name.charAt(0)) && !name.endsWith("__");
        for (int i = 0; i < name.length(); i++) {
            valid &= Character.isLetterOrDigit(name.charAt(i)) || name.charAt(i) == '_';
        }
        if (!valid) {
            throw Mistake.of("\"" + name + "\" cannot be a name: start with a letter, go on with letters, digits and _,"
                    + " and do not end with __");
        }
        String earlier = places.putIfAbsent(name, Mistake.caller());
        if (earlier != null) {
            throw Mistake.of("the name " + name + " is already taken, at " + earlier);
        }
    }

    /** The term that has this name, or null. */
    public @Nullable Term find(String name) {
        Declaration statement = statement(name);
        return statement == null || statement.kind == Declaration.Kind.FACTOR ? null : statement.term;
    }

    /** The axis that the named index points into, or null if it is no index. */
    public @Nullable Axis rangeOf(String name) {
        Declaration statement = statement(name);
        return statement == null ? null : statement.range;
    }

    private @Nullable Declaration statement(String name) {
        for (Declaration statement : statements) {
            if (statement.name.equals(name)) {
                return statement;
            }
        }
        return null;
    }

    /** The model as it now stands. */
    public Source source(String name) {
        if (statements.isEmpty()) {
            throw new ModelException(name + " declares no variables. Declare them in its fields or its constructor");
        }
        return ModelSource.of(new Graph(name, axes, statements));
    }
}
