package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.kemiri.internal.dist.Definition;
import org.kemiri.internal.dist.Family;
import org.kemiri.internal.dist.Parameter;
import org.kemiri.internal.dist.multivariate.Multivariate;
import org.kemiri.internal.dist.registry.Families;
import org.kemiri.internal.dsl.LawTerm.Argument;
import org.kemiri.internal.dsl.LawTerm.Argument.Role;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.law.Blend;
import org.kemiri.internal.law.Categories;
import org.kemiri.internal.law.Censored;
import org.kemiri.internal.law.FamilyLaw;
import org.kemiri.internal.law.Hurdle;
import org.kemiri.internal.law.JointFamily;
import org.kemiri.internal.law.Law;
import org.kemiri.internal.law.Mixture;
import org.kemiri.internal.law.Rating;
import org.kemiri.internal.law.Sorted;
import org.kemiri.internal.law.Truncated;
import org.kemiri.internal.law.Zero;
import org.kemiri.internal.model.code.Spelling;
import org.kemiri.util.internal.Plural;

/** The ways to write a distribution. Each refuses what makes no sense. */
final class LawTerms {
    private static final Term NO_LOWER = Term.constant(Type.REAL, Double.NEGATIVE_INFINITY);
    private static final Term NO_UPPER = Term.constant(Type.REAL, Double.POSITIVE_INFINITY);
    static final Term NO_FLAG = Term.constant(Type.INT, 0);

    private LawTerms() {}

    /** Any registered family, by its name in Stan. */
    static LawTerm family(String name, boolean isDiscrete, List<Term> arguments) {
        Definition family = Families.find(name);
        if (family == null) {
            throw Mistake.of("no family is called " + name + Spelling.didYouMean(name, Families.names()));
        } else if (family instanceof Multivariate
                && (family.isDiscrete() || family.draws().isEmpty())) {
            throw Mistake.of(name + " cannot be named in a Java model, whose multivariate families are those of real"
                    + " numbers that have random draws. Use categorical(...), orderedLogistic(...) or a Stan program");
        } else if (family.isDiscrete() != isDiscrete) {
            throw Mistake.of(
                    name + (isDiscrete ? " is not discrete: use continuous(...)" : " is discrete: use discrete(...)"));
        }
        int count = family.ranks().size() - 1;
        if (arguments.size() != count) {
            throw Mistake.of(name + " takes " + Plural.count(count, "argument") + ", but got " + arguments.size());
        }
        return family instanceof Family scalar
                ? univariate(scalar, arguments)
                : joint((Multivariate) family, arguments);
    }

    private static LawTerm univariate(Family family, List<Term> given) {
        List<Term> arguments = new ArrayList<>();
        for (Parameter parameter : family.parameters()) {
            Term argument = given.get(arguments.size());
            if (parameter.isInteger() && argument.type() != Type.INT) {
                if (!Formulas.isWhole(argument)) {
                    throw Mistake.of("the " + parameter.name() + " of " + family + " must be integer data, which "
                            + argument + " is not. Sums, differences and products of integers serve too");
                }
                argument = argument.isConstant()
                        ? Term.constant(Type.INT, Double.parseDouble(argument.toString()))
                        : Formulas.rounded(argument, false);
            }
            arguments.add(argument);
        }
        List<Role> roles = Collections.nCopies(arguments.size(), Role.ELEMENTS);
        return of(family.name(), new FamilyLaw(family), List.of(), arguments, roles);
    }

    /** A vector argument lies along the variable's dims, and all its rows share a number or a matrix. */
    private static LawTerm joint(Multivariate family, List<Term> arguments) {
        JointFamily law = new JointFamily(family);
        List<Role> roles = new ArrayList<>();
        for (int rank : law.ranks()) {
            Term argument = arguments.get(roles.size());
            if (rank != 1 && argument.rank() != rank) {
                throw Mistake.of("argument " + (roles.size() + 1) + " of " + family.name() + " must be "
                        + (rank == 0 ? "one number" : "a matrix") + ", which " + argument + " is not");
            } else if (rank == 2) {
                MatrixFormulas.square(family.name(), argument);
            }
            roles.add(rank == 1 ? Role.ELEMENTS : Role.WHOLE);
        }
        return of(family.name(), law, List.of(), arguments, roles);
    }

