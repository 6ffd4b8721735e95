package org.kemiri.stan.internal.derive;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.kemiri.stan.internal.ast.Constraint;
import org.kemiri.stan.internal.ast.Expr;
import org.kemiri.stan.internal.ast.Stmt;
import org.kemiri.stan.internal.ast.Suffix;
import org.kemiri.stan.internal.ast.UserFunction;
import org.kemiri.stan.internal.check.Code;
import org.kemiri.stan.internal.check.Overloads;

/**
 * How to draw from the distribution of a density statement, one event at a time. An event is a
 * scalar, or the vector or matrix of a multivariate family.
 *
 * @param arguments those of {@code name}, which for a GLM is the family of its outcome
 * @param ranks the rank of an event, then of what each argument gives to one event
 */
record Family(String name, List<Expr> arguments, List<Integer> ranks, boolean isBuiltIn) {
    /** The families that say nothing of the total count, which the data file must give. */
    static final Set<String> TAKE_TOTAL = Set.of("multinomial", "multinomial_logit", "dirichlet_multinomial");

    /** A family, then its arguments in terms of the arguments a1, a2, ... of the key. */
    private static final Map<String, List<String>> EQUIVALENTS = Map.of(
            "normal_id_glm", List.of("normal", "a1 * a3 + a2", "a4"),
            "bernoulli_logit_glm", List.of("bernoulli_logit", "a1 * a3 + a2"),
            "poisson_log_glm", List.of("poisson_log", "a1 * a3 + a2"),
            "neg_binomial_2_log_glm", List.of("neg_binomial_2_log", "a1 * a3 + a2", "a4"),
            "binomial_logit", List.of("binomial", "a1", "inv_logit(a2)"),
            "binomial_logit_glm", List.of("binomial", "a1", "inv_logit(a2 * a4 + a3)"),
            "ordered_logistic_glm", List.of("ordered_logistic", "a1 * a2", "a3"),
            "categorical_logit_glm", List.of("categorical_logit", "a1 * a3 + rep_matrix(a2', rows(a1))"));

    static Family of(Stmt.Tilde statement, Code code) {
        List<Expr> all = statement.density().arguments();
        List<Expr> arguments = all.subList(1, all.size());
        String name = statement.family();
        if (statement.density().callee() instanceof UserFunction) {
            return new Family(
                    name, arguments, all.stream().map(a -> a.type().rank()).toList(), false);
        }
        List<String> equivalent = EQUIVALENTS.get(name);
        if (equivalent != null) {
            Map<String, Expr> holes = new HashMap<>();
            IntStream.range(1, all.size()).forEach(i -> holes.put("a" + i, all.get(i)));
            name = equivalent.get(0);
            arguments = equivalent.stream()
                    .skip(1)
                    .map(text -> code.expression(text, holes))
                    .toList();
        }
        return new Family(name, arguments, ranks(name, arguments.size()), true);
    }

    private static List<Integer> ranks(String name, int arguments) {
        return switch (name) {
            case "categorical", "categorical_logit", "poisson_binomial" -> List.of(0, 1);
            case "ordered_logistic", "ordered_probit" -> List.of(0, 0, 1);
            case "dirichlet", "multinomial", "multinomial_logit", "dirichlet_multinomial" -> List.of(1, 1);
            case "multi_normal", "multi_normal_prec", "multi_normal_cholesky" -> List.of(1, 1, 2);
            case "multi_student_t", "multi_student_t_cholesky" -> List.of(1, 0, 1, 2);
            case "lkj_corr", "lkj_corr_cholesky" -> List.of(2, 0);
            case "wishart", "inv_wishart", "wishart_cholesky", "inv_wishart_cholesky" -> List.of(2, 0, 2);
            default -> Collections.nCopies(arguments + 1, 0);
        };
    }

    int eventRank() {
        return ranks.get(0);
    }

    /** Whether an argument has a value for each of several events. */
    boolean varies(int argument) {
        return arguments.get(argument).type().rank() > ranks.get(argument + 1);
    }

    /** The type of parameter on which the family has a density, if it needs a special one. */
    Constraint.Structure home() {
        return switch (isBuiltIn ? name : "") {
            case "dirichlet" -> Constraint.Structure.SIMPLEX;
            case "lkj_corr" -> Constraint.Structure.CORR_MATRIX;
            case "lkj_corr_cholesky" -> Constraint.Structure.CHOLESKY_FACTOR_CORR;
            case "wishart", "inv_wishart" -> Constraint.Structure.COV_MATRIX;
            case "wishart_cholesky", "inv_wishart_cholesky" -> Constraint.Structure.CHOLESKY_FACTOR_COV;
            default -> Constraint.Structure.NONE;
        };
    }

    boolean isPeriodic() {
        return isBuiltIn ? name.equals(Angles.FAMILY) : name.startsWith(Mixtures.OF_ANGLES);
    }

    boolean takesTotal() {
        return isBuiltIn && TAKE_TOTAL.contains(name);
    }

    /** A random draw in place of {@code event}, given that event's arguments. */
    Expr.Call draw(Expr event, List<Expr> given, Code code, Overloads overloads) {
        List<Expr> all = new ArrayList<>(given);
        if (takesTotal()) {
            all.add(code.call("sum", event));
        } else if (isBuiltIn && name.startsWith("lkj_corr")) {
            all.add(0, code.call("rows", event));
        } else if (isBuiltIn && name.equals("categorical_logit")) {
            all.set(0, code.call("to_vector", all.get(0)));
        }
        String function = Suffix.RNG.on(name);
        Expr.Call draw = overloads.find(function, all, code.span());
        if (draw == null
                || draw.type().rank() != event.type().rank()
                || !draw.type().isNumeric()) {
            String types = all.stream().map(a -> a.type().toString()).collect(Collectors.joining(", "));
            throw Refusal.at(
                    code.span(),
                    "nothing draws from " + name,
                    "Define " + event.type() + " " + function + "(" + types + ") in the functions block");
        }
        return draw;
    }
}
