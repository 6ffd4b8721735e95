package org.kemiri;

import static org.kemiri.Expr.termOf;
import static org.kemiri.Implementation.LANGUAGE;

import org.kemiri.internal.spi.Language.Quantity;

/** The families of real numbers that a {@link Model} inherits. Each argument is a constant, a number or a vector. */
public abstract sealed class ContinuousFamilies extends ModelFunctions permits DiscreteFamilies {
    ContinuousFamilies() {}

    /** Takes a standard deviation, not a variance or a precision. */
    public static Continuous normal(double mean, double sd) {
        return continuousOf("normal", termOf(mean), termOf(sd));
    }

    /** See {@link #normal(double, double)}. */
    public static Continuous normal(double mean, Expr sd) {
        return continuousOf("normal", termOf(mean), termOf(sd));
    }

    /** See {@link #normal(double, double)}. */
    public static Continuous normal(Expr mean, double sd) {
        return continuousOf("normal", termOf(mean), termOf(sd));
    }

    /** See {@link #normal(double, double)}. */
    public static Continuous normal(Expr mean, Expr sd) {
        return continuousOf("normal", termOf(mean), termOf(sd));
    }

    /** The absolute value of a normal about 0. */
    public static Continuous halfNormal(double scale) {
        return normal(0, scale).above(0);
    }

    /** See {@link #halfNormal(double)}. */
    public static Continuous halfNormal(Expr scale) {
        return normal(0, scale).above(0);
    }

    /** Student's t, whose tails are the heavier the fewer its degrees of freedom. */
    public static Continuous studentT(double degrees, double location, double scale) {
        return continuousOf("student_t", termOf(degrees), termOf(location), termOf(scale));
    }

    /** See {@link #studentT(double, double, double)}. */
    public static Continuous studentT(double degrees, double location, Expr scale) {
        return continuousOf("student_t", termOf(degrees), termOf(location), termOf(scale));
    }

    /** See {@link #studentT(double, double, double)}. */
    public static Continuous studentT(double degrees, Expr location, double scale) {
        return continuousOf("student_t", termOf(degrees), termOf(location), termOf(scale));
    }

    /** See {@link #studentT(double, double, double)}. */
    public static Continuous studentT(double degrees, Expr location, Expr scale) {
        return continuousOf("student_t", termOf(degrees), termOf(location), termOf(scale));
    }

    /** See {@link #studentT(double, double, double)}. */
    public static Continuous studentT(Expr degrees, double location, double scale) {
        return continuousOf("student_t", termOf(degrees), termOf(location), termOf(scale));
    }

    /** See {@link #studentT(double, double, double)}. */
    public static Continuous studentT(Expr degrees, double location, Expr scale) {
        return continuousOf("student_t", termOf(degrees), termOf(location), termOf(scale));
    }

    /** See {@link #studentT(double, double, double)}. */
    public static Continuous studentT(Expr degrees, Expr location, double scale) {
        return continuousOf("student_t", termOf(degrees), termOf(location), termOf(scale));
    }

    /** See {@link #studentT(double, double, double)}. */
    public static Continuous studentT(Expr degrees, Expr location, Expr scale) {
        return continuousOf("student_t", termOf(degrees), termOf(location), termOf(scale));
    }

    /** Has half of its mass within {@code scale} of {@code location}, and no mean. */
    public static Continuous cauchy(double location, double scale) {
        return continuousOf("cauchy", termOf(location), termOf(scale));
    }

    /** See {@link #cauchy(double, double)}. */
    public static Continuous cauchy(double location, Expr scale) {
        return continuousOf("cauchy", termOf(location), termOf(scale));
    }

    /** See {@link #cauchy(double, double)}. */
    public static Continuous cauchy(Expr location, double scale) {
        return continuousOf("cauchy", termOf(location), termOf(scale));
    }

    /** See {@link #cauchy(double, double)}. */
    public static Continuous cauchy(Expr location, Expr scale) {
        return continuousOf("cauchy", termOf(location), termOf(scale));
    }

    /** The absolute value of a Cauchy about 0, whose median is {@code scale}. */
    public static Continuous halfCauchy(double scale) {
        return cauchy(0, scale).above(0);
    }

    /** See {@link #halfCauchy(double)}. */
    public static Continuous halfCauchy(Expr scale) {
        return cauchy(0, scale).above(0);
    }

    /** Has the distribution function {@code invLogit((y - location) / scale)}. */
    public static Continuous logistic(double location, double scale) {
        return continuousOf("logistic", termOf(location), termOf(scale));
    }

    /** See {@link #logistic(double, double)}. */
    public static Continuous logistic(double location, Expr scale) {
        return continuousOf("logistic", termOf(location), termOf(scale));
    }

    /** See {@link #logistic(double, double)}. */
    public static Continuous logistic(Expr location, double scale) {
        return continuousOf("logistic", termOf(location), termOf(scale));
    }

    /** See {@link #logistic(double, double)}. */
    public static Continuous logistic(Expr location, Expr scale) {
        return continuousOf("logistic", termOf(location), termOf(scale));
    }

    /** The double exponential. */
    public static Continuous laplace(double location, double scale) {
        return continuousOf("double_exponential", termOf(location), termOf(scale));
    }

    /** See {@link #laplace(double, double)}. */
    public static Continuous laplace(double location, Expr scale) {
        return continuousOf("double_exponential", termOf(location), termOf(scale));
    }

    /** See {@link #laplace(double, double)}. */
    public static Continuous laplace(Expr location, double scale) {
        return continuousOf("double_exponential", termOf(location), termOf(scale));
    }