    /** The categories are the last axis. */
    static LawTerm categorical(Term probabilities) {
        return ofLogProbabilities(Formulas.logOfSimplex(probabilities));
    }

    static LawTerm categoricalLogit(Term logits) {
        return ofLogProbabilities(Formulas.logSoftmax(logits));
    }

    private static LawTerm ofLogProbabilities(Term logs) {
        var operand = new Argument(logs, Role.ELEMENTS, List.of(logs.axes().get(logs.rank() - 1)), "categorical");
        return new LawTerm("categorical", List.of(logs), List.of(), new Categories(), List.of(operand), List.of());
    }

    static LawTerm orderedLogistic(Term location, Term cuts) {
        return of(
                "ordered_logistic",
                new Rating(),
                List.of(),
                List.of(location, cuts),
                List.of(Role.ELEMENTS, Role.WHOLE));
    }

    static LawTerm sorted(LawTerm each) {
        if (!each.scalar().isPositive() && !each.isUnbounded()) {
            throw Mistake.of("ordered() needs a distribution over all numbers or all positive ones, unlike " + each);
        }
        for (Term argument : each.terms()) {
            if (argument.rank() > 0) {
                throw Mistake.of("ordered() sorts draws from one distribution, so " + argument + " must be one number");
            }
        }
        return of("ordered", new Sorted(each.scalar()), List.of(each), List.of(), List.of());
    }

    /** @param isLower whether the bound is the least value, or else the greatest */
    static LawTerm truncated(LawTerm old, Term bound, boolean isLower) {
        boolean again = old.law instanceof Truncated;
        LawTerm whole = again ? old.parts.get(0) : old;
        if (!whole.scalar().hasCdf()) {
            throw Mistake.of(whole + " cannot be truncated; truncate its parts instead");
        }
        List<Term> bounds = tightened(again ? old.arguments : List.of(NO_LOWER, NO_UPPER), bound, isLower);
        boolean isHalf = bounds.get(1) == NO_UPPER
                && bounds.get(0).hash() == Term.constant(Type.REAL, 0).hash();
        return of(
                "truncated",
                new Truncated(whole.scalar(), isHalf),
                List.of(whole),
                bounds,
                List.of(Role.LIMIT, Role.LIMIT));
    }

    static LawTerm censored(LawTerm old, Term limit, boolean isLower) {
        return censored(old, tightened(censoring(old), limit, isLower));
    }

    static LawTerm censoredWhere(LawTerm old, Term flags) {
        List<Term> arguments = new ArrayList<>(censoring(old));
        if (arguments.set(2, flags) != NO_FLAG) {
            throw Mistake.of("censoredWhere is given twice; combine the flags in the data");
        }
        return censored(old, arguments);
    }

    private static List<Term> censoring(LawTerm old) {
        return old.law instanceof Censored ? old.arguments : List.of(NO_LOWER, NO_UPPER, NO_FLAG);
    }

    private static LawTerm censored(LawTerm old, List<Term> arguments) {
        LawTerm latent = old.law instanceof Censored ? old.parts.get(0) : old;
        if (!latent.scalar().hasCdf()) {
            throw Mistake.of(latent + " cannot be censored; censor its parts instead");
        }
        return of(
                "censored",
                new Censored(latent.scalar()),
                List.of(latent),
                arguments,
                List.of(Role.LIMIT, Role.LIMIT, Role.FLAG));
    }

    /** @param limits a lower and an upper one, and perhaps more that stays */
    private static List<Term> tightened(List<Term> limits, Term bound, boolean isLower) {
        List<Term> tighter = new ArrayList<>(limits);
        Term old = limits.get(isLower ? 0 : 1);
        Term both = old == NO_LOWER || old == NO_UPPER
                ? bound
                : isLower ? Formulas.zip("max", old, bound, Node::max) : Formulas.zip("min", old, bound, Node::min);
        tighter.set(isLower ? 0 : 1, both);
        return tighter;
    }

