package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.kemiri.internal.model.tree.Signature;
import org.kemiri.internal.model.tree.Type;

/**
 * The shape of a built-in that takes a user's function.
 *
 * @param supplied the function's parameters, apart from the trailing ones that a variadic built-in leaves free
 * @param returns the function's result
 * @param leading the built-in's parameters between the function and its settings
 */
record HigherOrderForm(
        HigherOrder.Kind kind,
        List<Type> supplied,
        Type returns,
        List<Type> leading,
        List<Type> settings,
        Type result) {
    static final Set<String> NAMES = Set.of("""
            ode_rk45 ode_ckrk ode_adams ode_bdf ode_rk45_tol ode_ckrk_tol ode_adams_tol ode_bdf_tol \
            ode_adjoint_tol_ctl integrate_ode integrate_ode_rk45 integrate_ode_adams integrate_ode_bdf \
            solve_newton solve_powell solve_newton_tol solve_powell_tol algebra_solver algebra_solver_newton \
            integrate_1d integrate_1d_double_exponential integrate_1d_double_exponential_tol \
            integrate_1d_gauss_kronrod integrate_1d_gauss_kronrod_tol reduce_sum reduce_sum_static map_rect""".split(" "));

    private static final Type INT = Type.INT;
    private static final Type REAL = Type.REAL;
    private static final Type VECTOR = Type.VECTOR;
    private static final Type INTS = INT.array();
    private static final Type REALS = REAL.array();

    /** @param function the parameters of the function that is being passed, which tell reduce_sum what it slices */
    static List<HigherOrderForm> named(String name, List<Type> function) {
        List<Type> tolerances = name.endsWith("_tol") ? List.of(REAL, REAL, INT) : List.of();
        if (name.startsWith("ode_")) {
            List<Type> adjoint = List.of(REAL, VECTOR, REAL, VECTOR, REAL, REAL, INT, INT, INT, INT, INT);
            return List.of(new HigherOrderForm(
                    HigherOrder.Kind.ODE,
                    List.of(REAL, VECTOR),
                    VECTOR,
                    List.of(VECTOR, REAL, REALS),
                    name.endsWith("_ctl") ? adjoint : tolerances,
                    VECTOR.array()));
        } else if (name.startsWith("solve_")) {
            return List.of(new HigherOrderForm(
                    HigherOrder.Kind.ROOT, List.of(VECTOR), VECTOR, List.of(VECTOR), tolerances, VECTOR));
        } else if (name.startsWith("integrate_1d_")) {
            List<Type> both = List.of(REAL, REAL);
            return List.of(new HigherOrderForm(HigherOrder.Kind.INTEGRAL, both, REAL, both, tolerances, REAL));
        } else if (name.startsWith("reduce_sum")) {
            Type sliced = !function.isEmpty() && function.get(0).arrayRank() > 0 ? function.get(0) : REALS;
            return List.of(new HigherOrderForm(
                    HigherOrder.Kind.REDUCTION, List.of(sliced, INT, INT), REAL, List.of(sliced), List.of(INT), REAL));
        } else if (name.equals("map_rect")) {
            return List.of(new HigherOrderForm(
                    HigherOrder.Kind.MAP,
                    List.of(VECTOR, VECTOR, REALS, INTS),
                    VECTOR,
                    List.of(VECTOR, VECTOR.array(), REALS.array(), INTS.array()),
                    List.of(),
                    VECTOR));
        }
        return List.of(old(name, List.of()), old(name, Collections.nCopies(name.equals("integrate_1d") ? 1 : 3, REAL)));
    }

    private static HigherOrderForm old(String name, List<Type> settings) {
        if (name.startsWith("integrate_ode")) {
            return new HigherOrderForm(
                    HigherOrder.Kind.OLD_ODE,
                    List.of(REAL, REALS, REALS, REALS, INTS),
                    REALS,
                    List.of(REALS, REAL, REALS, REALS, REALS, INTS),
                    settings,
                    REALS.array());
        } else if (name.startsWith("algebra_solver")) {
            List<Type> both = List.of(VECTOR, VECTOR, REALS, INTS);
            return new HigherOrderForm(HigherOrder.Kind.OLD_ROOT, both, VECTOR, both, settings, VECTOR);
        }
        List<Type> both = List.of(REAL, REAL, REALS, REALS, INTS);
        return new HigherOrderForm(HigherOrder.Kind.OLD_INTEGRAL, both, REAL, both, settings, REAL);
    }

    boolean accepts(Signature function) {
        List<Type> parameters = function.parameters();
        boolean free = !kind.isFixed && parameters.size() > supplied.size();
        return function.result().equals(returns)
                && supplied.equals(free ? parameters.subList(0, supplied.size()) : parameters);
    }

    /** The overload for a function that it {@link #accepts}. */
    HigherOrder with(String name, Type.Function function) {
        List<Type> own = function.signature().parameters();
        List<Type> parameters = new ArrayList<>(List.of(function));
        parameters.addAll(leading);
        parameters.addAll(settings);
        parameters.addAll(own.subList(supplied.size(), own.size()));
        return new HigherOrder(name, kind, parameters, result, 1 + leading.size(), settings.size());
    }

    String describe() {
        String rest = kind.isFixed ? ")" : ", ...)";
        List<Type> all = new ArrayList<>(leading);
        all.addAll(settings);
        String text = "((" + join(supplied) + rest + " => " + returns + ", " + join(all) + rest + " => " + result;
        return kind == HigherOrder.Kind.REDUCTION ? text.replace(REALS.toString(), "array[] T") : text;
    }

    private static String join(List<Type> types) {
        return String.join(", ", types.stream().map(Type::toString).toList());
    }
}
