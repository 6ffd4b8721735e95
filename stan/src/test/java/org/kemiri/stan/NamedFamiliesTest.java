package org.kemiri.stan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.kemiri.Dim;
import org.kemiri.Expr;
import org.kemiri.Mat;
import org.kemiri.Model;
import org.kemiri.ModelException;
import org.kemiri.Posterior;
import org.kemiri.Real;
import org.kemiri.Values;
import org.kemiri.internal.dist.Family;
import org.kemiri.internal.dist.registry.Families;

/** A Java model that names a family is the Stan program that does. */
class NamedFamiliesTest {
    static final List<String> UNIVARIATE = Families.names().stream()
            .filter(name -> Families.find(name) instanceof Family)
            .toList();

    private static final Values SIZES = Values.empty().with("K", 3).with("N", 4);

    /** Real arguments depend on a parameter. Two families need large ones, or their counts would overflow. */
    @ParameterizedTest
    @FieldSource("UNIVARIATE")
    void everyUnivariateFamily(String name) {
        Family family = Families.univariate(name);
        String[] texts = new String[family.parameters().size()];
        Model java = new Model() {
            {
                Real growth = param("t", normal(0, 0.1)).exp();
                Expr[] arguments = new Expr[texts.length];
                for (int i = 0; i < texts.length; i++) {
                    boolean whole = family.parameters().get(i).isInteger();
                    double size = name.equals("beta_neg_binomial") || name.equals("yule_simon") ? 4 : 0.2 * (i + 1);
                    arguments[i] = whole ? constant(5 + i) : growth.times(size);
                    texts[i] = whole ? Integer.toString(5 + i) : "exp(t) * " + size;
                }
                if (family.isDiscrete()) {
                    observe("y", discrete(name, arguments));
                } else {
                    observe("y", continuous(name, arguments));
                }
            }
        };
        assertTwins(
                java,
                "data { %s y; } parameters { real t; } model { t ~ normal(0, 0.1); y ~ %s(%s); }"
                        .formatted(family.isDiscrete() ? "int" : "real", name, String.join(", ", texts)));
    }

    @Test
    void familiesOfVectorsAndMatrices() {
        Model java = new Model() {
            {
                Dim k = dim("K"), n = dim("N");
                Mat r = param("R", k, k, lkj(3));
                Mat s = param("S", k, k, continuous("inv_wishart", constant(8), r));
                Mat l = param("L", k, k, continuous("wishart_cholesky", constant(8), r.cholesky()));
                Real a = param("a", continuous("gumbel", constant(0), constant(1)));
                observe("y", n, k, continuous("multi_student_t", constant(5), a, s));
                observe("z", k, continuous("multi_student_t_cholesky", constant(5), a, l));
                observe("w", k, continuous("multi_normal_prec", a, s));
                observe("W", k, k, continuous("wishart", constant(6), s));
            }
        };
        assertTwins(java, """
            data { int K, N; matrix[N, K] y; vector[K] z, w; matrix[K, K] W; }
            parameters { corr_matrix[K] R; cov_matrix[K] S; cholesky_factor_cov[K] L; real a; }
            model {
              R ~ lkj_corr(3);
              S ~ inv_wishart(8, R);
              L ~ wishart_cholesky(8, cholesky_decompose(R));
              a ~ gumbel(0, 1);
              for (i in 1:N) y[i] ~ multi_student_t(5, rep_vector(a, K), S);
              z ~ multi_student_t_cholesky(5, rep_vector(a, K), L);
              w ~ multi_normal_prec(rep_vector(a, K), S);
              W ~ wishart(6, S);
            }""");
    }

    @Test
    void aFamilyWithALocationAndScaleCanBeNonCentred() {
        Model java = new Model() {
            {
                param(
                        "z",
                        continuous("skew_normal", constant(10), constant(3), constant(2))
                                .nonCentred());
            }
        };
        assertTwins(java, "parameters { real<offset=10, multiplier=3> z; } model { z ~ skew_normal(10, 3, 2); }");
    }

    private static final class Mistaken extends Model {
        final Real half = constant(0.5);

        void nameReal(String family, Expr... arguments) {
            continuous(family, arguments);
        }

        void nameWhole(String family, Expr... arguments) {
            discrete(family, arguments);
        }
    }

    @Test
    void mistakesSayWhatIsWrong() {
        assertRefused(m -> m.nameReal("weibul"), "no family is called weibul", "weibull");
        assertRefused(m -> m.nameReal("weibull", m.half), "weibull takes 2 arguments, but got 1");
        assertRefused(m -> m.nameReal("poisson", m.half), "use discrete(...)");
        assertRefused(m -> m.nameWhole("binomial", m.half, m.half), "number of trials of binomial must be integer");
        assertRefused(m -> m.nameWhole("multinomial", m.half), "multinomial cannot be named in a Java model");
        assertRefused(m -> m.nameReal("wishart", m.half, m.half), "argument 2 of wishart must be a matrix");
    }

    private static void assertRefused(Consumer<Mistaken> mistake, String... parts) {
        assertThatThrownBy(() -> mistake.accept(new Mistaken()))
                .isInstanceOf(ModelException.class)
                .hasMessageContainingAll(parts)
                .hasMessageContaining("NamedFamiliesTest.java:");
    }

    /** On data that the Java model simulates, the gradients agree at the truth. */
    private static void assertTwins(Model java, String stan) {
        Values data = java.compile().simulate(SIZES, new SplittableRandom(1));
        Posterior posterior = java.compile().bind(data);
        double[] point = posterior.unconstrain(data, new double[posterior.dimension()]);
        double[] found = new double[point.length];
        double[] expected = new double[point.length];
        assertThat(posterior.newDensity().evaluate(point, found)).isFinite();
        Stan.parse(stan).compile().bind(data).newDensity().evaluate(point, expected);
        assertThat(found).containsExactly(expected, within(1e-8));
    }
}
