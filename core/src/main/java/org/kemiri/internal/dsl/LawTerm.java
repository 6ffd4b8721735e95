package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.law.Categories;
import org.kemiri.internal.law.Custom;
import org.kemiri.internal.law.JointFamily;
import org.kemiri.internal.law.Law;
import org.kemiri.internal.law.ScalarLaw;

/** A distribution as a model writes it: a law, or a series of them, with terms for arguments. Immutable. */
final class LawTerm {
    /**
     * One of the flat list of arguments that a {@link Law} takes.
     *
     * @param own the axes that it keeps when it is taken at one element of the variable
     * @param owner the distribution to which the model gave it
     */
    record Argument(Term term, Role role, List<Axis> own, String owner) {
        enum Role {
            ELEMENTS,
            /** It may be infinite. */
            LIMIT,
            /** It says how an observation was recorded, and no draw reads it. */
            FLAG,
            /** All the elements share it. */
            WHOLE
        }
    }

    final String name;

    /** Its own, as they were written. */
    final List<Term> arguments;

    final List<LawTerm> parts;

    /** Null for a series, whose parts have the laws. */
    final @Nullable Law law;

    final List<Argument> operands;

    /** The arguments of a series' lambdas. */
    final List<Term> symbols;

    /** Not null if it is the law of a Gaussian process, which says how it goes on to new rows. */
    final @Nullable GaussianProcess process;

    /** Not null if it is a series that each group of the rows has to itself. */
    final @Nullable Panel panel;

    LawTerm(
            String name,
            List<Term> arguments,
            List<LawTerm> parts,
            @Nullable Law law,
            List<Argument> operands,
            List<Term> symbols) {
        this(name, arguments, parts, law, operands, symbols, null, null);
    }

    private LawTerm(
            String name,
            List<Term> arguments,
            List<LawTerm> parts,
            @Nullable Law law,
            List<Argument> operands,
            List<Term> symbols,
            @Nullable GaussianProcess process,
            @Nullable Panel panel) {
        this.panel = panel;
        this.process = process;
        this.name = name;
        this.arguments = List.copyOf(arguments);
        this.parts = List.copyOf(parts);
        this.law = law;
        this.operands = List.copyOf(operands);
        this.symbols = List.copyOf(symbols);
    }

    LawTerm of(GaussianProcess origin) {
        return new LawTerm(name, arguments, parts, law, operands, symbols, origin, null);
    }

    LawTerm per(Panel groups) {
        if (!isSeries() || panel != null) {
            throw Mistake.of(
                    panel != null
                            ? "per(...) is given twice; make one index of the two"
                            : "per(...) gives each group a markov series or a recurrence of its own, but " + this
                                    + " is neither. To look a group's value up for each row, use at(index)");
        }
        return new LawTerm(name, arguments, parts, law, operands, symbols, null, groups);
    }

    /** Of a recurrence, whose arguments are the first states and then their updates; else 0. */
    int stateCount() {
        return isSeries() ? arguments.size() / 2 : 0;
    }

    boolean isSeries() {
        return law == null;
    }

    boolean isScalar() {
        return law instanceof ScalarLaw;
    }

    ScalarLaw scalar() {
        return (ScalarLaw) Objects.requireNonNull(law);
    }

    /** The number of trailing axes that make up one observation. */
    int rank() {
        return law == null ? 0 : law.rank();
    }

    Type type() {
        return law == null ? parts.get(0).type() : law.type();
    }

    /** The axis whose positions are the law's values. */
    @Nullable
    Axis range() {
        return law instanceof Categories
                ? operands.get(0).own().get(0)
                : parts.isEmpty() ? null : parts.get(0).range();
    }

    boolean canBeNonCentred() {
        return law == null ? parts.stream().allMatch(LawTerm::canBeNonCentred) : law.canBeNonCentred();
    }

    /** Whether every real number is in the support of each element, whatever the arguments. */
    boolean isUnbounded() {
        return law == null ? parts.stream().allMatch(LawTerm::isUnbounded) : isScalar() && scalar().isUnbounded();
    }

    /** The same for the positive numbers. */
    boolean isPositive() {
        return law == null ? parts.stream().allMatch(LawTerm::isPositive) : isScalar() && scalar().isPositive();
    }

    /** Whether it, or a law that it is made of, is of this kind. */
    boolean has(Class<? extends Law> kind) {
        return kind.isInstance(law) || parts.stream().anyMatch(part -> part.has(kind));
    }

