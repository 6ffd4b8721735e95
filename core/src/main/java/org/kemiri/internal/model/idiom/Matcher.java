package org.kemiri.internal.model.idiom;

import static org.kemiri.internal.model.tree.Operator.ADD;
import static org.kemiri.internal.model.tree.Operator.DIVIDE;
import static org.kemiri.internal.model.tree.Operator.EQUAL;
import static org.kemiri.internal.model.tree.Operator.GREATER;
import static org.kemiri.internal.model.tree.Operator.GREATER_OR_EQUAL;
import static org.kemiri.internal.model.tree.Operator.LESS;
import static org.kemiri.internal.model.tree.Operator.LESS_OR_EQUAL;
import static org.kemiri.internal.model.tree.Operator.NOT;
import static org.kemiri.internal.model.tree.Operator.NOT_EQUAL;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.law.Blend;
import org.kemiri.internal.law.Censored;
import org.kemiri.internal.law.FamilyLaw;
import org.kemiri.internal.law.Mixture;
import org.kemiri.internal.law.ScalarLaw;
import org.kemiri.internal.law.Truncated;
import org.kemiri.internal.law.Zero;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.analysis.Support;
import org.kemiri.internal.model.analysis.Tails;
import org.kemiri.internal.model.builtin.LawCall;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.idiom.Reader.Summand;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Operator;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;

/**
 * Finds the law of which a formula is the log density. The two must agree at every value that the law can draw, so
 * whatever is only nearly an idiom has no law: each method gives null then.
 */
final class Matcher {
    /** A law with its variate and its arguments. */
    record Match(ScalarLaw law, Expr variate, List<Expr> arguments) {
        Match within(ScalarLaw outer, Expr... own) {
            return new Match(outer, variate, SplitDensity.concat(arguments, List.of(own)));
        }
    }

    private record Component(Weight weight, Match match) {}

    /** The statements that compute the arguments of the matches. */
    final List<Stmt> steps = new ArrayList<>();

    private final Reader reader;
    private final Code code;

    Matcher(Reader reader) {
        this.reader = reader;
        this.code = reader.code;
    }

    /** @param isExact whether constants matter, as they do inside a mixture */
    @Nullable
    Match law(Expr formula, boolean isExact) {
        return law(reader.summands(formula), isExact);
    }

    private @Nullable Match law(List<Summand> terms, boolean isExact) {
        if (terms.size() == 2 && terms.get(0).isNegated() != terms.get(1).isNegated()) {
            int mass = terms.get(0).isNegated() ? 0 : 1;
            return truncated(terms.get(1 - mass).value(), terms.get(mass).value(), isExact);
        } else if (terms.size() != 1 || terms.get(0).isNegated()) {
            return null;
        }
        Expr term = terms.get(0).value();
        List<Expr> parts = term.children();
        if (term instanceof Expr.Conditional) {
            return branching(parts.get(0), parts.get(1), parts.get(2), isExact);
        } else if (!term.calls("log_mix") && !term.calls("log_sum_exp")) {
            return family(term, isExact);
        } else if (parts.stream().allMatch(part -> part.type().rank() == 1)
                && parts.size() == (term.calls("log_mix") ? 2 : 1)) {
            return mixture(parts.get(parts.size() - 1), k -> {
                Expr last = code.at(parts.get(parts.size() - 1), k);
                return parts.size() == 1 ? last : code.apply(code.call("log", code.at(parts.get(0), k)), ADD, last);
            });
        }
        return blend(pair(term));
    }

    /** An angle must be wrapped into its variable's bounds, which no law knows. */
    private @Nullable Match family(Expr term, boolean isExact) {
        if (!(term instanceof Expr.Call call)
                || !call.suffix().isDensity()
                || (isExact && call.unnormalised())
                || call.calls("von_mises_lpdf")
                || !call.arguments().stream().allMatch(a -> a.type().isScalar())) {
            return null;
        }
        FamilyLaw law = LawCall.familyOf(call);
        Expr variate = place(call.arguments().get(0));
        return law == null || law.family().isDiscrete() != variate.type().isIntegral()
                ? null
                : new Match(
                        law,
                        variate,
                        call.arguments().subList(1, call.arguments().size()));
    }

