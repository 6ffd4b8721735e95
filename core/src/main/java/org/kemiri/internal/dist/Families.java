package org.kemiri.internal.dist;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every univariate family, by its name in Stan. */
public final class Families {
    public static final List<String> NAMES = List.of(
            "normal",
            "std_normal",
            "student_t",
            "cauchy",
            "logistic",
            "double_exponential",
            "skew_double_exponential",
            "gumbel",
            "skew_normal",
            "exp_mod_normal",
            "lognormal",
            "exponential",
            "gamma",
            "inv_gamma",
            "chi_square",
            "inv_chi_square",
            "scaled_inv_chi_square",
            "weibull",
            "frechet",
            "rayleigh",
            "loglogistic",
            "pareto",
            "pareto_type_2",
            "uniform",
            "beta",
            "beta_proportion",
            "von_mises",
            "bernoulli",
            "bernoulli_logit",
            "binomial",
            "binomial_logit",
            "poisson",
            "poisson_log",
            "neg_binomial",
            "neg_binomial_2",
            "neg_binomial_2_log",
            "beta_binomial",
            "beta_neg_binomial",
            "yule_simon",
            "hypergeometric",
            "discrete_range");

    private Families() {}

    /** Null if there is no such family. */
    public static @Nullable Family named(String name) {
        // As an Object, so that the JVM's verifier does not load every family to check its type.
        Object family = switch (name) {
            case "normal" -> new Normal();
            case "std_normal" -> new StandardNormal();
            case "student_t" -> new StudentT();
            case "cauchy" -> new Cauchy();
            case "logistic" -> new Logistic();
            case "double_exponential" -> new DoubleExponential();
            case "skew_double_exponential" -> new SkewDoubleExponential();
            case "gumbel" -> new Gumbel();
            case "skew_normal" -> new SkewNormal();
            case "exp_mod_normal" -> new ExpModNormal();
            case "lognormal" -> new Lognormal();
            case "exponential" -> new Exponential();
            case "gamma" -> new Gamma();
            case "inv_gamma" -> new InverseGamma();
            case "chi_square" -> new ChiSquare();
            case "inv_chi_square" -> new InverseChiSquare();
            case "scaled_inv_chi_square" -> new ScaledInverseChiSquare();
            case "weibull" -> new Weibull();
            case "frechet" -> new Frechet();
            case "rayleigh" -> new Rayleigh();
            case "loglogistic" -> new Loglogistic();
            case "pareto" -> new Pareto();
            case "pareto_type_2" -> new ParetoType2();
            case "uniform" -> new Uniform();
            case "beta" -> new Beta();
            case "beta_proportion" -> new BetaProportion();
            case "von_mises" -> new VonMises();
            case "bernoulli" -> new Bernoulli();
            case "bernoulli_logit" -> new BernoulliLogit();
            case "binomial" -> new Binomial(false);
            case "binomial_logit" -> new Binomial(true);
            case "poisson" -> new Poisson(false);
            case "poisson_log" -> new Poisson(true);
            case "neg_binomial" -> NegativeBinomial.byShapeAndRate();
            case "neg_binomial_2" -> NegativeBinomial.byMean();
            case "neg_binomial_2_log" -> NegativeBinomial.byLogMean();
            case "beta_binomial" -> new BetaBinomial();
            case "beta_neg_binomial" -> new BetaNegativeBinomial();
            case "yule_simon" -> new YuleSimon();
            case "hypergeometric" -> new Hypergeometric();
            case "discrete_range" -> new DiscreteRange();
            default -> null;
        };
        return (Family) family;
    }
}