    /** Every term that it reads. */
    List<Term> terms() {
        List<Term> terms = new ArrayList<>(arguments);
        for (LawTerm part : parts) {
            terms.addAll(part.terms());
        }
        if (panel != null) {
            terms.add(panel.index());
        }
        return terms;
    }

    /** The arguments that have a role and are no constants, in all the steps of a series. */
    List<Term> terms(Argument.Role role) {
        List<Term> terms = new ArrayList<>();
        for (Argument operand : allOperands()) {
            if (operand.role() == role && !operand.term().isConstant()) {
                terms.add(operand.term());
            }
        }
        return terms;
    }

    private List<Argument> allOperands() {
        List<Argument> all = new ArrayList<>(operands);
        for (LawTerm part : isSeries() ? parts : List.<LawTerm>of()) {
            all.addAll(part.operands);
        }
        return all;
    }

    /** The axes whose positions it ties together, so that they must be the same in a prediction. */
    List<Axis> spans(List<Axis> axes) {
        List<Axis> spans = new ArrayList<>(axes.subList(axes.size() - rank(), axes.size()));
        allOperands().forEach(operand -> spans.addAll(operand.own()));
        return spans;
    }

    /** Throws unless a variable along {@code axes} can have this distribution. */
    void checkAxes(String variable, List<Axis> axes) {
        if (process != null && !axes.equals(List.of(process.axis()))) {
            throw Mistake.of("a Gaussian process lies along the dim of its points, " + process.axis() + ", but "
                    + variable + " along " + axes);
        } else if (isSeries() && axes.size() != 1) {
            throw Mistake.of("a series lies along one dim, but " + variable + " has " + axes.size());
        } else if (panel != null && !panel.index().axes().equals(axes)) {
            throw Mistake.of(variable + " lies along " + axes + ", but " + panel.index() + ", which groups it, along "
                    + panel.index().axes());
        } else if (panel == null
                && Term.leaves(arguments.subList(0, stateCount())).stream().anyMatch(Term::isCurrent)) {
            throw Mistake.of("the first state of " + variable + " comes before any step, so it cannot use current(...)."
                    + " For one element of a vector, use at(position)");
        } else if (axes.size() < rank() || (rank() == 2 && axes.get(0) != axes.get(1))) {
            throw Mistake.of(this + " is the distribution of " + (rank() == 1 ? "a vector" : "a square matrix")
                    + ", so " + variable + " needs " + (rank() == 1 ? "a dim" : "the same dim twice"));
        } else if (law instanceof JointFamily joint && axes.size() > rank() && !joint.takesRows()) {
            throw Mistake.of(this + " is the distribution of one vector, so " + variable + " needs a single dim");
        }
        for (Term argument : isSeries() ? arguments : List.<Term>of()) {
            checkFits(argument, name, variable, axes);
        }
        for (Argument operand : allOperands()) {
            Term term = operand.term();
            if (operand.role() != Argument.Role.WHOLE) {
                List<Axis> all = new ArrayList<>(axes);
                for (Axis axis : operand.own()) {
                    if (axes.contains(axis)) {
                        throw Mistake.of(
                                variable + " lies along " + axis + ", so its categories need a dim of their own");
                    }
                    all.add(axis);
                }
                checkFits(term, operand.owner(), variable, all);
            } else if (rank() > 0 && term.rank() == 2 && term.axes().get(0) != axes.get(axes.size() - 1)) {
                throw Mistake.of("the last dim of " + variable + " is " + axes.get(axes.size() - 1) + ", but " + term
                        + " lies along " + term.axes());
            }
        }
    }

    private static void checkFits(Term argument, String owner, String variable, List<Axis> axes) {
        if (!At.fits(argument.axes(), axes)) {
            throw Mistake.of(variable + (axes.isEmpty() ? " is a single number" : " lies along " + axes) + ", but "
                    + argument + ", an argument of " + owner + ", lies along " + argument.axes()
                    + ". To look a group's value up for each row, use at(index)");
        }
    }

    /** What its text leaves out: the digests of the user's own distributions in it. */
    String digests() {
        return name.substring(Term.withoutDigest(name).length())
                + parts.stream().map(LawTerm::digests).collect(Collectors.joining());
    }

    /** Saved fits know their model by this text. */
    @Override
    public String toString() {
        if (law instanceof Custom own) {
            return own.name();
        }
        StringJoiner text = new StringJoiner(", ", name + "(", ")");
        parts.forEach(part -> text.add(part.toString()));
        arguments.forEach(argument -> text.add(argument.toString()));
        return text + (panel == null ? "" : ".per(" + panel.index() + ")");
    }
}
