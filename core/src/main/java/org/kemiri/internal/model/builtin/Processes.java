package org.kemiri.internal.model.builtin;

import org.kemiri.internal.dist.multivariate.HiddenMarkov;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.linalg.Covariances;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.tensor.Tensor;

/** Gaussian process covariances and hidden Markov models. */
final class Processes implements Section {
    @Override
    public String table() {
        return """
            gp_exp_quad_cov gp_exponential_cov gp_matern32_cov gp_matern52_cov: real[], real, real => matrix; real[], real[], real, real => matrix
            gp_exp_quad_cov gp_exponential_cov gp_matern32_cov gp_matern52_cov: vector[], real, real|real[] => matrix; vector[], vector[], real, real|real[] => matrix
            gp_periodic_cov: real[]|vector[], real, real, real => matrix
            gp_periodic_cov: real[], real[], real, real, real => matrix; vector[], vector[], real, real, real => matrix
            gp_dot_prod_cov: real[]|vector[], real => matrix; real[], real[], real => matrix; vector[], vector[], real => matrix
            hmm_marginal: matrix, matrix, vector => real
            hmm_hidden_state_prob: data matrix, data matrix, data vector => matrix
            hmm_latent_rng: matrix, matrix, vector => int[]
            """;
    }

    @Override
    public Tensor value(Call call) {
        String name = call.name();
        if (name.startsWith("hmm")) {
            HiddenMarkov model = new HiddenMarkov(call.builder(), name, call.get(0), call.get(1), call.get(2));
            return switch (name) {
                case "hmm_marginal" -> Tensor.scalar(model.logLikelihood());
                case "hmm_latent_rng" -> model.drawStates();
                default -> model.smoothed();
            };
        }
        int first = call.type(1) == Type.REAL ? 1 : 2;
        var covariances = new Covariances(call.builder(), name, call.get(0), first == 2 ? call.get(1) : null);
        Node sigma = call.scalar(first);
        return switch (name) {
            case "gp_periodic_cov" -> covariances.periodic(sigma, call.scalar(first + 1), call.scalar(first + 2));
            case "gp_dot_prod_cov" -> covariances.dotProduct(sigma);
            default -> covariances.stationary(kernel(call), sigma, call.get(first + 1));
        };
    }

    private static Covariances.Kernel kernel(Call call) {
        return switch (call.name()) {
            case "gp_exp_quad_cov" -> Covariances.Kernel.SQUARED_EXPONENTIAL;
            case "gp_exponential_cov" -> Covariances.Kernel.EXPONENTIAL;
            case "gp_matern32_cov" -> Covariances.Kernel.MATERN_3_2;
            case "gp_matern52_cov" -> Covariances.Kernel.MATERN_5_2;
            default -> throw call.unknown();
        };
    }
}
