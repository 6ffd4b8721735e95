package org.kemiri;

import static org.kemiri.Expr.termOf;

import java.util.List;
import org.kemiri.internal.model.FamilyLaw;
import org.kemiri.internal.model.Specification;
import org.kemiri.internal.model.Term;

/** The families of real numbers that a {@link Model} inherits. Each argument is a constant, a number or a vector. */
public abstract sealed class ContinuousFamilies permits DiscreteFamilies {
    ContinuousFamilies() {}

    protected static Continuous normal(double mean, double sd) {
        return continuous("normal", termOf(mean), termOf(sd));
    }

    protected static Continuous normal(double mean, Expr sd) {
        return continuous("normal", termOf(mean), termOf(sd));
    }

    protected static Continuous normal(Expr mean, double sd) {
        return continuous("normal", termOf(mean), termOf(sd));
    }

    protected static Continuous normal(Expr mean, Expr sd) {
        return continuous("normal", termOf(mean), termOf(sd));
    }

    /** The absolute value of a normal about 0. */
    protected static Continuous halfNormal(double scale) {
        return normal(0, scale).above(0);
    }

    protected static Continuous halfNormal(Expr scale) {
        return normal(0, scale).above(0);
    }

    protected static Continuous studentT(double degrees, double location, double scale) {
        return continuous("student_t", termOf(degrees), termOf(location), termOf(scale));
    }

    protected static Continuous studentT(double degrees, double location, Expr scale) {
        return continuous("student_t", termOf(degrees), termOf(location), termOf(scale));
    }

    protected static Continuous studentT(double degrees, Expr location, double scale) {
        return continuous("student_t", termOf(degrees), termOf(location), termOf(scale));
    }

    protected static Continuous studentT(double degrees, Expr location, Expr scale) {
        return continuous("student_t", termOf(degrees), termOf(location), termOf(scale));
    }

    protected static Continuous studentT(Expr degrees, double location, double scale) {
        return continuous("student_t", termOf(degrees), termOf(location), termOf(scale));
    }

    protected static Continuous studentT(Expr degrees, double location, Expr scale) {
        return continuous("student_t", termOf(degrees), termOf(location), termOf(scale));
    }

    protected static Continuous studentT(Expr degrees, Expr location, double scale) {
        return continuous("student_t", termOf(degrees), termOf(location), termOf(scale));
    }

    protected static Continuous studentT(Expr degrees, Expr location, Expr scale) {
        return continuous("student_t", termOf(degrees), termOf(location), termOf(scale));
    }

    protected static Continuous cauchy(double location, double scale) {
        return continuous("cauchy", termOf(location), termOf(scale));
    }

    protected static Continuous cauchy(double location, Expr scale) {
        return continuous("cauchy", termOf(location), termOf(scale));
    }

    protected static Continuous cauchy(Expr location, double scale) {
        return continuous("cauchy", termOf(location), termOf(scale));
    }

    protected static Continuous cauchy(Expr location, Expr scale) {
        return continuous("cauchy", termOf(location), termOf(scale));
    }

    protected static Continuous halfCauchy(double scale) {
        return cauchy(0, scale).above(0);
    }

    protected static Continuous halfCauchy(Expr scale) {
        return cauchy(0, scale).above(0);
    }

    protected static Continuous logistic(double location, double scale) {
        return continuous("logistic", termOf(location), termOf(scale));
    }

    protected static Continuous logistic(double location, Expr scale) {
        return continuous("logistic", termOf(location), termOf(scale));
    }

    protected static Continuous logistic(Expr location, double scale) {
        return continuous("logistic", termOf(location), termOf(scale));
    }

    protected static Continuous logistic(Expr location, Expr scale) {
        return continuous("logistic", termOf(location), termOf(scale));
    }

    /** The double exponential. */
    protected static Continuous laplace(double location, double scale) {
        return continuous("double_exponential", termOf(location), termOf(scale));
    }

    protected static Continuous laplace(double location, Expr scale) {
        return continuous("double_exponential", termOf(location), termOf(scale));
    }

