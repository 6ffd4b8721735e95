package org.kemiri.internal.dist.registry;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.dist.Bernoulli;
import org.kemiri.internal.dist.BernoulliLogit;
import org.kemiri.internal.dist.Beta;
import org.kemiri.internal.dist.BetaBinomial;
import org.kemiri.internal.dist.BetaNegativeBinomial;
import org.kemiri.internal.dist.BetaProportion;
import org.kemiri.internal.dist.Binomial;
import org.kemiri.internal.dist.Cauchy;
import org.kemiri.internal.dist.ChiSquare;
import org.kemiri.internal.dist.Definition;
import org.kemiri.internal.dist.DiscreteRange;
import org.kemiri.internal.dist.DoubleExponential;
import org.kemiri.internal.dist.ExpModNormal;
import org.kemiri.internal.dist.Exponential;
import org.kemiri.internal.dist.Family;
import org.kemiri.internal.dist.Frechet;
import org.kemiri.internal.dist.Gamma;
import org.kemiri.internal.dist.Gumbel;
import org.kemiri.internal.dist.Hypergeometric;
import org.kemiri.internal.dist.InverseChiSquare;
import org.kemiri.internal.dist.InverseGamma;
import org.kemiri.internal.dist.Logistic;
import org.kemiri.internal.dist.Loglogistic;
import org.kemiri.internal.dist.Lognormal;
import org.kemiri.internal.dist.NegativeBinomial;
import org.kemiri.internal.dist.Normal;
import org.kemiri.internal.dist.Pareto;
import org.kemiri.internal.dist.ParetoType2;
import org.kemiri.internal.dist.Poisson;
import org.kemiri.internal.dist.Rayleigh;
import org.kemiri.internal.dist.ScaledInverseChiSquare;
import org.kemiri.internal.dist.SignedWiener;
import org.kemiri.internal.dist.SkewDoubleExponential;
import org.kemiri.internal.dist.SkewNormal;
import org.kemiri.internal.dist.StandardNormal;
import org.kemiri.internal.dist.StudentT;
import org.kemiri.internal.dist.Uniform;
import org.kemiri.internal.dist.VonMises;
import org.kemiri.internal.dist.Weibull;
import org.kemiri.internal.dist.YuleSimon;
import org.kemiri.internal.dist.multivariate.Categorical;
import org.kemiri.internal.dist.multivariate.CategoricalGlm;
import org.kemiri.internal.dist.multivariate.Dirichlet;
import org.kemiri.internal.dist.multivariate.DirichletMultinomial;
import org.kemiri.internal.dist.multivariate.DynamicLinearModel;
import org.kemiri.internal.dist.multivariate.Glm;
import org.kemiri.internal.dist.multivariate.Lkj;
import org.kemiri.internal.dist.multivariate.LkjCovariance;
import org.kemiri.internal.dist.multivariate.MultiGp;
import org.kemiri.internal.dist.multivariate.MultiNormal;
import org.kemiri.internal.dist.multivariate.MultiStudentT;
import org.kemiri.internal.dist.multivariate.Multinomial;
import org.kemiri.internal.dist.multivariate.Multivariate;
import org.kemiri.internal.dist.multivariate.MultivariateFamily;
import org.kemiri.internal.dist.multivariate.Ordinal;
import org.kemiri.internal.dist.multivariate.PoissonBinomial;
import org.kemiri.internal.dist.multivariate.Spread;
import org.kemiri.internal.dist.multivariate.Wiener;
import org.kemiri.internal.dist.multivariate.Wishart;

/** Every family, by its name in Stan. A family's class is loaded only when it is asked for, and says all else itself. */
public final class Families {
    private Families() {}

