package org.kemiri.internal.model.derive;

import static org.kemiri.internal.model.tree.Operator.ADD;
import static org.kemiri.internal.model.tree.Operator.MULTIPLY;
import static org.kemiri.internal.model.tree.Operator.TRANSPOSE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.dist.Definition;
import org.kemiri.internal.dist.registry.Families;
import org.kemiri.internal.model.builtin.LawCall;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.code.Overloads;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.UserFunction;

/**
 * How to draw from the distribution of a density statement, one event at a time. An event is a
 * scalar, or the vector or matrix of a multivariate family.
 *
 * @param arguments those of {@code name}, which for a GLM is the family of its outcome
 * @param law null unless the statement holds one
 * @param ranks the rank of an event, then of what each argument gives to one event
 */
record EventSampler(
        String name,
        List<Expr> arguments,
        List<Integer> ranks,
        boolean isBuiltIn,
        @Nullable LawCall law) {
    static EventSampler of(Stmt.Tilde statement, Code code) {
        List<Expr> all = statement.density().arguments();
        List<Expr> arguments = all.subList(1, all.size());
        String name = statement.family();
        if (statement.density().callee() instanceof LawCall law) {
            return new EventSampler(name, arguments, law.ranks(), false, law);
        } else if (statement.density().callee() instanceof UserFunction) {
            return new EventSampler(
                    name, arguments, all.stream().map(a -> a.type().rank()).toList(), false, null);
        }
        if (name.endsWith("_glm")) {
            name = name.equals("normal_id_glm") ? "normal" : name.substring(0, name.length() - "_glm".length());
            arguments = ofGlm(name, arguments, code);
        }
        if (name.equals("binomial_logit")) {
            name = "binomial";
            arguments = List.of(arguments.get(0), code.call("inv_logit", arguments.get(1)));
        }
        return new EventSampler(
                name, arguments, Objects.requireNonNull(Families.find(name)).ranks(), true, null);
    }

    /** The arguments of the outcome's family, with the linear predictor in place of its parts. */
    private static List<Expr> ofGlm(String family, List<Expr> given, Code code) {
        if (family.equals("ordered_logistic")) {
            return List.of(code.apply(given.get(0), MULTIPLY, given.get(1)), given.get(2));
        }
        int first = family.equals("binomial_logit") ? 1 : 0;
        Expr design = given.get(first);
        Expr intercept = given.get(first + 1);
        if (family.equals("categorical_logit")) {
            intercept = code.call("rep_matrix", code.apply(TRANSPOSE, intercept), code.call("rows", design));
        }
        List<Expr> arguments = new ArrayList<>(given);
        arguments.subList(first, first + 3).clear();
        arguments.add(first, code.apply(code.apply(design, MULTIPLY, given.get(first + 2)), ADD, intercept));
        return arguments;
    }

    private @Nullable Definition definition() {
        return isBuiltIn ? Families.find(name) : null;
    }

    int eventRank() {
        return ranks.get(0);
    }

    /** Whether an argument has a value for each of several events. */
    boolean varies(int argument) {
        return arguments.get(argument).type().rank() > ranks.get(argument + 1);
    }

    /** What the values of the arguments give to the event at {@code batch}, which is empty if there is only one. */
    List<Expr> ofEvent(List<Expr> values, List<Expr> batch, Code code) {
        List<Expr> own = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            own.add(varies(i) ? code.at(values.get(i), batch) : values.get(i));
        }
        if (isBuiltIn && name.equals("categorical_logit")) {
            own.set(0, code.call("to_vector", own.get(0)));
        }
        return own;
    }

    /** The type of parameter on which the family has a density, if it needs a special one. */
    Constraint.Structure home() {
        Definition known = definition();
        return known == null
                ? Constraint.Structure.NONE
                : Constraint.Structure.valueOf(known.home().name());
    }

    boolean isPeriodic() {
        Definition known = definition();
        return known != null ? known.isPeriodic() : name.startsWith(Mixtures.OF_ANGLES);
    }

    boolean takesTotal() {
        Definition known = definition();
        return known != null && known.drawTakesTotal();
    }

    /** A random draw in place of {@code event}, given that event's arguments. */
    Expr.Call draw(Expr event, List<Expr> given, Code code, Overloads overloads) {
        List<Expr> all = new ArrayList<>(given);
        Definition known = definition();
        if (law != null) {
            all.addAll(Collections.nCopies(eventRank(), code.call(eventRank() == 2 ? "rows" : "size", event)));
            return law.draw(all, code.span());
        } else if (takesTotal()) {
            all.add(code.call("sum", event));
        } else if (known != null && known.drawTakesOrder()) {
            all.add(0, code.call("rows", event));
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
