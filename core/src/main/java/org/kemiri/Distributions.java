package org.kemiri;

import static org.kemiri.Distribution.ruleOf;
import static org.kemiri.Expr.termOf;
import static org.kemiri.Implementation.LANGUAGE;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.kemiri.internal.spi.Language.Quantity;

/** The distributions that a {@link Model} inherits: the families, and here the multivariate ones, mixtures and series. */
public abstract sealed class Distributions extends DiscreteFamilies permits Model {
    Distributions() {}

    /** Probabilities that sum to 1 along the last dim. */
    public static Continuous dirichlet(double concentration) {
        return continuousOf("dirichlet", termOf(concentration));
    }

    /** See {@link #dirichlet(double)}. */
    public static Continuous dirichlet(Expr concentration) {
        return continuousOf("dirichlet", termOf(concentration));
    }

    /** A vector, or each row of a matrix. */
    public static Continuous multiNormal(double mean, Mat covariance) {
        return multiNormalCholesky(mean, Expr.present(covariance).cholesky());
    }

    /** See {@link #multiNormal(double, Mat)}. */
    public static Continuous multiNormal(Expr mean, Mat covariance) {
        return multiNormalCholesky(mean, Expr.present(covariance).cholesky());
    }

    /** Takes the lower Cholesky factor of the covariance. */
    public static Continuous multiNormalCholesky(double mean, Mat factor) {
        return continuousOf("multi_normal_cholesky", termOf(mean), termOf(factor));
    }

    /** See {@link #multiNormalCholesky(double, Mat)}. */
    public static Continuous multiNormalCholesky(Expr mean, Mat factor) {
        return continuousOf("multi_normal_cholesky", termOf(mean), termOf(factor));
    }

    /** A correlation matrix. A shape of 1 is uniform, and larger ones favour weak correlations. */
    public static Continuous lkj(double shape) {
        return continuousOf("lkj_corr", termOf(shape));
    }

    /** See {@link #lkj(double)}. */
    public static Continuous lkj(Real shape) {
        return continuousOf("lkj_corr", termOf(shape));
    }

    /** The Cholesky factor of an {@link #lkj} matrix. */
    public static Continuous lkjCholesky(double shape) {
        return continuousOf("lkj_corr_cholesky", termOf(shape));
    }

    /** See {@link #lkjCholesky(double)}. */
    public static Continuous lkjCholesky(Real shape) {
        return continuousOf("lkj_corr_cholesky", termOf(shape));
    }

    /** Follows {@code first} with probability {@code weight}, and otherwise {@code second}. The label is summed out. */
    public static <D extends Distribution<D>> D mixture(double weight, D first, D second) {
        return mixture(new Real(termOf(weight)), first, second);
    }

    /** See {@link #mixture(double, Distribution, Distribution)}. */
    public static <D extends Distribution<D>> D mixture(Expr weight, D first, D second) {
        return Expr.present(first)
                .like(LANGUAGE.law("mixture", List.of(ruleOf(first), ruleOf(second)), termOf(weight)));
    }

    /** A component for each position of the weights' dim, along which the arguments of {@code components} lie. */
    public static <D extends Distribution<D>> D mixture(Vec weights, D components) {
        return Expr.present(components).within("mixture", termOf(weights));
    }

    /**
     * A series in which each element depends on the one before. The lambda runs once, on a symbol; a vector along the
     * series' dim that it uses gives its element for the current step.
     */
    public static <D extends Distribution<D>> D markov(D first, Function<Real, D> next) {
        Quantity last = LANGUAGE.symbol("last", first instanceof Discrete);
        return Expr.present(first)
                .like(LANGUAGE.law("markov", List.of(first.rule(), ruleOf(next.apply(new Real(last)))), last));
    }

    /**
     * A Markov chain over the positions of a dim.
     *
     * @param first the probability of each state at the first step
     * @param transition for each state, a row with the probability of each next one
     */
    public static Categorical markov(Vec first, Mat transition) {
        return markov(
                categorical(first), last -> categorical(Expr.present(transition).row(last)));
    }

    /**
     * A series with one number of hidden state. Its lambdas run once, like that of {@link #markov(Distribution, Function)}.
     *
     * @param element the distribution of an element, given the state
     * @param update the next state, given the state and the element
     */
    public static Continuous recurrence(
            Real initial, Function<Real, Continuous> element, BiFunction<Real, Real, Expr> update) {
        return recur(initial, element, update);
    }

    /** A recurrence with several states, such as a Kalman filter's mean and variance. */
    public static Continuous recurrence(
            List<Real> initial,
            Function<List<Real>, Continuous> element,
            BiFunction<List<Real>, Real, List<? extends Expr>> update) {
        return recurSeveral(initial, element, update);
    }

    /** A {@link #recurrence(Real, Function, BiFunction) recurrence} of integers. */
    public static Discrete countRecurrence(
            Real initial, Function<Real, Discrete> element, BiFunction<Real, Real, Expr> update) {
        return recur(initial, element, update);
    }

    /** A recurrence of integers with several states. */
    public static Discrete countRecurrence(
            List<Real> initial,
            Function<List<Real>, Discrete> element,
            BiFunction<List<Real>, Real, List<? extends Expr>> update) {
        return recurSeveral(initial, element, update);
    }

    private static <D extends Distribution<D>> D recur(
            Real initial, Function<Real, D> element, BiFunction<Real, Real, Expr> update) {
        return recurSeveral(
                List.of(Expr.present(initial)),
                states -> element.apply(states.get(0)),
                (states, value) -> List.of(Expr.present(update.apply(states.get(0), value))));
    }

    private static <D extends Distribution<D>> D recurSeveral(
            List<Real> initial,
            Function<List<Real>, D> element,
            BiFunction<List<Real>, Real, List<? extends Expr>> update) {
        List<Real> states = symbolsFor(initial);
        Real value = new Real(LANGUAGE.symbol("element", false));
        D each = element.apply(states);
        List<? extends Expr> next = update.apply(states, value);
        if (next.size() != states.size() || states.isEmpty()) {
            throw LANGUAGE.mistake("a recurrence needs at least one state, and an update for each, but has "
                    + states.size() + " and " + next.size());
        }
        List<Expr> all = new ArrayList<>(initial);
        all.addAll(next);
        all.addAll(states);
        all.add(value);
        return Expr.present(each).within("recurrence", Expr.termsOf(all).toArray(new Quantity[0]));
    }

    /**
     * An exact Gaussian process about 0. A prediction draws it at new points given the fitted ones, so a fit of it can be
     * saved only with its data. The cost grows as the cube of the number of points.
     *
     * @param points a vector, or a matrix with a row for each
     */
    public static Continuous gaussianProcess(Expr points, Covariance covariance) {
        return process(covariance, termOf(0), termOf(points));
    }

    /** The same with a mean and independent normal noise, as the distribution of an outcome. The curve itself is integrated out. */
    public static Continuous gaussianProcess(Expr mean, Expr points, Covariance covariance, Expr noise) {
        return process(covariance, termOf(mean), termOf(points), termOf(noise));
    }

    private static Continuous process(Covariance covariance, Quantity... others) {
        List<Quantity> arguments = new ArrayList<>(List.of(Expr.present(covariance).sd, covariance.length));
        arguments.addAll(List.of(others));
        return new Continuous(LANGUAGE.process(covariance.shape, arguments));
    }
}