    /** The data or parameter for which a local variable stands, if it does. */
    private Expr place(Expr variate) {
        Expr open = reader.open(variate);
        Variable root = Trees.root(open);
        return root != null && (SplitDensity.isParameter(root) || isData(open)) ? open : variate;
    }

    /** Only data can have a mass at a point, or be confined by no declaration. */
    private static boolean isData(Expr variate) {
        Variable root = Trees.root(variate);
        return root != null && root.origin() == Variable.Origin.DATA;
    }

    private @Nullable Match truncated(Expr density, Expr logMass, boolean isExact) {
        Match whole = family(density, isExact);
        Tails.Range range = whole == null || !isData(whole.variate) ? null : range(whole, logMass);
        return whole == null || range == null || range.ends().stream().anyMatch(reader.density::dependsOnParameters)
                ? null
                : whole.within(new Truncated(whole.law, false), end(range.lower(), -1), end(range.upper(), 1));
    }

    /** The values of a family whose probability a formula is the logarithm of. */
    private Tails.@Nullable Range range(Match of, Expr logMass) {
        return of.law instanceof FamilyLaw law
                ? new Tails(
                                law.family().name(),
                                of.variate.type().isIntegral(),
                                of.arguments,
                                reader::open,
                                reader::same,
                                code)
                        .range(logMass)
                : null;
    }

    private Expr end(@Nullable Expr bound, int sign) {
        return bound != null ? bound : code.real(sign * Double.POSITIVE_INFINITY);
    }

    /** The terms of the two components of {@code log_mix} or {@code log_sum_exp} on numbers. */
    private List<List<Summand>> pair(Expr mix) {
        List<Expr> parts = mix.children();
        if (!parts.stream().allMatch(part -> part.type().isScalar())) {
            return List.of();
        } else if (mix.calls("log_mix")) {
            parts = List.of(
                    code.apply(code.call("log", parts.get(0)), ADD, parts.get(1)),
                    code.apply(code.call("log1m", parts.get(0)), ADD, parts.get(2)));
        } else if (!mix.calls("log_sum_exp")) {
            return List.of();
        }
        return parts.stream().map(reader::summands).toList();
    }

    private @Nullable Component component(List<Summand> terms, boolean isExact) {
        for (int i = 0; i < terms.size(); i++) {
            Weight weight = Weight.ofLog(terms.get(i), isExact, reader);
            if (weight != null) {
                Match match =
                        law(SplitDensity.concat(terms.subList(0, i), terms.subList(i + 1, terms.size())), isExact);
                return match == null ? null : new Component(weight, match);
            }
        }
        return null;
    }

    /** A mixture of the elements of a vector: one formula for all of them, or else one for each. */
    private @Nullable Match mixture(Expr vector, UnaryOperator<Expr> element) {
        Expr count = reader.size(vector);
        if (count == null || !Symbols.isWritable(count)) {
            return null;
        }
        Variable counter = Symbols.scalar(Type.INT, code.span());
        Component any = component(reader.summands(element.apply(code.read(counter))), true);
        if (any == null
                || !any.weight.sumsToOne(counter, count, reader)
                || any.match.law.ranks().contains(1)
                || mentions(any.match.variate, counter)) {
            return reader.open(count) instanceof Expr.IntLiteral size && size.value() <= Symbols.MOST_LISTED
                    ? blend(IntStream.rangeClosed(1, size.value())
                            .mapToObj(k -> reader.summands(element.apply(code.integer(k))))
                            .toList())
                    : null;
        }
        List<Expr> arguments = new ArrayList<>();
        for (Expr argument : any.match.arguments) {
            arguments.add(mentions(argument, counter) ? tabulate(argument, counter, count) : argument);
        }
        var law = new Mixture(
                any.match.law, arguments.stream().map(a -> !a.type().isScalar()).toList());
        arguments.add(tabulate(code.call("log", any.weight.value(code)), counter, count));
        return new Match(law, any.match.variate, arguments);
    }

