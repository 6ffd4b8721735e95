package org.kemiri.internal.model.lint;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.kemiri.internal.model.analysis.Coverage;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.analysis.Support;
import org.kemiri.internal.model.analysis.Variate;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.SizedType;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.model.tree.Variable.Origin;

/** Looks at each parameter's priors, and at the left side of each density statement. */
public final class Lints {
    private record Prior(Stmt.Tilde statement, Variate variate) {}

    private final SplitDensity density;
    private final Dependencies dependencies;
    private final boolean hasObservations;
    private final List<Diagnostic> warnings = new ArrayList<>();
    private final Map<Variable, List<Prior>> priors = new HashMap<>();

    /** What any term, or a parameter's bounds, depend on. */
    private final Set<Variable> used = new HashSet<>();

    /** What the left side of a prior, or a term that may be one, depends on. */
    private final Set<Variable> weighted = new HashSet<>();

    /** What the terms that may be Jacobians depend on. */
    private final Set<Variable> adjusted = new HashSet<>();

    private Lints(SplitDensity density) {
        this.density = density;
        this.dependencies = density.dependencies();
        this.hasObservations = !density.observed().isEmpty();
    }

    public static List<Diagnostic> of(SplitDensity density) {
        var lints = new Lints(density);
        density.terms().forEach(lints::note);
        density.parameters().forEach(parameter -> lints.used.addAll(Trees.reads(Trees.expressions(parameter))));
        for (Set<Variable> direct : List.of(lints.used, lints.weighted)) {
            direct.addAll(lints.dependencies.closure(direct));
        }
        density.parameters().forEach(lints::checkParameter);
        density.terms().forEach(lints::checkLeftSide);
        return lints.warnings;
    }

    private void note(Stmt term) {
        used.addAll(dependencies.direct(term));
        if (term instanceof Stmt.Tilde tilde) {
            Variate variate = density.variate(tilde.density(), variable -> false);
            if (variate != null && SplitDensity.isParameter(variate.variable()) && !isResidual(tilde)) {
                priors.computeIfAbsent(variate.variable(), v -> new ArrayList<>())
                        .add(new Prior(tilde, variate));
            }
            if (!isResidual(tilde)) {
                weighted.addAll(Trees.reads(List.of(left(tilde))));
            }
            return;
        }
        Set<Variable> inputs = dependencies.of(term);
        List<Expr> lefts = leftSidesBehind(term);
        weighted.addAll(lefts.isEmpty() || SplitDensity.hidesTerms(term) ? inputs : dependencies.of(lefts));
        if (lefts.isEmpty() || SplitDensity.hidesTerms(term)) {
            adjusted.addAll(inputs);
        }
    }

    /** The first arguments of the densities and CDFs from which a term is computed, as in a mixture. */
    private List<Expr> leftSidesBehind(Stmt term) {
        List<Expr> lefts = new ArrayList<>();
        dependencies
                .sources(term)
                .flatMap(statement -> Trees.expressions(statement).stream())
                .forEach(whole -> Trees.visit(whole, expr -> {
                    if (expr.suffix().takesBar()) {
                        lefts.add(expr.children().get(0));
                    }
                }));
        return lefts;
    }

    /** Whether the left side is data, perhaps less a prediction, so that no Jacobian is due. */
    private boolean isResidual(Stmt.Tilde tilde) {
        Predicate<Variable> isObserved = v -> (v.origin() == Origin.DATA || v.origin() == Origin.TRANSFORMED_DATA)
                && v.type().rank() > 0;
        Variate variate = density.variate(tilde.density(), isObserved);
        if (variate != null && !dependencies.definitions(variate.variable()).isEmpty() && !hasObservations) {
            // With no other likelihood, a variable computed from data is one, such as an ARMA model's errors.
            return dependencies.of(List.of(left(tilde))).stream().anyMatch(isObserved);
        }
        return variate != null
                && isObserved.test(variate.variable())
                && variate.layers().stream().noneMatch(Lints::isProduct);
    }

    private static boolean isProduct(Variate.Layer layer) {
        return layer.expr().calls("multiply") || layer.expr().calls("elt_multiply");
    }

    private void checkParameter(Stmt.Declare declaration) {
        Variable parameter = declaration.variable();
        if (!used.contains(parameter)) {
            warn(
                    parameter.span(),
                    "the parameter " + parameter
                            + " is never used in the density\nRemove it, or use it in the model block.");
        } else if (!weighted.contains(parameter) && !isCompact(declaration.sized())) {
            warn(
                    parameter.span(),
                    "the parameter " + parameter
                            + " has no prior\nIts prior is flat and improper. Add a ~ statement for it.");
        }
        List<Prior> own = priors.getOrDefault(parameter, List.of()).stream()
                .filter(prior -> !prior.variate.isArithmetic())
                .toList();
        checkSinglePrior(parameter, own);
        own.forEach(prior -> checkSupport(declaration, prior.statement));
    }

