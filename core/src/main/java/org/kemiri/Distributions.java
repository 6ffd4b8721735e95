package org.kemiri;

import static org.kemiri.Expr.termOf;

import java.util.function.BiFunction;
import java.util.function.Function;
import org.kemiri.internal.dsl.LawTerm;
import org.kemiri.internal.dsl.LawTerms;
import org.kemiri.internal.dsl.Mistake;
import org.kemiri.internal.dsl.Specification;
import org.kemiri.internal.dsl.Term;

/** The distributions that a {@link Model} inherits: the families, and here the multivariate ones, mixtures and series. */
public abstract sealed class Distributions extends DiscreteFamilies permits Model {
    Distributions() {}

    /** Probabilities that sum to 1 along the last dim. */
    protected static Continuous dirichlet(double concentration) {
        return joint(LawTerms.dirichlet(termOf(concentration)));
    }

    /** See {@link #dirichlet(double)}. */
    protected static Continuous dirichlet(Expr concentration) {
        return joint(LawTerms.dirichlet(termOf(concentration)));
    }

    /** A vector, or each row of a matrix. */
    protected static Continuous multiNormal(double mean, Mat covariance) {
        return multiNormalCholesky(mean, Mistake.ifNull(covariance).cholesky());
    }

    /** See {@link #multiNormal(double, Mat)}. */
    protected static Continuous multiNormal(Expr mean, Mat covariance) {
        return multiNormalCholesky(mean, Mistake.ifNull(covariance).cholesky());
    }

    /** Takes the lower Cholesky factor of the covariance. */
    protected static Continuous multiNormalCholesky(double mean, Mat factor) {
        return joint(LawTerms.multiNormal(termOf(mean), termOf(factor)));
    }

    /** See {@link #multiNormalCholesky(double, Mat)}. */
    protected static Continuous multiNormalCholesky(Expr mean, Mat factor) {
        return joint(LawTerms.multiNormal(termOf(mean), termOf(factor)));
    }

    /** A correlation matrix. A shape of 1 is uniform, and larger ones favour weak correlations. */
    protected static Continuous lkj(double shape) {
        return joint(LawTerms.lkj(termOf(shape), false));
    }

    /** See {@link #lkj(double)}. */
    protected static Continuous lkj(Real shape) {
        return joint(LawTerms.lkj(termOf(shape), false));
    }

    /** The Cholesky factor of an {@link #lkj} matrix. */
    protected static Continuous lkjCholesky(double shape) {
        return joint(LawTerms.lkj(termOf(shape), true));
    }

    /** See {@link #lkjCholesky(double)}. */
    protected static Continuous lkjCholesky(Real shape) {
        return joint(LawTerms.lkj(termOf(shape), true));
    }

    /** Follows {@code first} with probability {@code weight}, and otherwise {@code second}. The label is summed out. */
    protected static <D extends Distribution<D>> D mixture(double weight, D first, D second) {
        return mixture(new Real(termOf(weight)), first, second);
    }

    /** See {@link #mixture(double, Distribution, Distribution)}. */
    protected static <D extends Distribution<D>> D mixture(Expr weight, D first, D second) {
        return first.like(LawTerms.mixture(termOf(weight), part("mixture", first), part("mixture", second)));
    }

    /** A component for each position of the weights' dim, along which the arguments of {@code components} lie. */
    protected static <D extends Distribution<D>> D mixture(Vec weights, D components) {
        return components.like(LawTerms.mixture(termOf(weights), part("mixture", components)));
    }

    /**
     * A series in which each element depends on the one before. The lambda runs once, on a symbol; a vector along the
     * series' dim that it uses gives its element for the current step.
     */
    protected static <D extends Distribution<D>> D markov(D first, Function<Real, D> next) {
        Term last = Term.symbol("last");
        LawTerm start = part("markov", first);
        return first.like(LawTerms.markov(start, last, part("markov", next.apply(new Real(last)))));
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
        Real state = new Real(Term.symbol("state"));
        Real value = new Real(Term.symbol("element"));
        D each = element.apply(state);
        return each.like(LawTerms.recurrence(
                termOf(initial), state.term, part("recurrence", each), value.term, termOf(update.apply(state, value))));
    }

    private static LawTerm part(String whole, Distribution<?> distribution) {
        return Mistake.ifNull(distribution).specification.partOf(whole);
    }

    private static Continuous joint(LawTerm law) {
        return new Continuous(new Specification(law));
    }
}
