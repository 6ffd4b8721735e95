package org.kemiri.internal.dist.multivariate;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/**
 * A family whose variate or arguments are vectors or matrices, with Stan's name, arguments and checks. Where Stan takes
 * an array of vectors, the tensor has a row for each. Categories count from 1.
 */
public final class Multivariate {
    private final String name;
    private final Law law;

    private Multivariate(String name, Law law) {
        this.name = name;
        this.law = law;
    }

    public static Multivariate named(String name) {
        // As an Object, so that the JVM's verifier does not load every family to check its type.
        Object law = switch (name) {
            case "categorical" -> new Categorical(false);
            case "categorical_logit" -> new Categorical(true);
            case "ordered_logistic" -> new Ordinal(true);
            case "ordered_probit" -> new Ordinal(false);
            case "multinomial" -> new Multinomial(false);
            case "multinomial_logit" -> new Multinomial(true);
            case "poisson_binomial" -> new PoissonBinomial(PoissonBinomial.Event.EQUAL);
            case "poisson_binomial_lcdf" -> new PoissonBinomial(PoissonBinomial.Event.AT_MOST);
            case "poisson_binomial_lccdf" -> new PoissonBinomial(PoissonBinomial.Event.ABOVE);
            case "dirichlet" -> new Dirichlet();
            case "dirichlet_multinomial" -> new DirichletMultinomial();
            case "multi_normal" -> new MultiNormal(Spread.COVARIANCE);
            case "multi_normal_cholesky" -> new MultiNormal(Spread.FACTOR);
            case "multi_normal_prec" -> new MultiNormal(Spread.PRECISION);
            case "multi_student_t" -> new MultiStudentT(Spread.COVARIANCE);
            case "multi_student_t_cholesky" -> new MultiStudentT(Spread.FACTOR);
            case "multi_gp" -> new MultiGp(Spread.COVARIANCE);
            case "multi_gp_cholesky" -> new MultiGp(Spread.FACTOR);
            case "gaussian_dlm_obs" -> new DynamicLinearModel();
            case "lkj_corr" -> new Lkj(false);
            case "lkj_corr_cholesky" -> new Lkj(true);
            case "lkj_cov" -> new LkjCovariance();
            case "wishart" -> new Wishart(false, Spread.COVARIANCE);
            case "wishart_cholesky" -> new Wishart(false, Spread.FACTOR);
            case "inv_wishart" -> new Wishart(true, Spread.COVARIANCE);
            case "inv_wishart_cholesky" -> new Wishart(true, Spread.FACTOR);
            case "normal_id_glm" -> new Glm("normal");
            case "bernoulli_logit_glm" -> new Glm("bernoulli_logit");
            case "binomial_logit_glm" -> new Glm("binomial_logit");
            case "poisson_log_glm" -> new Glm("poisson_log");
            case "neg_binomial_2_log_glm" -> new Glm("neg_binomial_2_log");
            case "categorical_logit_glm" -> new CategoricalGlm(false);
            case "ordered_logistic_glm" -> new CategoricalGlm(true);
            default -> throw new IllegalArgumentException("no multivariate family is called " + name);
        };
        return new Multivariate(name, (Law) law);
    }

    /** The summed log density, with every constant. */
    public Node logDensity(Builder builder, Tensor y, List<Tensor> arguments) {
        Variable sum = builder.cell("sum", Node.of(0.0));
        addLogDensity(builder, sum, y, arguments, null);
        return builder.get(sum);
    }

    /**
     * Adds each term of the log density to a cell, such as the target.
     *
     * @param isData for y and then each argument; terms that read only those are dropped. Null drops nothing.
     */
    public void addLogDensity(
            Builder builder, Variable cell, Tensor y, List<Tensor> arguments, @Nullable List<Boolean> isData) {
        Arguments checks = new Arguments(builder, name);
        law.logDensity(new Density(checks, cell, isData), y, arguments);
    }

    /**
     * A draw, or one for each row of a vectorised argument. As in Stan, the LKJ families take the order of the matrix
     * first, and the multinomial ones take the total count last.
     */
    public Tensor draw(Builder builder, List<Tensor> arguments) {
        Tensor draw = law.draw(new Arguments(builder, name), arguments);
        return draw.stored(builder);
    }
}