    /** On a bounded set, a flat prior is proper. */
    private static boolean isCompact(SizedType sized) {
        if (sized.leaf() instanceof SizedType.Tuple tuple) {
            return tuple.slots().stream().allMatch(Lints::isCompact);
        }
        if (sized.constraint() instanceof Constraint.Structure structure) {
            return switch (structure) {
                case SIMPLEX,
                        UNIT_VECTOR,
                        CORR_MATRIX,
                        CHOLESKY_FACTOR_CORR,
                        COLUMN_STOCHASTIC_MATRIX,
                        ROW_STOCHASTIC_MATRIX -> true;
                default -> false;
            };
        }
        return sized.constraint() instanceof Constraint.Bounds bounds
                && bounds.lower() != null
                && bounds.upper() != null;
    }

    private void checkSinglePrior(Variable parameter, List<Prior> own) {
        List<Prior> certain = own.stream()
                .filter(prior ->
                        dependencies.enclosing(prior.statement).stream().noneMatch(Stmt.If.class::isInstance))
                .toList();
        Map<String, Prior> byLeftSide = new HashMap<>();
        boolean isCovered = false;
        for (Prior prior : certain) {
            Expr left = left(prior.statement);
            Prior twin = byLeftSide.putIfAbsent(left.span().text(), prior);
            Prior earlier = twin != null && Coverage.same(left, left(twin.statement)) ? twin : null;
            isCovered |= coversAll(prior);
            if (earlier == null && isCovered && !prior.equals(certain.get(0))) {
                earlier = certain.get(0);
            }
            if (earlier != null) {
                warn(
                        prior.statement.span(),
                        "the parameter " + parameter + " already has a prior, at " + earlier.statement.span()
                                + "\nThe two densities are multiplied. Keep one.");
                return;
            }
        }
    }

    private boolean coversAll(Prior prior) {
        return new Coverage(density, prior.variate.variable())
                .add(prior.statement, prior.variate)
                .isComplete();
    }

    /** A bound that is not a number in the text is given the benefit of the doubt. */
    private void checkSupport(Stmt.Declare declaration, Stmt.Tilde prior) {
        List<Expr> arguments = prior.density().arguments();
        Support support = prior.density().callee() instanceof UserFunction
                ? Support.ALL
                : Support.of(prior.family(), arguments.subList(1, arguments.size()));
        Stmt.Truncation truncation = prior.truncation();
        if (truncation != null) {
            support = support.intersect(Support.between(truncation.lower(), truncation.upper()));
        }
        Support declared = declaredRange(declaration.sized().constraint());
        if (declared.lower() < support.lower() || declared.upper() > support.upper()) {
            List<String> bounds = new ArrayList<>();
            if (Double.isFinite(support.lower())) {
                bounds.add("lower=" + plain(support.lower()));
            }
            if (Double.isFinite(support.upper())) {
                bounds.add("upper=" + plain(support.upper()));
            }
            warn(
                    prior.span(),
                    declaration.variable() + " is declared with a wider range than this distribution allows"
                            + "\nThe sampler would run into a wall. Declare it with <" + String.join(", ", bounds)
                            + ">.");
        }
    }

    /** An end that cannot be told is NaN, which no comparison finds too wide. */
    private static Support declaredRange(Constraint constraint) {
        if (constraint instanceof Constraint.Bounds bounds) {
            return new Support(
                    bounds.lower() == null
                            ? Support.ALL.lower()
                            : Support.number(bounds.lower()).orElse(Double.NaN),
                    bounds.upper() == null
                            ? Support.ALL.upper()
                            : Support.number(bounds.upper()).orElse(Double.NaN));
        }
        if (!(constraint instanceof Constraint.Structure structure)) {
            return Support.ALL;
        }
        return switch (structure) {
            case NONE, ORDERED, SUM_TO_ZERO_VECTOR, SUM_TO_ZERO_MATRIX -> Support.ALL;
            case POSITIVE_ORDERED -> new Support(0, Support.ALL.upper());
            default -> new Support(Double.NaN, Double.NaN);
        };
    }

    private void checkLeftSide(Stmt term) {
        if (!(term instanceof Stmt.Tilde tilde) || isResidual(tilde) || Linearity.isLinear(left(tilde), density)) {
            return;
        }
        List<Variable> parameters = dependencies.of(List.of(left(tilde))).stream()
                .filter(SplitDensity::isParameter)
                .toList();
        if (Collections.disjoint(parameters, adjusted)) {
            warn(
                    term.span(),
                    Diagnostic.quote(left(tilde).span()) + " is not linear in " + parameters.get(0)
                            + ", and the model adds no Jacobian"
                            + "\nAdd the log of the transform's absolute derivative to the target, or give the distribution to a parameter.");
        }
    }

    private static Expr left(Stmt.Tilde tilde) {
        return tilde.density().arguments().get(0);
    }

    private static String plain(double value) {
        return Double.toString(value).replaceFirst("\\.0$", "");
    }

    private void warn(Span span, String message) {
        warnings.add(new Diagnostic(span, message));
    }
}
