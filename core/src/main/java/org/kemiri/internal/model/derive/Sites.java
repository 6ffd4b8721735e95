package org.kemiri.internal.model.derive;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.ModelException;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.analysis.Variate;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.model.tree.Variable.Origin;

/** Finds the statements to draw from, and refuses a density that is not made of such statements. */
final class Sites {
    private final SplitDensity density;
    private final Set<Variable> simulated;
    private final Set<Variable> given;
    private final Set<Variable> random;

    private final Set<Span> normalisers;

    private Sites(Recast recast, SplitDensity density) {
        this.density = density;
        this.simulated = recast.simulated;
        this.given = recast.known();
        this.random = recast.random();
        this.normalisers = recast.normalisers.keySet();
        random.removeAll(given);
    }

    static List<Site> find(Recast recast, SplitDensity density) {
        var finder = new Sites(recast, density);
        return density.terms().stream()
                .map(finder::site)
                .flatMap(Optional::stream)
                .toList();
    }

    static List<Stmt> rejections(List<Stmt> statements) {
        List<Stmt> rejections = new ArrayList<>();
        Trees.visit(statements, statement -> {
            if (statement instanceof Stmt.Message message && message.kind() == Stmt.Message.Kind.REJECT) {
                rejections.add(statement);
            }
        });
        return rejections;
    }

    private Optional<Site> site(Stmt term) {
        Set<Variable> inputs = density.dependencies().of(term);
        Variable drawn = inputs.stream().filter(random::contains).findFirst().orElse(null);
        if (SplitDensity.hidesTerms(term)
                && (drawn != null || (given.isEmpty() && inputs.stream().noneMatch(SplitDensity::isParameter)))) {
            throw Refusal.at(
                    term.span(),
                    "this statement works on the target out of sight",
                    "Write its terms as ~ statements in the model block");
        }
        if (normalisers.contains(term.span())) {
            throw Refusal.at(
                    term.span(), "this term normalises a distribution, but is not part of its density", remedy(term));
        } else if (drawn == null) {
            return Optional.empty();
        }
        if (!(term instanceof Stmt.Tilde tilde)) {
            throw Refusal.at(
                    term.span(),
                    "this term depends on " + drawn + ", but is not one distribution's density",
                    remedy(term));
        }
        Variate variate = density.variateThroughFunctions(tilde.density(), simulated::contains);
        if (variate != null && given.contains(variate.variable())) {
            checkPrior(tilde, variate.variable(), inputs);
            return Optional.empty();
        }
        if (variate == null || !random.contains(variate.variable())) {
            throw notAVariable(tilde, variate, drawn);
        }
        if (Responses.isPartial(tilde.density())) {
            throw Refusal.at(
                    tilde.span(),
                    "wiener is the density of a time together with one of two responses, but no response is simulated",
                    "Keep all times in one variable, choose each one's term by an array of integers with two bounds, and"
                            + " name both in --simulate");
        }
        var site = new Site(tilde, variate, density);
        if (SplitDensity.isParameter(site.variable())) {
            checkPrior(tilde, site.variable(), site.inputs);
        }
        checkShape(site);
        return Optional.of(site);
    }

    private static String remedy(Stmt term) {
        if (holds(term, part -> part.calls("log_sum_exp") || part.calls("log_mix"))) {
            return "If it is a mixture, add to each _lpdf or _lpmf the log of a weight, such as w and 1 - w or the elements of"
                    + " a simplex. If it has those, move it into a function mix_lpdf or mix_lpmf and define mix_rng to match";
        } else if (!holds(term, Sites::isTail)) {
            return "Write it as a ~ statement";
        }
        // Truncation takes a tail off the target, and censoring adds one.
        return holds(term, part -> part.calls("multiply") && Trees.any(part, Sites::isTail))
                        || (term instanceof Stmt.Increment increment
                                && increment.value().calls("minus"))
                ? "If it truncates, use T[lower, upper] instead"
                : "If it censors, keep all rows in one variable, give their limits as data, and choose this term by y[n] >= limit[n] or y[n] <= limit[n]";
    }

    private static boolean isTail(Expr expr) {
        return expr.suffix() == Suffix.LCDF || expr.suffix() == Suffix.LCCDF;
    }

    private static boolean holds(Stmt statement, Predicate<Expr> test) {
        return Trees.expressions(statement).stream().anyMatch(expr -> Trees.any(expr, test));
    }

    private ModelException notAVariable(Stmt.Tilde tilde, @Nullable Variate variate, Variable drawn) {
        Expr left = tilde.density().arguments().get(0);
        String text = Diagnostic.quote(left.span());
        if (variate != null && variate.variable().origin() == Origin.DATA) {
            return Refusal.at(
                    tilde.span(),
                    variate.variable() + " is not simulated, but its distribution depends on " + drawn,
                    "Add " + variate.variable() + " to --simulate");
        }
        Variable source = density.dependencies().of(List.of(left)).stream()
                .filter(random::contains)
                .findFirst()
                .orElse(null);
        if (source == null) {
            return Refusal.at(
                    tilde.span(),
                    "the left side, " + text + ", is fixed, so this statement only weighs " + drawn,
                    "Put " + drawn + " on the left");
        }
        String problem = variate == null ? "is more than a part, a shift or a multiple of " : "is computed from ";
        return Refusal.at(
                tilde.span(),
                "the left side, " + text + ", " + problem + source,
                "Give " + source + " itself a distribution");
    }

    /** A model that is written in the order of its draws may go from data to a parameter. */
    private void checkPrior(Stmt.Tilde term, Variable parameter, Set<Variable> inputs) {
        boolean isInOrder = density.declaration(parameter).sized().constraint() instanceof Constraint.ByLaw;
        for (Variable input : inputs) {
            if (simulated.contains(input) && !isInOrder) {
                throw Refusal.at(
                        term.span(),
                        "the prior of " + parameter + " depends on " + input + ", which is simulated",
                        "Give the prior fixed arguments");
            }
        }
    }

    private static void checkShape(Site site) {
        Variable variable = site.variable();
        EventSampler family = site.family;
        int batchRank = site.left().type().rank() - family.eventRank();
        if (batchRank == 0 && IntStream.range(0, family.arguments().size()).anyMatch(family::varies)) {
            throw Refusal.at(
                    site.span(),
                    "this statement gives one value of " + variable + " a density for each element of an argument",
                    "Give it one distribution");
        }
        if (variable.type().isIntegral() && site.statement.density().suffix() == Suffix.LPDF) {
            throw Refusal.at(
                    site.span(), variable + " is int, but " + family.name() + " is continuous", "Declare it real");
        }
    }
}