    private static boolean mentions(Expr expr, Variable variable) {
        return Trees.reads(List.of(expr)).contains(variable);
    }

    private Expr tabulate(Expr value, Variable counter, Expr count) {
        Expr table = code.declare("components", value.type(), List.of(count), steps);
        Stmt fill = code.assign(code.at(table, code.read(counter)), value);
        steps.add(new Stmt.For(counter, code.integer(1), count, fill, code.span()));
        return table;
    }

    /** Each component is blended with all that follow it. */
    private @Nullable Match blend(List<List<Summand>> written) {
        List<Component> components = new ArrayList<>();
        for (List<Summand> terms : written) {
            Component component = component(terms, true);
            if (component == null) {
                return null;
            }
            components.add(component);
        }
        if (components.isEmpty()
                || !Weight.sumToOne(components.stream().map(Component::weight).toList(), reader)) {
            return null;
        }
        Match rest = components.get(components.size() - 1).match;
        Expr mass = components.get(components.size() - 1).weight.value(code);
        for (int i = components.size() - 2; i >= 0; i--) {
            Match own = components.get(i).match;
            if (!reader.same(own.variate, rest.variate)) {
                return null;
            }
            Expr weight = components.get(i).weight.value(code);
            mass = code.apply(weight, ADD, mass);
            Expr share = i == 0
                    ? weight
                    : code.choose(code.apply(mass, EQUAL, 0), code.real(0), code.apply(weight, DIVIDE, mass));
            rest = new Match(own.law, own.variate, SplitDensity.concat(own.arguments, rest.arguments))
                    .within(new Blend(own.law, rest.law), share);
        }
        return rest;
    }

    /** A choice between a point and the rest, by any way of comparing the variate with the point. */
    private @Nullable Match branching(Expr written, Expr ifTrue, Expr ifFalse, boolean isExact) {
        Expr condition = reader.open(written);
        List<Expr> sides = condition.children();
        if (condition.calls(NOT.function())) {
            return branching(sides.get(0), ifFalse, ifTrue, isExact);
        }
        Operator comparison = Stream.of(EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL)
                .filter(operator -> condition.calls(operator.function()))
                .findFirst()
                .orElse(null);
        if (comparison == null) {
            return atPoint(condition, EQUAL, code.integer(0), ifFalse, ifTrue, isExact);
        }
        boolean holdsAtPoint = comparison == EQUAL || comparison == LESS_OR_EQUAL || comparison == GREATER_OR_EQUAL;
        Expr point = holdsAtPoint ? ifTrue : ifFalse;
        Expr rest = holdsAtPoint ? ifFalse : ifTrue;
        boolean isEquality = comparison == EQUAL || comparison == NOT_EQUAL;
        boolean leftIsAbove = comparison == GREATER_OR_EQUAL || comparison == LESS;
        for (int y = 0; y < 2; y++) {
            Operator test = isEquality ? EQUAL : leftIsAbove == (y == 0) ? GREATER_OR_EQUAL : LESS_OR_EQUAL;
            Match match = atPoint(sides.get(y), test, sides.get(1 - y), point, rest, isExact);
            if (match != null) {
                return match;
            }
        }
        return null;
    }

    /** The law whose log density is {@code there} if {@code y test point}, and otherwise {@code elsewhere}. */
    private @Nullable Match atPoint(Expr y, Operator test, Expr point, Expr there, Expr elsewhere, boolean isExact) {
        if (!isData(place(y)) || reader.density.dependsOnParameters(point)) {
            return null;
        }
        Match match = censored(test, point, there, elsewhere, isExact);
        if (match == null && test != GREATER_OR_EQUAL && reader.is(point, 0)) {
            match = inflated(there, elsewhere, isExact);
        }
        return match != null && reader.same(y, match.variate) ? match : null;
    }

