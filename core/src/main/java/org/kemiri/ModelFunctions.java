package org.kemiri;

import static org.kemiri.Expr.present;
import static org.kemiri.Expr.termOf;
import static org.kemiri.Implementation.LANGUAGE;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.spi.Language.Grouping;
import org.kemiri.internal.spi.Language.Quantity;

/**
 * The formulas that a {@link Model} inherits, which are no method of one operand. Other classes get them, and the
 * distributions, with {@code import static org.kemiri.Model.*}.
 *
 * <p>Each lambda here runs once, on symbols, and becomes compiled code.
 */
public abstract sealed class ModelFunctions permits ContinuousFamilies {
    ModelFunctions() {}

    /** A number as a formula, where a method takes no {@code double}. */
    public static Real constant(double value) {
        return new Real(termOf(value));
    }

    /** A vector with one element listed for each position of the dim. */
    public static Vec vector(Dim dim, Real... elements) {
        return new Vec(LANGUAGE.list(present(dim).axis, List.of(Expr.termsOf(elements))));
    }

    /**
     * The element for the position in hand: the step or group of a scan or a series, the group of an ode, or the
     * observation of a {@linkplain CustomContinuous distribution of your own}. A single number is itself.
     */
    public static Real current(Expr elements) {
        return new Real(present(elements).apply("current"));
    }

    /** Like {@link #current}, for a row of a matrix. */
    public static Vec currentRow(Mat rows) {
        return new Vec(present(rows).apply("currentRow"));
    }

    /**
     * {@code ifTrue} where the condition is not 0, and elsewhere {@code ifFalse}. The side that is not taken may be NaN or
     * infinite: it reaches neither the value nor the gradient.
     */
    public static Real where(Real condition, Real ifTrue, Real ifFalse) {
        return new Real(choice(0, condition, ifTrue, ifFalse));
    }

    /** See {@link #where(Real, Real, Real)}. */
    public static Real where(Real condition, Real ifTrue, double ifFalse) {
        return where(condition, ifTrue, constant(ifFalse));
    }

    /** See {@link #where(Real, Real, Real)}. */
    public static Real where(Real condition, double ifTrue, Real ifFalse) {
        return where(condition, constant(ifTrue), ifFalse);
    }

    /** See {@link #where(Real, Real, Real)}. */
    public static Real where(Real condition, double ifTrue, double ifFalse) {
        return where(condition, constant(ifTrue), constant(ifFalse));
    }

    /** Like {@link #where(Real, Real, Real)}, element by element. At least one operand is a vector. */
    public static Vec where(Expr condition, Expr ifTrue, Expr ifFalse) {
        return new Vec(choice(1, condition, ifTrue, ifFalse));
    }

    /** See {@link #where(Expr, Expr, Expr)}. */
    public static Vec where(Expr condition, Expr ifTrue, double ifFalse) {
        return where(condition, ifTrue, constant(ifFalse));
    }

    /** See {@link #where(Expr, Expr, Expr)}. */
    public static Vec where(Expr condition, double ifTrue, Expr ifFalse) {
        return where(condition, constant(ifTrue), ifFalse);
    }

    /** See {@link #where(Expr, Expr, Expr)}. */
    public static Vec where(Expr condition, double ifTrue, double ifFalse) {
        return where(condition, constant(ifTrue), constant(ifFalse));
    }

    /** Like {@link #where(Real, Real, Real)}, for each element of a matrix. */
    public static Mat where(Mat condition, Expr ifTrue, Expr ifFalse) {
        return new Mat(choice(2, condition, ifTrue, ifFalse));
    }

    private static Quantity choice(int rank, Expr condition, Expr ifTrue, Expr ifFalse) {
        Quantity choice = LANGUAGE.where(termOf(condition), termOf(ifTrue), termOf(ifFalse));
        if (LANGUAGE.rank(choice) != rank) {
            throw LANGUAGE.mistake("this where gives a vector, but " + choice
                    + " is none. For a number, each operand must be a Real; for a matrix, the condition must be a Mat");
        }
        return choice;
    }

    /**
     * The state after each step along a dim. In the lambda, a vector along the dim stands for its element at this step. A
     * forecast goes on from the last fitted state.
     *
     * @param initial the state before the first step
     * @param step the state after a step, given that before it
     */
    public static Vec scan(Dim steps, Real initial, Function<Real, Expr> step) {
        return new Vec(scanOne(present(steps).grouping(), initial, Real::new, step));
    }

    /** See {@link #scan(Dim, Real, Function)}. */
    public static Vec scan(Dim steps, double initial, Function<Real, Expr> step) {
        return scan(steps, constant(initial), step);
    }