    /** @param weight the probability of the first */
    static LawTerm mixture(Term weight, LawTerm first, LawTerm second) {
        if (first.has(Hurdle.class) != second.has(Hurdle.class)) {
            throw Mistake.of(
                    "a mixture cannot weigh a hurdle's chance of 0 against a density. Put hurdle(...) after the mixture");
        } else if (first.range() != second.range()) {
            throw Mistake.of("a mixture's parts must have the same categories, unlike " + first + " and " + second);
        }
        return of(
                "mixture",
                new Blend(first.scalar(), second.scalar()),
                List.of(first, second),
                List.of(weight),
                List.of(Role.ELEMENTS));
    }

    /** Counts that pass the hurdle are at least 1. */
    static LawTerm hurdle(Term probability, LawTerm rest) {
        boolean isCapped = rest.law instanceof Censored
                && rest.arguments.get(0) == NO_LOWER
                && rest.arguments.get(2) == NO_FLAG
                && rest.parts.get(0).isPositive();
        if (rest.has(Hurdle.class) || (rest.has(Censored.class) && !isCapped)) {
            throw Mistake.of("hurdle needs a distribution that can have no mass of its own at 0, unlike " + rest
                    + ". A positive one may be censoredAbove first");
        }
        return rest.type() == Type.INT
                ? zeroInflated(probability, truncated(rest, Term.constant(Type.REAL, 1), true))
                : of("hurdle", new Hurdle(rest.scalar()), List.of(rest), List.of(probability), List.of(Role.ELEMENTS));
    }

    static LawTerm zeroInflated(Term probability, LawTerm counts) {
        return mixture(probability, of("zero", new Zero(), List.of(), List.of(), List.of()), counts);
    }

    /** A component for each position of the weights' axis, along which the arguments of {@code component} may lie. */
    static LawTerm mixture(Term weights, LawTerm component) {
        LawTerm label = categorical(weights);
        Axis axis = weights.axes().get(0);
        List<Argument> operands = new ArrayList<>();
        List<Boolean> varies = new ArrayList<>();
        for (Argument operand : component.operands) {
            List<Axis> own = new ArrayList<>(operand.own());
            varies.add(operand.role() != Role.WHOLE && operand.term().axes().contains(axis));
            own.addAll(0, varies.get(operands.size()) ? List.of(axis) : List.of());
            operands.add(new Argument(operand.term(), operand.role(), own, operand.owner()));
        }
        operands.addAll(label.operands);
        return new LawTerm(
                "mixture",
                List.of(),
                List.of(component, label),
                new Mixture(component.scalar(), varies),
                operands,
                List.of());
    }

    /** @param last the symbol by which {@code next} knows the element before */
    static LawTerm markov(LawTerm first, Term last, LawTerm next) {
        if (first.range() != next.range()) {
            throw Mistake.of("the steps of a series must have the same categories, unlike " + first + " and " + next);
        }
        return new LawTerm("markov", List.of(), List.of(first, next), null, List.of(), List.of(last));
    }

    /**
     * {@code each} reads the states, and the updates read them and the element.
     *
     * @param terms the first states, their updates, the states' symbols, and the element's
     */
    static LawTerm recurrence(LawTerm each, List<Term> terms) {
        int count = terms.size() / 3;
        return new LawTerm(
                "recurrence",
                terms.subList(0, 2 * count),
                List.of(each),
                null,
                List.of(),
                terms.subList(2 * count, terms.size()));
    }

    private static LawTerm of(String name, Law law, List<LawTerm> parts, List<Term> arguments, List<Role> roles) {
        List<Argument> operands = new ArrayList<>();
        parts.forEach(part -> operands.addAll(part.operands));
        for (int i = 0; i < arguments.size(); i++) {
            Term argument = arguments.get(i);
            operands.add(new Argument(
                    argument, roles.get(i), roles.get(i) == Role.WHOLE ? argument.axes() : List.of(), name));
        }
        return new LawTerm(name, arguments, parts, law, operands, List.of());
    }
}