    private @Nullable Match censored(Operator test, Expr limit, Expr there, Expr elsewhere, boolean isExact) {
        Match seen = law(elsewhere, isExact);
        List<Summand> tail = reader.summands(there);
        if (seen == null
                || tail.size() != 1
                || tail.get(0).isNegated()
                || (seen.variate.type().isIntegral()
                        && !reader.open(limit).type().isIntegral())) {
            return null;
        }
        List<Expr> limits = new ArrayList<>(List.of(end(null, -1), end(null, 1)));
        Match latent = seen;
        if (seen.law instanceof Censored inner) {
            int count = inner.latent().ranks().size();
            latent = new Match(inner.latent(), seen.variate, seen.arguments.subList(0, count));
            limits = new ArrayList<>(seen.arguments.subList(count, count + 2));
        }
        Tails.Range beyond = range(latent, tail.get(0).value());
        if (beyond == null || (beyond.lower() != null && beyond.upper() != null)) {
            return null;
        }
        int side = beyond.lower() != null ? 1 : 0;
        Expr start = Objects.requireNonNull(side == 1 ? beyond.lower() : beyond.upper());
        boolean isFree =
                Double.isInfinite(Support.number(limits.set(side, limit)).orElse(0));
        return isFree
                        && test != (side == 1 ? LESS_OR_EQUAL : GREATER_OR_EQUAL)
                        && (reader.same(start, limit) || reader.same(start, seen.variate))
                ? latent.within(new Censored(latent.law), limits.get(0), limits.get(1), code.integer(0))
                : null;
    }

    /** Zero inflation, or a hurdle: a count that is 0 with some probability, and otherwise cannot be. */
    private @Nullable Match inflated(Expr atZero, Expr elsewhere, boolean isExact) {
        Component count = component(reader.summands(elsewhere), isExact);
        List<Summand> zero = reader.summands(atZero);
        if (count == null
                || zero.size() != 1
                || zero.get(0).isNegated()
                || !count.match.variate.type().isIntegral()) {
            return null;
        }
        Match match = count.match;
        boolean excludesZero = match.law instanceof Truncated
                && Support.number(reader.open(match.arguments.get(match.arguments.size() - 2)))
                                .orElse(0)
                        >= 1;
        boolean isRight = excludesZero && isWeight(zero, count.weight.complement(), isExact);
        List<List<Summand>> pair = pair(zero.get(0).value());
        for (int i = 0; i < pair.size(); i++) {
            isRight |= isWeight(pair.get(i), count.weight.complement(), true) && isAtZero(pair.get(1 - i), count);
        }
        return isRight
                ? match.within(
                        new Blend(new Zero(), match.law),
                        count.weight.complement().value(code))
                : null;
    }

    private boolean isWeight(List<Summand> terms, Weight wanted, boolean isExact) {
        Weight weight = terms.size() == 1 ? Weight.ofLog(terms.get(0), isExact, reader) : null;
        return weight != null && Weight.sumToOne(List.of(weight, wanted.complement()), reader);
    }

    /** Whether some terms are a component's at 0. It must have no values below. */
    private boolean isAtZero(List<Summand> terms, Component wanted) {
        Component found = component(terms, true);
        return found != null
                && Weight.sumToOne(List.of(found.weight, wanted.weight.complement()), reader)
                && found.match.law instanceof FamilyLaw law
                && wanted.match.law instanceof FamilyLaw other
                && law.family().name().equals(other.family().name())
                && !law.family().name().equals("discrete_range")
                && reader.same(found.match.arguments, wanted.match.arguments)
                && (reader.is(found.match.variate, 0) || reader.same(found.match.variate, wanted.match.variate));
    }
}