    /** The result is an Object, or the JVM's verifier would load every family to check its type. */
    private static @Nullable Object lookUp(Search search) {
        if (search.is("normal")) return new Normal();
        if (search.is("std_normal")) return new StandardNormal();
        if (search.is("student_t")) return new StudentT();
        if (search.is("cauchy")) return new Cauchy();
        if (search.is("logistic")) return new Logistic();
        if (search.is("double_exponential")) return new DoubleExponential();
        if (search.is("skew_double_exponential")) return new SkewDoubleExponential();
        if (search.is("gumbel")) return new Gumbel();
        if (search.is("skew_normal")) return new SkewNormal();
        if (search.is("exp_mod_normal")) return new ExpModNormal();
        if (search.is("lognormal")) return new Lognormal();
        if (search.is("exponential")) return new Exponential();
        if (search.is("gamma")) return new Gamma();
        if (search.is("inv_gamma")) return new InverseGamma();
        if (search.is("chi_square")) return new ChiSquare();
        if (search.is("inv_chi_square")) return new InverseChiSquare();
        if (search.is("scaled_inv_chi_square")) return new ScaledInverseChiSquare();
        if (search.is("weibull")) return new Weibull();
        if (search.is("frechet")) return new Frechet();
        if (search.is("rayleigh")) return new Rayleigh();
        if (search.is("loglogistic")) return new Loglogistic();
        if (search.is("pareto")) return new Pareto();
        if (search.is("pareto_type_2")) return new ParetoType2();
        if (search.is("uniform")) return new Uniform();
        if (search.is("beta")) return new Beta();
        if (search.is("beta_proportion")) return new BetaProportion();
        if (search.is("von_mises")) return new VonMises();
        if (search.is("signed_wiener")) return new SignedWiener();
        if (search.is("bernoulli")) return new Bernoulli();
        if (search.is("bernoulli_logit")) return new BernoulliLogit();
        if (search.is("binomial")) return new Binomial(false);
        if (search.is("binomial_logit")) return new Binomial(true);
        if (search.is("poisson")) return new Poisson(false);
        if (search.is("poisson_log")) return new Poisson(true);
        if (search.is("neg_binomial")) return NegativeBinomial.byShapeAndRate();
        if (search.is("neg_binomial_2")) return NegativeBinomial.byMean();
        if (search.is("neg_binomial_2_log")) return NegativeBinomial.byLogMean();
        if (search.is("beta_binomial")) return new BetaBinomial();
        if (search.is("beta_neg_binomial")) return new BetaNegativeBinomial();
        if (search.is("yule_simon")) return new YuleSimon();
        if (search.is("hypergeometric")) return new Hypergeometric();
        if (search.is("discrete_range")) return new DiscreteRange();

        if (search.is("categorical")) return new Categorical(false);
        if (search.is("categorical_logit")) return new Categorical(true);
        if (search.is("ordered_logistic")) return new Ordinal(true);
        if (search.is("ordered_probit")) return new Ordinal(false);
        if (search.is("multinomial")) return new Multinomial(false);
        if (search.is("multinomial_logit")) return new Multinomial(true);
        if (search.is("poisson_binomial")) return new PoissonBinomial();
        if (search.is("dirichlet")) return new Dirichlet();
        if (search.is("dirichlet_multinomial")) return new DirichletMultinomial();
        if (search.is("multi_normal")) return new MultiNormal(Spread.COVARIANCE);
        if (search.is("multi_normal_cholesky")) return new MultiNormal(Spread.FACTOR);
        if (search.is("multi_normal_prec")) return new MultiNormal(Spread.PRECISION);
        if (search.is("multi_student_t")) return new MultiStudentT(Spread.COVARIANCE);
        if (search.is("multi_student_t_cholesky")) return new MultiStudentT(Spread.FACTOR);
        if (search.is("multi_gp")) return new MultiGp(Spread.COVARIANCE);
        if (search.is("multi_gp_cholesky")) return new MultiGp(Spread.FACTOR);
        if (search.is("gaussian_dlm_obs")) return new DynamicLinearModel();
        if (search.is("lkj_corr")) return new Lkj(false);
        if (search.is("lkj_corr_cholesky")) return new Lkj(true);
        if (search.is("lkj_cov")) return new LkjCovariance();
        if (search.is("wishart")) return new Wishart(false, Spread.COVARIANCE);
        if (search.is("wishart_cholesky")) return new Wishart(false, Spread.FACTOR);
        if (search.is("inv_wishart")) return new Wishart(true, Spread.COVARIANCE);
        if (search.is("inv_wishart_cholesky")) return new Wishart(true, Spread.FACTOR);
        if (search.is("wiener")) return Wiener.DENSITY;
        if (search.is("normal_id_glm")) return new Glm(univariate("normal"));
        if (search.is("bernoulli_logit_glm")) return new Glm(univariate("bernoulli_logit"));
        if (search.is("binomial_logit_glm")) return new Glm(univariate("binomial_logit"));
        if (search.is("poisson_log_glm")) return new Glm(univariate("poisson_log"));
        if (search.is("neg_binomial_2_log_glm")) return new Glm(univariate("neg_binomial_2_log"));
        if (search.is("categorical_logit_glm")) return new CategoricalGlm(false);
        if (search.is("ordered_logistic_glm")) return new CategoricalGlm(true);
        return null;
    }

    /** Notes the names that it passes, so that one list serves both to find a family and to name them all. */
    private record Search(@Nullable String wanted, List<String> passed) {
        boolean is(String name) {
            passed.add(name);
            return name.equals(wanted);
        }
    }

    public static List<String> names() {
        Search all = new Search(null, new ArrayList<>());
        lookUp(all);
        return all.passed;
    }

    /** A {@link Family} or a {@link Multivariate}; null if there is none. */
    public static @Nullable Definition find(String name) {
        Object found = lookUp(new Search(name, new ArrayList<>()));
        return found instanceof MultivariateFamily family ? new Multivariate(name, family) : (Definition) found;
    }

    public static Family univariate(String name) {
        return (Family) Objects.requireNonNull(find(name), name);
    }

    public static Multivariate multivariate(String name) {
        return (Multivariate) Objects.requireNonNull(find(name), name);
    }
}
