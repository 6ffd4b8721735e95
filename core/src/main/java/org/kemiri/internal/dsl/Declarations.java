package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.ModelException;
import org.kemiri.Program;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.law.Censored;
import org.kemiri.internal.law.Hurdle;
import org.kemiri.internal.program.CompiledProgram;
import org.kemiri.internal.spi.Language.Quantity;
import org.kemiri.internal.spi.Language.Rule;
import org.kemiri.internal.spi.Language.Size;
import org.kemiri.internal.spi.Language.Statements;

/** Collects a model's statements in order, and refuses each mistake on the line that makes it. */
final class Declarations implements Statements<Program> {
    private final List<Axis> axes = new ArrayList<>();
    private final List<Declaration> statements = new ArrayList<>();
    private final Map<String, String> places = new HashMap<>();
    private final Set<Term> variables = new HashSet<>();

    /** The variables that binding gives whole. */
    private final Set<Term> known = new HashSet<>();

    private final Map<Declaration, States> states = new HashMap<>();

    @Override
    public Axis dim(Size size) {
        Axis axis = (Axis) size;
        claim(axis.name());
        axes.add(axis);
        variables.add(axis.size());
        known.add(axis.size());
        return axis;
    }

    @Override
    public Term data(String name, boolean integer, List<Size> along, @Nullable Size range) {
        Term term = Term.variable(name, integer ? Type.INT : Type.REAL, axes(along));
        return add(new Declaration(Declaration.Kind.DATA, name, term, (Axis) range, null));
    }

    @Override
    public Term derived(String name, Quantity formula) {
        return add(new Declaration(Declaration.Kind.DERIVED, name, ((Term) formula).named(name), null, null));
    }

    @Override
    public void factor(String name, Quantity logDensity) {
        add(new Declaration(Declaration.Kind.FACTOR, name, ((Term) logDensity).named(name), null, null));
    }

    @Override
    public Term parameter(String name, List<Size> along, Rule rule) {
        Specification prior = (Specification) rule;
        LawTerm law = prior.law();
        if (law.has(Censored.class)) {
            throw Mistake.of(name + " is a parameter, so it cannot be censored. To bound it, use above or below");
        }
        if (law.has(Hurdle.class)) {
            throw Mistake.of(
                    name + " is a parameter, so it cannot be exactly 0. Multiply it by a bernoulli parameter instead");
        } else if (prior.allowsMissing()) {
            throw Mistake.of(name + " is a parameter; allowMissing() is for observed data");
        } else if (prior.nonCentred() && !law.canBeNonCentred()) {
            throw Mistake.of(name + " cannot be non-centred: " + law + " is not a shifted and scaled standard form");
        } else if (prior.standardName() != null) {
            claim(prior.standardName());
        }
        return random(Declaration.Kind.PARAMETER, name, axes(along), prior);
    }

    @Override
    public Term observed(String name, List<Size> along, Rule rule) {
        Specification likelihood = (Specification) rule;
        if (likelihood.nonCentred()) {
            throw Mistake.of(name + " is observed; nonCentred() is for parameters");
        } else if (likelihood.allowsMissing()) {
            if (likelihood.law().rank() > 0 || along.isEmpty()) {
                throw Mistake.of("allowMissing() needs elements with a distribution each, which " + name + " lacks");
            }
            claim(name + "_missing");
        }
        return random(Declaration.Kind.OBSERVED, name, axes(along), likelihood);
    }

    private static List<Axis> axes(List<Size> sizes) {
        return JavaLanguage.cast(sizes, Axis.class);
    }

    private Term random(Declaration.Kind kind, String name, List<Axis> along, Specification specification) {
        LawTerm law = specification.law();
        law.checkAxes(name, along);
        if (law.panel != null && !known.containsAll(Term.leaves(List.of(law.panel.index())))) {
            throw Mistake.of("the groups of " + name + " must be this model's data, with no gaps, which "
                    + law.panel.index() + " is not");
        }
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
            if (leaf.isCurrent()) {
                if (!statement.isRandom()
                        || !statement.law().isSeries()
                        || !statement.axes().equals(leaf.dropped())) {
                    Panel panel = statement.isRandom() ? statement.law().panel : null;
                    throw Mistake.of(statement.name + " uses current("
                            + leaf.inputs().get(0) + "), but nothing here steps along " + leaf.dropped()
                            + (panel != null && leaf.dropped().contains(panel.groups())
                                    ? ". Look the group's value up for each row first, with at(" + panel.index() + ")"
                                    : ". It serves in a scan, an ode, a series and a distribution of your own"));
                }
            } else if (leaf.isSymbol()
                    && !(statement.isRandom() && statement.law().symbols.contains(leaf))) {
                throw Mistake.of(statement.name + " uses the argument of a lambda outside its series, scan or ode");
            } else if (!leaf.isSymbol() && !variables.contains(leaf)) {
                throw Mistake.of(statement.name + " uses " + leaf + ", which belongs to another model");
            }
        }
        claim(statement.name);
        statements.add(statement);
        variables.add(statement.term);
        if (statement.isInput() && !statement.allowsMissing()) {
            known.add(statement.term);
        } else if (statement.isDiscreteUnknown()) {
            claim(statement.probabilityName());
            states.put(statement, States.of(statement, known::contains));
        }
        if (!states.isEmpty()) {
            requireSummable();
        }
        return statement.term;
    }

    private void requireSummable() {
        try {
            var unused = new SumOrder(statements, states);
        } catch (Dependence.Tangle tangle) {
            throw Mistake.of(String.valueOf(tangle.getMessage()));
        }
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

    @Override
    public @Nullable Term find(String name) {
        Declaration statement = statement(name);
        return statement == null || statement.kind == Declaration.Kind.FACTOR ? null : statement.term;
    }

    @Override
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

    @Override
    public Program compile(String name) {
        if (statements.isEmpty()) {
            throw new ModelException(name + " declares no variables. Declare them in its fields or its constructor");
        }
        return CompiledProgram.of(ModelSource.of(new Graph(name, axes, statements, new SumOrder(statements, states))));
    }
}