    /** A scan whose state is a vector. The result has a row for each step. */
    public static Mat scan(Dim steps, Vec initial, Function<Vec, Expr> step) {
        return new Mat(scanOne(present(steps).grouping(), initial, Vec::new, step));
    }

    /** A scan of several states. The result has a vector for each. */
    public static List<Vec> scan(Dim steps, List<Real> initial, Function<List<Real>, List<? extends Expr>> step) {
        return scanSeveral(present(steps).grouping(), initial, step);
    }

    /**
     * A scan along the rows of a panel, in their order, in which each group has a state of its own. A forecast goes on
     * from each group's last state, and starts a new group afresh.
     */
    public static Vec scan(Index group, Real initial, Function<Real, Expr> step) {
        return new Vec(scanOne(present(group).grouping(), initial, Real::new, step));
    }

    /** See {@link #scan(Index, Real, Function)}. */
    public static Vec scan(Index group, double initial, Function<Real, Expr> step) {
        return scan(group, constant(initial), step);
    }

    /** A scan within groups whose state is a vector. */
    public static Mat scan(Index group, Vec initial, Function<Vec, Expr> step) {
        return new Mat(scanOne(present(group).grouping(), initial, Vec::new, step));
    }

    /** A scan of several states within groups. */
    public static List<Vec> scan(Index group, List<Real> initial, Function<List<Real>, List<? extends Expr>> step) {
        return scanSeveral(present(group).grouping(), initial, step);
    }

    private static <F extends Expr> Quantity scanOne(
            Grouping steps, F initial, Function<Quantity, F> handle, Function<F, Expr> step) {
        Quantity state = LANGUAGE.symbolLike(termOf(initial));
        Quantity next = termOf(step.apply(handle.apply(state)));
        return LANGUAGE.scan(steps, List.of(initial.term), List.of(state), List.of(next))
                .get(0);
    }

    private static List<Vec> scanSeveral(
            Grouping steps, List<Real> initial, Function<List<Real>, List<? extends Expr>> step) {
        List<Real> states = symbolsFor(initial);
        return LANGUAGE
                .scan(steps, Expr.termsOf(initial), Expr.termsOf(states), Expr.termsOf(step.apply(states)))
                .stream()
                .map(Vec::new)
                .toList();
    }

    static List<Real> symbolsFor(List<Real> initial) {
        return IntStream.range(0, initial.size())
                .mapToObj(i -> new Real(LANGUAGE.symbol("state" + (i == 0 ? "" : i), false)))
                .toList();
    }

    /**
     * Solves a differential equation from time 0. The result has a row for each of the times, which may come in any order.
     *
     * @param rate the state's derivative, given the time and the state
     */
    public static Mat ode(Vec times, Vec initial, BiFunction<Real, Vec, Vec> rate) {
        return solve(false, null, times, initial, rate);
    }

    /** An {@link #ode(Vec, Vec, BiFunction) ode} for each group of the rows. {@link #current} gives a group's own values. */
    public static Mat ode(Index group, Vec times, Vec initial, BiFunction<Real, Vec, Vec> rate) {
        return solve(false, present(group).grouping(), times, initial, rate);
    }

    /** An {@link #ode(Vec, Vec, BiFunction) ode} whose rates differ by orders of magnitude. */
    public static Mat stiffOde(Vec times, Vec initial, BiFunction<Real, Vec, Vec> rate) {
        return solve(true, null, times, initial, rate);
    }

    /** A {@link #stiffOde(Vec, Vec, BiFunction) stiffOde} for each group of the rows. */
    public static Mat stiffOde(Index group, Vec times, Vec initial, BiFunction<Real, Vec, Vec> rate) {
        return solve(true, present(group).grouping(), times, initial, rate);
    }

    private static Mat solve(
            boolean isStiff, @Nullable Grouping groups, Vec times, Vec initial, BiFunction<Real, Vec, Vec> rate) {
        Real time = new Real(LANGUAGE.symbol("time", false));
        Vec state = new Vec(LANGUAGE.symbolLike(termOf(initial)));
        return new Mat(LANGUAGE.ode(
                isStiff,
                groups,
                termOf(times),
                initial.term,
                List.of(time.term, state.term),
                termOf(rate.apply(time, state))));
    }

    /** The covariance of a very smooth function, which varies by about {@code sd} over distances of about {@code length}. */
    public static Covariance squaredExponential(Real sd, Real length) {
        return new Covariance("SQUARED_EXPONENTIAL", sd, length);
    }

    /** Like {@link #squaredExponential}, for a rough function, which has one derivative. */
    public static Covariance matern32(Real sd, Real length) {
        return new Covariance("MATERN32", sd, length);
    }

    /** Like {@link #squaredExponential}, for a function that has two derivatives. */
    public static Covariance matern52(Real sd, Real length) {
        return new Covariance("MATERN52", sd, length);
    }
}
