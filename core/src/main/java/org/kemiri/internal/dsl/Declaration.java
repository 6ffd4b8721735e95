package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.model.predict.TaskTree;
import org.kemiri.internal.model.tree.Span;

/** One named statement of a model. Compared by identity. */
final class Declaration {
    enum Kind {
        DATA,
        PARAMETER,
        DERIVED,
        OBSERVED,
        FACTOR
    }

    final Kind kind;
    final String name;
    final String where;
    final Span place;
    final Term term;

    /** The axis that an index points into. Its values count from 0 inside a procedure, and from 1 outside. */
    final @Nullable Axis range;

    private final @Nullable Specification specification;

    Declaration(Kind kind, String name, Term term, @Nullable Axis range, @Nullable Specification specification) {
        this.kind = kind;
        this.name = name;
        this.term = term;
        this.range = range;
        this.specification = specification;
        place = UserLine.find();
        where = place.toString();
    }

    private Declaration(Declaration same, LawTerm law) {
        kind = same.kind;
        name = same.name;
        term = same.term;
        range = same.range;
        where = same.where;
        place = same.place;
        specification = new Specification(law, false, null, same.allowsMissing());
    }

    /** The same variable, as another task sees it. */
    Declaration with(LawTerm law) {
        return new Declaration(this, law);
    }

    /** Whether the density sums it out. */
    boolean isDiscreteUnknown() {
        return kind == Kind.PARAMETER && term.type() == Type.INT;
    }

    boolean isChain() {
        return isDiscreteUnknown() && law().isSeries();
    }

    /** What the probabilities of the values of a discrete unknown are called. */
    String probabilityName() {
        return name + TaskTree.PROBABILITIES;
    }

    List<Axis> axes() {
        return term.axes();
    }

    boolean isInput() {
        return kind == Kind.DATA || kind == Kind.OBSERVED;
    }

    boolean isRandom() {
        return specification != null;
    }

    LawTerm law() {
        return Objects.requireNonNull(specification).law();
    }

    boolean isNonCentred() {
        return specification != null && specification.nonCentred();
    }

    @Nullable
    String standardName() {
        return specification == null ? null : specification.standardName();
    }

    boolean allowsMissing() {
        return specification != null && specification.allowsMissing();
    }

    /** What the missing elements are called when they are parameters. */
    String missingName() {
        return name + "_missing";
    }

    /** The terms that this statement reads. */
    List<Term> arguments() {
        return specification == null ? term.inputs() : specification.law().terms();
    }

    /** The terms that a draw of it reads. */
    List<Term> termsOfDraw() {
        List<Term> terms = law().terms();
        law().terms(LawTerm.Argument.Role.FLAG).forEach(terms::remove);
        return terms;
    }

    /** The same text for statements that mean the same, wherever they stand. */
    String statement() {
        List<String> sizes = new ArrayList<>();
        for (Axis axis : axes()) {
            sizes.add(axis.spelling());
        }
        String head = kind.name().toLowerCase(Locale.ROOT)
                + (term.type() == Type.INT ? " integer " : " ")
                + name
                + (sizes.isEmpty() ? "" : sizes)
                + (range == null ? "" : " into " + range.spelling());
        if (kind == Kind.DATA) {
            return head;
        }
        String text = specification == null ? head + " = " + arguments().get(0) : head + " ~ " + specification;
        String digests = specification == null ? "" : specification.law().digests();
        boolean isAbridged = text.contains("...")
                || !digests.isEmpty()
                || Term.ancestry(arguments()).stream().anyMatch(Term::hasDigest);
        return isAbridged ? text + " #" + Long.toHexString(Term.hash(digests, arguments())) : text;
    }
}
