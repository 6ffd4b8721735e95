package org.kemiri;

import static org.kemiri.Expr.termOf;
import static org.kemiri.Implementation.LANGUAGE;

import java.util.List;
import org.kemiri.internal.spi.Language.Quantity;

/** The families of integers and categories that a {@link Model} inherits. */
public abstract sealed class DiscreteFamilies extends ContinuousFamilies permits Distributions {
    DiscreteFamilies() {}

    /** Is 1 with the given probability, and otherwise 0. */
    public static Discrete bernoulli(double probability) {
        return discreteOf("bernoulli", termOf(probability));
    }

    /** See {@link #bernoulli(double)}. */
    public static Discrete bernoulli(Expr probability) {
        return discreteOf("bernoulli", termOf(probability));
    }

    /** A Bernoulli given by its log odds, which stays accurate far from 0. */
    public static Discrete bernoulliLogit(double logOdds) {
        return discreteOf("bernoulli_logit", termOf(logOdds));
    }

    /** See {@link #bernoulliLogit(double)}. */
    public static Discrete bernoulliLogit(Expr logOdds) {
        return discreteOf("bernoulli_logit", termOf(logOdds));
    }

    /** Trials that are not a constant must be integer data. */
    public static Discrete binomial(int trials, double probability) {
        return discreteOf("binomial", LANGUAGE.constant(trials, true), termOf(probability));
    }

    /** See {@link #binomial(int, double)}. */
    public static Discrete binomial(int trials, Expr probability) {
        return discreteOf("binomial", LANGUAGE.constant(trials, true), termOf(probability));
    }

    /** See {@link #binomial(int, double)}. */
    public static Discrete binomial(Expr trials, double probability) {
        return discreteOf("binomial", termOf(trials), termOf(probability));
    }

    /** See {@link #binomial(int, double)}. */
    public static Discrete binomial(Expr trials, Expr probability) {
        return discreteOf("binomial", termOf(trials), termOf(probability));
    }

    /** A binomial given by the log odds of a success. */
    public static Discrete binomialLogit(int trials, double logOdds) {
        return discreteOf("binomial_logit", LANGUAGE.constant(trials, true), termOf(logOdds));
    }

    /** See {@link #binomialLogit(int, double)}. */
    public static Discrete binomialLogit(int trials, Expr logOdds) {
        return discreteOf("binomial_logit", LANGUAGE.constant(trials, true), termOf(logOdds));
    }

    /** See {@link #binomialLogit(int, double)}. */
    public static Discrete binomialLogit(Expr trials, double logOdds) {
        return discreteOf("binomial_logit", termOf(trials), termOf(logOdds));
    }

    /** See {@link #binomialLogit(int, double)}. */
    public static Discrete binomialLogit(Expr trials, Expr logOdds) {
        return discreteOf("binomial_logit", termOf(trials), termOf(logOdds));
    }

    /** Counts whose variance is their mean. */
    public static Discrete poisson(double mean) {
        return discreteOf("poisson", termOf(mean));
    }

    /** See {@link #poisson(double)}. */
    public static Discrete poisson(Expr mean) {
        return discreteOf("poisson", termOf(mean));
    }

    /** A Poisson given by the log of its mean. */
    public static Discrete poissonLog(double logMean) {
        return discreteOf("poisson_log", termOf(logMean));
    }

    /** See {@link #poissonLog(double)}. */
    public static Discrete poissonLog(Expr logMean) {
        return discreteOf("poisson_log", termOf(logMean));
    }

    /** Counts whose variance is {@code mean + mean^2 / precision}. */
    public static Discrete negativeBinomial(double mean, double precision) {
        return discreteOf("neg_binomial_2", termOf(mean), termOf(precision));
    }

    /** See {@link #negativeBinomial(double, double)}. */
    public static Discrete negativeBinomial(double mean, Expr precision) {
        return discreteOf("neg_binomial_2", termOf(mean), termOf(precision));
    }

    /** See {@link #negativeBinomial(double, double)}. */
    public static Discrete negativeBinomial(Expr mean, double precision) {
        return discreteOf("neg_binomial_2", termOf(mean), termOf(precision));
    }

    /** See {@link #negativeBinomial(double, double)}. */
    public static Discrete negativeBinomial(Expr mean, Expr precision) {
        return discreteOf("neg_binomial_2", termOf(mean), termOf(precision));
    }

    /** A negative binomial given by the log of its mean. */
    public static Discrete negativeBinomialLog(double logMean, double precision) {
        return discreteOf("neg_binomial_2_log", termOf(logMean), termOf(precision));
    }

    /** See {@link #negativeBinomialLog(double, double)}. */
    public static Discrete negativeBinomialLog(double logMean, Expr precision) {
        return discreteOf("neg_binomial_2_log", termOf(logMean), termOf(precision));
    }

    /** See {@link #negativeBinomialLog(double, double)}. */
    public static Discrete negativeBinomialLog(Expr logMean, double precision) {
        return discreteOf("neg_binomial_2_log", termOf(logMean), termOf(precision));
    }

    /** See {@link #negativeBinomialLog(double, double)}. */
    public static Discrete negativeBinomialLog(Expr logMean, Expr precision) {
        return discreteOf("neg_binomial_2_log", termOf(logMean), termOf(precision));
    }

    /** Each integer from {@code least} to {@code greatest} alike, as for a change point. */
    public static Discrete discreteUniform(int least, int greatest) {
        return discreteUniform(constant(least), constant(greatest));
    }

    /** See {@link #discreteUniform(int, int)}. The ends need not be integers. */
    public static Discrete discreteUniform(Expr least, Expr greatest) {
        return discreteOf(
                "discrete_range",
                Expr.present(least).apply("ceilingInt"),
                Expr.present(greatest).apply("floorInt"));
    }

    /** A rating from 1 to one more than the number of cut points, which must increase. */
    public static Discrete orderedLogistic(Expr location, Vec cuts) {
        return new Discrete(LANGUAGE.law("orderedLogistic", List.of(), termOf(location), termOf(cuts)));
    }

    /** A position of the probabilities' dim. */
    public static Categorical categorical(Vec probabilities) {
        return new Categorical(LANGUAGE.law("categorical", List.of(), termOf(probabilities)));
    }

    /** For each row, one of the columns. */
    public static Categorical categorical(Mat probabilities) {
        return new Categorical(LANGUAGE.law("categorical", List.of(), termOf(probabilities)));
    }

    public static Categorical categoricalLogit(Vec logits) {
        return new Categorical(LANGUAGE.law("categoricalLogit", List.of(), termOf(logits)));
    }

    public static Categorical categoricalLogit(Mat logits) {
        return new Categorical(LANGUAGE.law("categoricalLogit", List.of(), termOf(logits)));
    }

    /** Any discrete family, by its name and with its arguments in Stan: {@code discrete("beta_binomial", trials, a, b)}. */
    public static Discrete discrete(String family, Expr... arguments) {
        return discreteOf(family, Expr.termsOf(arguments));
    }

    private static Discrete discreteOf(String family, Quantity... arguments) {
        return new Discrete(LANGUAGE.family(family, true, arguments));
    }
}
