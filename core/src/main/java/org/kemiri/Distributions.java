package org.kemiri;

import static org.kemiri.Distribution.ruleOf;
import static org.kemiri.Expr.termOf;
import static org.kemiri.Implementation.LANGUAGE;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.kemiri.internal.spi.Language.Quantity;

/** The distributions that a {@link Model} inherits: the families, and here the multivariate ones, mixtures and series. */
public abstract sealed class Distributions extends DiscreteFamilies permits Model {
    Distributions() {}

    /** Probabilities that sum to 1 along the last dim. */
    protected static Continuous dirichlet(double concentration) {
        return continuousOf("dirichlet", termOf(concentration));
    }

    /** See {@link #dirichlet(double)}. */
    protected static Continuous dirichlet(Expr concentration) {
        return continuousOf("dirichlet", termOf(concentration));
    }

    /** A vector, or each row of a matrix. */
    protected static Continuous multiNormal(double mean, Mat covariance) {
        return multiNormalCholesky(mean, Expr.present(covariance).cholesky());
    }

    /** See {@link #multiNormal(double, Mat)}. */
    protected static Continuous multiNormal(Expr mean, Mat covariance) {
        return multiNormalCholesky(mean, Expr.present(covariance).cholesky());
    }

    /** Takes the lower Cholesky factor of the covariance. */
    protected static Continuous multiNormalCholesky(double mean, Mat factor) {
        return continuousOf("multi_normal_cholesky", termOf(mean), termOf(factor));
    }

    /** See {@link #multiNormalCholesky(double, Mat)}. */
    protected static Continuous multiNormalCholesky(Expr mean, Mat factor) {
        return continuousOf("multi_normal_cholesky", termOf(mean), termOf(factor));
    }

    /** A correlation matrix. A shape of 1 is uniform, and larger ones favour weak correlations. */
    protected static Continuous lkj(double shape) {
        return continuousOf("lkj_corr", termOf(shape));
    }

    /** See {@link #lkj(double)}. */
    protected static Continuous lkj(Real shape) {
        return continuousOf("lkj_corr", termOf(shape));
    }

    /** The Cholesky factor of an {@link #lkj} matrix. */
    protected static Continuous lkjCholesky(double shape) {
        return continuousOf("lkj_corr_cholesky", termOf(shape));
    }

    /** See {@link #lkjCholesky(double)}. */
    protected static Continuous lkjCholesky(Real shape) {
        return continuousOf("lkj_corr_cholesky", termOf(shape));
    }

    /** Follows {@code first} with probability {@code weight}, and otherwise {@code second}. The label is summed out. */
    protected static <D extends Distribution<D>> D mixture(double weight, D first, D second) {
        return mixture(new Real(termOf(weight)), first, second);
    }

    /** See {@link #mixture(double, Distribution, Distribution)}. */
    protected static <D extends Distribution<D>> D mixture(Expr weight, D first, D second) {
        return Expr.present(first)
                .like(LANGUAGE.law("mixture", List.of(ruleOf(first), ruleOf(second)), termOf(weight)));
    }

    /** A component for each position of the weights' dim, along which the arguments of {@code components} lie. */
    protected static <D extends Distribution<D>> D mixture(Vec weights, D components) {
        return Expr.present(components).within("mixture", termOf(weights));
    }

    /**
     * A series in which each element depends on the one before. The lambda runs once, on a symbol; a vector along the
     * series' dim that it uses gives its element for the current step.
     */
    protected static <D extends Distribution<D>> D markov(D first, Function<Real, D> next) {
        Quantity last = LANGUAGE.symbol("last");
        return Expr.present(first)
                .like(LANGUAGE.law("markov", List.of(first.rule, ruleOf(next.apply(new Real(last)))), last));
    }

    /**
     * A series with one number of hidden state. Its lambdas run once, like that of {@link #markov}.
     *
     * @param element the distribution of an element, given the state
     * @param update the next state, given the state and the element
     */
    protected static Continuous recurrence(
            Real initial, Function<Real, Continuous> element, BiFunction<Real, Real, Expr> update) {
        return recur(initial, element, update);
    }

    /** A {@link #recurrence} of integers. */
    protected static Discrete countRecurrence(
            Real initial, Function<Real, Discrete> element, BiFunction<Real, Real, Expr> update) {
        return recur(initial, element, update);
    }

    private static <D extends Distribution<D>> D recur(
            Real initial, Function<Real, D> element, BiFunction<Real, Real, Expr> update) {
        Real state = new Real(LANGUAGE.symbol("state"));
        Real value = new Real(LANGUAGE.symbol("element"));
        D each = element.apply(state);
        return Expr.present(each)
                .within("recurrence", termOf(initial), state.term, value.term, termOf(update.apply(state, value)));
    }
}