    protected static Continuous laplace(Expr location, double scale) {
        return continuous("double_exponential", termOf(location), termOf(scale));
    }

    protected static Continuous laplace(Expr location, Expr scale) {
        return continuous("double_exponential", termOf(location), termOf(scale));
    }

    /** The exponential of a normal with this mean and standard deviation. */
    protected static Continuous lognormal(double logMean, double logSd) {
        return continuous("lognormal", termOf(logMean), termOf(logSd));
    }

    protected static Continuous lognormal(double logMean, Expr logSd) {
        return continuous("lognormal", termOf(logMean), termOf(logSd));
    }

    protected static Continuous lognormal(Expr logMean, double logSd) {
        return continuous("lognormal", termOf(logMean), termOf(logSd));
    }

    protected static Continuous lognormal(Expr logMean, Expr logSd) {
        return continuous("lognormal", termOf(logMean), termOf(logSd));
    }

    protected static Continuous exponential(double rate) {
        return continuous("exponential", termOf(rate));
    }

    protected static Continuous exponential(Expr rate) {
        return continuous("exponential", termOf(rate));
    }

    protected static Continuous gamma(double shape, double rate) {
        return continuous("gamma", termOf(shape), termOf(rate));
    }

    protected static Continuous gamma(double shape, Expr rate) {
        return continuous("gamma", termOf(shape), termOf(rate));
    }

    protected static Continuous gamma(Expr shape, double rate) {
        return continuous("gamma", termOf(shape), termOf(rate));
    }

    protected static Continuous gamma(Expr shape, Expr rate) {
        return continuous("gamma", termOf(shape), termOf(rate));
    }

    protected static Continuous inverseGamma(double shape, double scale) {
        return continuous("inv_gamma", termOf(shape), termOf(scale));
    }

    protected static Continuous inverseGamma(double shape, Expr scale) {
        return continuous("inv_gamma", termOf(shape), termOf(scale));
    }

    protected static Continuous inverseGamma(Expr shape, double scale) {
        return continuous("inv_gamma", termOf(shape), termOf(scale));
    }

    protected static Continuous inverseGamma(Expr shape, Expr scale) {
        return continuous("inv_gamma", termOf(shape), termOf(scale));
    }

    protected static Continuous weibull(double shape, double scale) {
        return continuous("weibull", termOf(shape), termOf(scale));
    }

    protected static Continuous weibull(double shape, Expr scale) {
        return continuous("weibull", termOf(shape), termOf(scale));
    }

    protected static Continuous weibull(Expr shape, double scale) {
        return continuous("weibull", termOf(shape), termOf(scale));
    }

    protected static Continuous weibull(Expr shape, Expr scale) {
        return continuous("weibull", termOf(shape), termOf(scale));
    }

    protected static Continuous beta(double successes, double failures) {
        return continuous("beta", termOf(successes), termOf(failures));
    }

    protected static Continuous beta(double successes, Expr failures) {
        return continuous("beta", termOf(successes), termOf(failures));
    }

    protected static Continuous beta(Expr successes, double failures) {
        return continuous("beta", termOf(successes), termOf(failures));
    }

    protected static Continuous beta(Expr successes, Expr failures) {
        return continuous("beta", termOf(successes), termOf(failures));
    }

    protected static Continuous uniform(double lower, double upper) {
        return continuous("uniform", termOf(lower), termOf(upper));
    }

    protected static Continuous uniform(double lower, Expr upper) {
        return continuous("uniform", termOf(lower), termOf(upper));
    }

    protected static Continuous uniform(Expr lower, double upper) {
        return continuous("uniform", termOf(lower), termOf(upper));
    }

    protected static Continuous uniform(Expr lower, Expr upper) {
        return continuous("uniform", termOf(lower), termOf(upper));
    }

    private static Continuous continuous(String family, Term... arguments) {
        return new Continuous(new Specification(new FamilyLaw(family, List.of(arguments))));
    }
}
