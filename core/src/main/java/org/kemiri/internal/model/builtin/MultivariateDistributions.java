package org.kemiri.internal.model.builtin;

import org.kemiri.internal.dist.multivariate.Multivariate;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/** The families with vector or matrix operands, and the generalised linear models. */
final class MultivariateDistributions implements Section {
    @Override
    public String table() {
        return """
            categorical_lpmf categorical_logit_lpmf: ints, vector => real
            categorical_rng categorical_logit_rng: vector => int
            ordered_logistic_lpmf ordered_probit_lpmf: int, real, vector => real; int[], vector, vector|vector[] => real
            ordered_probit_lpmf: int[], real, vector|vector[] => real
            ordered_logistic_rng ordered_probit_rng: real, vector => int
            multinomial_lpmf multinomial_logit_lpmf dirichlet_multinomial_lpmf: int[], vector => real
            multinomial_rng multinomial_logit_rng dirichlet_multinomial_rng: vector, int => int[]
            poisson_binomial_lpmf poisson_binomial_cdf poisson_binomial_lcdf poisson_binomial_lccdf: ints, vectors => real; ints, real[] => real
            poisson_binomial_rng: vector|row_vector|real[] => int
            dirichlet_lpdf: vectors, vectors => real
            dirichlet_rng: vector => vector
            multi_normal_lpdf multi_normal_cholesky_lpdf multi_normal_prec_lpdf: vectors, vectors, matrix => real
            multi_normal_rng multi_normal_cholesky_rng multi_normal_prec_rng: vectors, matrix => vector draws
            multi_student_t_lpdf multi_student_t_cholesky_lpdf: vectors, real, vectors, matrix => real
            multi_student_t_rng multi_student_t_cholesky_rng: real, vectors, matrix => vector draws
            multi_gp_lpdf multi_gp_cholesky_lpdf: matrix, matrix, vector => real
            gaussian_dlm_obs_lpdf: matrix, matrix, matrix, vector|matrix, matrix, vector, matrix => real
            lkj_corr_lpdf lkj_corr_cholesky_lpdf: matrix, real => real
            lkj_corr_rng lkj_corr_cholesky_rng: int, real => matrix
            lkj_cov_lpdf: matrix, vector, vector, real => real
            wishart_lpdf wishart_cholesky_lpdf inv_wishart_lpdf inv_wishart_cholesky_lpdf: matrix, real, matrix => real
            wishart_rng wishart_cholesky_rng inv_wishart_rng inv_wishart_cholesky_rng: real, matrix => matrix
            normal_id_glm_lpdf: real|vector, matrix, real|vector, vector, real|vector => real
            normal_id_glm_lpdf: vector, row_vector, real|vector, vector, real|vector => real
            bernoulli_logit_glm_lpmf poisson_log_glm_lpmf: ints, matrix, real|vector, vector => real
            bernoulli_logit_glm_lpmf poisson_log_glm_lpmf: int[], row_vector, real|vector, vector => real
            bernoulli_logit_glm_rng: matrix|row_vector, vector, vector => int[]
            binomial_logit_glm_lpmf: ints, ints, matrix, real|vector, vector => real
            binomial_logit_glm_lpmf: int[], int[], row_vector, real|vector, vector => real
            neg_binomial_2_log_glm_lpmf: ints, matrix, real|vector, vector, real => real
            neg_binomial_2_log_glm_lpmf: int[], row_vector, real|vector, vector, real => real
            categorical_logit_glm_lpmf: ints, matrix|row_vector, vector, matrix => real
            ordered_logistic_glm_lpmf: ints, matrix|row_vector, vector, vector => real
            """;
    }

    @Override
    public Tensor value(Call call) {
        if (call.suffix().equals("rng")) {
            return Multivariate.named(call.stem()).draw(call.builder(), call.arguments());
        } else if (call.suffix().endsWith("cdf")) {
            boolean plain = call.suffix().equals("cdf");
            Node log = Multivariate.named(plain ? call.stem() + "_lcdf" : call.name())
                    .logDensity(call.builder(), call.get(0), call.rest());
            return Tensor.scalar(plain ? log.exp() : log);
        }
        Variable sum = call.builder().cell("sum", Node.of(0.0));
        addTo(sum, call);
        return Tensor.scalar(call.builder().get(sum));
    }

    @Override
    public void addTo(Variable cell, Call call) {
        Multivariate.named(call.stem()).addLogDensity(call.builder(), cell, call.get(0), call.rest(), call.droppable());
    }
}