    /** See {@link #laplace(double, double)}. */
    public static Continuous laplace(Expr location, Expr scale) {
        return continuousOf("double_exponential", termOf(location), termOf(scale));
    }

    /** The exponential of a normal with this mean and standard deviation. */
    public static Continuous lognormal(double logMean, double logSd) {
        return continuousOf("lognormal", termOf(logMean), termOf(logSd));
    }

    /** See {@link #lognormal(double, double)}. */
    public static Continuous lognormal(double logMean, Expr logSd) {
        return continuousOf("lognormal", termOf(logMean), termOf(logSd));
    }

    /** See {@link #lognormal(double, double)}. */
    public static Continuous lognormal(Expr logMean, double logSd) {
        return continuousOf("lognormal", termOf(logMean), termOf(logSd));
    }

    /** See {@link #lognormal(double, double)}. */
    public static Continuous lognormal(Expr logMean, Expr logSd) {
        return continuousOf("lognormal", termOf(logMean), termOf(logSd));
    }

    /** Has the mean {@code 1 / rate}. */
    public static Continuous exponential(double rate) {
        return continuousOf("exponential", termOf(rate));
    }

    /** See {@link #exponential(double)}. */
    public static Continuous exponential(Expr rate) {
        return continuousOf("exponential", termOf(rate));
    }

    /** Has the mean {@code shape / rate}. */
    public static Continuous gamma(double shape, double rate) {
        return continuousOf("gamma", termOf(shape), termOf(rate));
    }

    /** See {@link #gamma(double, double)}. */
    public static Continuous gamma(double shape, Expr rate) {
        return continuousOf("gamma", termOf(shape), termOf(rate));
    }

    /** See {@link #gamma(double, double)}. */
    public static Continuous gamma(Expr shape, double rate) {
        return continuousOf("gamma", termOf(shape), termOf(rate));
    }

    /** See {@link #gamma(double, double)}. */
    public static Continuous gamma(Expr shape, Expr rate) {
        return continuousOf("gamma", termOf(shape), termOf(rate));
    }

    /** The reciprocal of a gamma whose rate is {@code scale}. */
    public static Continuous inverseGamma(double shape, double scale) {
        return continuousOf("inv_gamma", termOf(shape), termOf(scale));
    }

    /** See {@link #inverseGamma(double, double)}. */
    public static Continuous inverseGamma(double shape, Expr scale) {
        return continuousOf("inv_gamma", termOf(shape), termOf(scale));
    }

    /** See {@link #inverseGamma(double, double)}. */
    public static Continuous inverseGamma(Expr shape, double scale) {
        return continuousOf("inv_gamma", termOf(shape), termOf(scale));
    }

    /** See {@link #inverseGamma(double, double)}. */
    public static Continuous inverseGamma(Expr shape, Expr scale) {
        return continuousOf("inv_gamma", termOf(shape), termOf(scale));
    }

    /** Exceeds {@code y} with probability {@code exp(-(y / scale)^shape)}. */
    public static Continuous weibull(double shape, double scale) {
        return continuousOf("weibull", termOf(shape), termOf(scale));
    }

    /** See {@link #weibull(double, double)}. */
    public static Continuous weibull(double shape, Expr scale) {
        return continuousOf("weibull", termOf(shape), termOf(scale));
    }

    /** See {@link #weibull(double, double)}. */
    public static Continuous weibull(Expr shape, double scale) {
        return continuousOf("weibull", termOf(shape), termOf(scale));
    }

    /** See {@link #weibull(double, double)}. */
    public static Continuous weibull(Expr shape, Expr scale) {
        return continuousOf("weibull", termOf(shape), termOf(scale));
    }

    /** A probability with the mean {@code successes / (successes + failures)}. */
    public static Continuous beta(double successes, double failures) {
        return continuousOf("beta", termOf(successes), termOf(failures));
    }

    /** See {@link #beta(double, double)}. */
    public static Continuous beta(double successes, Expr failures) {
        return continuousOf("beta", termOf(successes), termOf(failures));
    }

    /** See {@link #beta(double, double)}. */
    public static Continuous beta(Expr successes, double failures) {
        return continuousOf("beta", termOf(successes), termOf(failures));
    }

    /** See {@link #beta(double, double)}. */
    public static Continuous beta(Expr successes, Expr failures) {
        return continuousOf("beta", termOf(successes), termOf(failures));
    }

    /** Flat between two finite bounds. */
    public static Continuous uniform(double lower, double upper) {
        return continuousOf("uniform", termOf(lower), termOf(upper));
    }

    /** See {@link #uniform(double, double)}. */
    public static Continuous uniform(double lower, Expr upper) {
        return continuousOf("uniform", termOf(lower), termOf(upper));
    }

    /** See {@link #uniform(double, double)}. */
    public static Continuous uniform(Expr lower, double upper) {
        return continuousOf("uniform", termOf(lower), termOf(upper));
    }

    /** See {@link #uniform(double, double)}. */
    public static Continuous uniform(Expr lower, Expr upper) {
        return continuousOf("uniform", termOf(lower), termOf(upper));
    }

    /** Any continuous family, by its name and with its arguments in Stan: {@code continuous("gumbel", location, constant(2))}. */
    public static Continuous continuous(String family, Expr... arguments) {
        return continuousOf(family, Expr.termsOf(arguments));
    }

    static Continuous continuousOf(String family, Quantity... arguments) {
        return new Continuous(LANGUAGE.family(family, false, arguments));
    }
}
