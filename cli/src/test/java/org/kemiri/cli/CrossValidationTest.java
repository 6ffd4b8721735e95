package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.kemiri.cli.Outcome.kemiri;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.MultivariateNormalDistribution;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.TDistribution;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.Dim;
import org.kemiri.Index;
import org.kemiri.Model;
import org.kemiri.Program;
import org.kemiri.Real;
import org.kemiri.Values;
import org.kemiri.Vec;
import org.kemiri.io.draws.ElpdFile;
import org.kemiri.sampler.Elpd;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Sampling;
import org.kemiri.sbc.study.CrossValidation;
import org.kemiri.sbc.study.Decision;
import org.kemiri.sbc.study.Design;

/**
 * Scores against closed forms. Each tolerance is over four Monte Carlo errors, so a false alarm has a chance under 1 in
 * 1000 for a test; the estimate that refits replace is shown to miss it.
 */
class CrossValidationTest {
    private static final String AUTOREGRESSION = """
            data { int T; vector[T] y; }
            parameters { real phi; }
            model { phi ~ normal(0, 1); y[2:T] ~ normal(phi * y[1:T - 1], 1); }
            """;

    @TempDir
    Path folder;

    static final class Groups extends Model {
        final Dim rows = dim("N"), groups = dim("J");
        final Index group = index("g", rows, groups);
        final Real mu = param("mu", normal(0, 2));
        final Vec a = param("a", groups, normal(mu, 2).nonCentred());
        final Vec y = observe("y", rows, normal(a.at(group), 1));
    }

    static final class Level extends Model {
        final Dim steps = dim("T");
        final Vec level = param("level", steps, markov(normal(0, 1), last -> normal(last, 1)));
        final Vec y = observe("y", steps, normal(level, 1));
    }

    private static Fit fit(Program program, Values data) {
        return Sampling.defaults().withSeed(1).withThreads(1).run(program.bind(data));
    }

    private static CrossValidation of(Fit fit) {
        return CrossValidation.of(fit).withThreads(1);
    }

    /** The log density of some elements of a normal vector of mean 0. */
    private static double marginal(double[] y, ToDoubleBiFunction<Integer, Integer> covariance, IntPredicate chosen) {
        int[] kept = IntStream.range(0, y.length).filter(chosen).toArray();
        double[][] matrix = new double[kept.length][kept.length];
        for (int i = 0; i < kept.length; i++) {
            for (int j = 0; j < kept.length; j++) matrix[i][j] = covariance.applyAsDouble(kept[i], kept[j]);
        }
        return Math.log(new MultivariateNormalDistribution(new double[kept.length], matrix)
                .density(Arrays.stream(kept).mapToDouble(i -> y[i]).toArray()));
    }

    /** The sd is unknown, so that the fits with and without the outlier share no draws. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "y ~ normal(0, sqrt(v)); }",
                "y ~ normal(0, sqrt(v)); } generated quantities { vector[N] log_lik;"
                        + " for (n in 1:N) log_lik[n] = normal_lpdf(y[n] | 0, sqrt(v)); }",
                "target += -0.5 * (N * log(v) + dot_self(y) / v); } generated quantities { real s = sqrt(v); vector[N] log_lik;"
                        + " for (n in 1:N) log_lik[n] = normal_lpdf(y[n] | 0, s); }"
            })
    void anOutlierIsRefitted(String likelihood) {
        double[] y = Stan.normals(20, 0, 1, 1);
        y[6] = 40;
        Program program = Stan.compile(
                folder,
                "data { int N; vector[N] y; } parameters { real<lower=0> v; } model { v ~ inv_gamma(2, 2); "
                        + likelihood);
        Fit fit = fit(program, Values.empty().with("N", 20).with("y", y));
        double scale = Math.sqrt((4 + Arrays.stream(y).map(x -> x * x).sum() - 1600) / 23);
        double exact = new TDistribution(23).logDensity(40 / scale) - Math.log(scale);
        Elpd elpd = of(fit).run();
        assertThat(elpd.warnings()).isEmpty();
        assertThat(elpd.points().get(6).elpd()).isCloseTo(exact, within(0.6));
        assertThat(fit.loo().points().get(6).elpd()).isGreaterThan(exact + 10);
        assertThat(of(fit).withMostRefits(0).run().warnings()).anyMatch(warning -> warning.contains("--max-refits 1"));
    }

    @Test
    void wholeGroupsAreLeftOut() {
        int[] group = IntStream.range(0, 40).map(i -> i % 5).toArray();
        double[] y = Stan.normals(40, 0, 1, 2);
        Arrays.setAll(y, i -> y[i] + 1.5 * group[i] - 2);
        Groups model = new Groups();
        Fit java = fit(model.compile(), Values.empty().with(model.group, group).with("y", y));
        Fit stan = fit(
                Stan.compile(folder, """
                        data { int N, J; array[N] int g; vector[N] y; }
                        parameters { real mu; vector[J] a; }
                        model { mu ~ normal(0, 2); a ~ normal(mu, 2); for (n in 1:N) y[n] ~ normal(a[g[n]], 1); }"""),
                Values.empty()
                        .with("N", 40)
                        .with("J", 5)
                        .with("y", y)
                        .with("g", Arrays.stream(group).map(g -> g + 1).toArray()));
        ToDoubleBiFunction<Integer, Integer> covariance =
                (i, j) -> 4 + (group[i] == group[j] ? 4 : 0) + (i.equals(j) ? 1 : 0);
        List<Elpd> both =
                List.of(of(java).byGroup("g").run(), of(stan).byGroup("g").run());
        for (Elpd elpd : both) {
            assertThat(elpd.points()).hasSize(5);
            for (int g = 0; g < 5; g++) {
                int own = g;
                double exact = marginal(y, covariance, i -> true) - marginal(y, covariance, i -> group[i] != own);
                assertThat(elpd.points().get(g).elpd()).isCloseTo(exact, within(0.25));
            }
        }
        assertThat(both.get(0).observations()).isEqualTo(both.get(1).observations());
        assertThat(of(stan).byGroup("g").withFolds(2).run().points()).hasSize(5);
        assertThatThrownBy(() -> of(stan).byGroup("store").run()).hasMessageContaining("These do: N, g");
    }

    /** With two folds of two rows, each row is predicted from one of the three pairs that the others form. */
    @Test
    void foldsAreRefitted() {
        double[] y = {-3, -1, 2, 4};
        Elpd elpd = of(fit(
                        Stan.compile(folder, Stan.MEAN),
                        Values.empty().with("N", 4).with("y", y)))
                .withFolds(2)
                .run();
        double total = Arrays.stream(y).sum();
        assertThat(IntStream.range(1, 4))
                .anyMatch(partner -> IntStream.range(0, 4).allMatch(i -> {
                    double rest = i == 0 || i == partner ? total - y[0] - y[partner] : y[0] + y[partner];
                    double exact = new NormalDistribution(rest / 3, Math.sqrt(4 / 3.0)).logDensity(y[i]);
                    return Math.abs(elpd.points().get(i).elpd() - exact) < 0.5;
                }));
        assertThat(elpd.method().refits()).isEqualTo(2);
    }

    private static double[] series() {
        double[] y = Stan.normals(60, 0, 1, 3);
        for (int t = 1; t < y.length; t++) y[t] += (t < 30 ? 0.1 : 0.95) * y[t - 1];
        return y;
    }

    /** @param isKnown which steps the fit for step t has */
    private static double autoregression(double[] y, int t, IntPredicate isKnown) {
        double precision = 1
                + IntStream.range(1, y.length)
                        .filter(isKnown)
                        .mapToDouble(s -> y[s - 1] * y[s - 1])
                        .sum();
        double phi = IntStream.range(1, y.length)
                        .filter(isKnown)
                        .mapToDouble(s -> y[s - 1] * y[s])
                        .sum()
                / precision;
        return new NormalDistribution(phi * y[t - 1], Math.sqrt(1 + y[t - 1] * y[t - 1] / precision)).logDensity(y[t]);
    }

    @Test
    void aSeriesIsScoredFromItsPastByEveryCommand() {
        double[] y = series();
        Path model = Stan.write(folder, "ar.stan", AUTOREGRESSION);
        Path data = Stan.write(folder, "ar.json", "{\"T\": 60, \"y\": " + Arrays.toString(y) + "}");
        Path fit = folder.resolve("fit");
        assertThat(kemiri("sample", model, "--data", data, "--out", fit, "--loo")
                        .status())
                .isZero();
        Outcome scored = kemiri("score", model, "--data", data, "--fit", fit, "--out", folder.resolve("scores"));
        assertThat(scored.out()).as(scored.err()).contains("over 48 observations, from the past alone");
        double exact = IntStream.range(12, 60)
                .mapToDouble(t -> autoregression(y, t, s -> s < t))
                .sum();
        double withFuture = IntStream.range(12, 60)
                .mapToDouble(t -> autoregression(y, t, s -> s != t))
                .sum();
        assertThat(withFuture).isGreaterThan(exact + 1);
        assertThat(ElpdFile.read(fit).estimate()).isCloseTo(exact, within(0.4));
        assertThat(ElpdFile.read(folder.resolve("scores")).estimate()).isCloseTo(exact, within(0.4));

        Path flat = Stan.write(folder, "flat.stan", Stan.MEAN.replace("N", "T"));
        assertThat(kemiri("compare", flat, model, "--data", data).out())
                .contains("Scored from the past alone", "ar.stan  ");
        assertThat(kemiri("score", model, "--data", data, "--fit", fit, "--folds", 5)
                        .err())
                .contains("future inform the past");
        Path singly = folder.resolve("singly");
        assertThat(kemiri("score", model, "--data", data, "--fit", fit, "--loo", "--out", singly)
                        .out())
                .contains("over 59 observations");
        assertThat(kemiri("compare", fit, singly).err()).contains("Score both in one way");
    }

    @Test
    void aHiddenSeriesInJavaIsScoredFromItsPast() {
        double[] y = Arrays.copyOfRange(series(), 45, 55);
        Fit fit = fit(new Level().compile(), Values.empty().with("y", y));
        assertThat(fit.loo().isReliable()).isFalse();
        Elpd elpd = of(fit).run();
        ToDoubleBiFunction<Integer, Integer> covariance = (i, j) -> 1 + Math.min(i, j) + (i.equals(j) ? 1 : 0);
        assertThat(elpd.points()).hasSize(8);
        for (int step = 2; step < 10; step++) {
            int t = step;
            double exact = marginal(y, covariance, i -> i <= t) - marginal(y, covariance, i -> i < t);
            assertThat(elpd.points().get(t - 2).elpd()).isCloseTo(exact, within(0.3));
        }
    }

    /** The first row is dropped, and the months are not in alphabetical order. */
    @Test
    void groupsAndTimesNeedNotBeDeclared() {
        double[] y = {0.3, 1.1, -0.4, 0.9, 1.6, 0.2};
        Path model = Stan.write(folder, "mean.stan", Stan.MEAN);
        Path data = Stan.write(folder, "d.csv", """
                Store,month,y
                b,Jan,NA
                b,Jan,0.3
                a,Jan,1.1
                b,Feb,-0.4
                a,Feb,0.9
                b,Mar,1.6
                a,Mar,0.2
                """);
        Path fit = folder.resolve("fit");
        Path out = folder.resolve("out");
        kemiri("sample", model, "--data", data, "--drop-incomplete", "--out", fit);
        Function<String, Outcome> score = options -> kemiri(Stream.concat(
                        Stream.of("score", model, "--data", data, "--drop-incomplete", "--fit", fit, "--out", out),
                        Stream.of(options.split(" ")))
                .toArray());
        ToDoubleBiFunction<Integer, Integer> covariance = (i, j) -> i.equals(j) ? 2 : 1;

        assertThat(score.apply("--groups store").err()).contains("Wrote");
        Elpd.Point group = ElpdFile.read(out).points().get(0);
        assertThat(group.name()).isEqualTo("store = b");
        assertThat(group.elpd())
                .isCloseTo(marginal(y, covariance, i -> true) - marginal(y, covariance, i -> i % 2 == 1), within(0.1));

        assertThat(score.apply("--future month").err()).contains("may not sort in order of time");
        score.apply("--future month --order month=Jan,Feb,Mar --last 1");
        assertThat(ElpdFile.read(out).points().get(0).elpd())
                .isCloseTo(marginal(y, covariance, i -> i < 5) - marginal(y, covariance, i -> i < 4), within(0.1));
    }

    /** Both programs have one density. Only the second's log_lik is a chain of predictions from the past. */
    @Test
    @Tag("slow")
    void aLogLikThatSplitsAJointDensityMustAddUp() {
        String joint = """
                data { int N; vector[N] y; }
                transformed data {
                  matrix[N, N] K = add_diag(rep_matrix(1, N, N), 1), L = cholesky_decompose(K), P = inverse(K);
                }
                parameters { real mu; }
                model { mu ~ normal(0, 1); y ~ multi_normal(rep_vector(mu, N), K); }
                generated quantities { vector[N] log_lik; for (n in 1:N) log_lik[n] = SCORE; }""";
        double[] y = {1, 2, 0, 3};
        Function<String, CrossValidation> study = score -> of(fit(
                Stan.compile(folder, joint.replace("SCORE", score)),
                Values.empty().with("N", 4).with("y", y)));
        CrossValidation givenAll = study.apply("normal_lpdf(P[n] * (y - mu) / P[n, n] | 0, inv_sqrt(P[n, n]))");
        assertThatThrownBy(() -> givenAll.withFolds(2).run()).hasMessageContaining("do not add up");
        Elpd elpd = study.apply("normal_lpdf(mdivide_left_tri_low(L, y - mu)[n] * L[n, n] | 0, L[n, n])")
                .fromPast("N")
                .withLastSteps(1)
                .run();
        ToDoubleBiFunction<Integer, Integer> covariance = (i, j) -> i.equals(j) ? 3 : 2;
        assertThat(elpd.estimate())
                .isCloseTo(marginal(y, covariance, i -> true) - marginal(y, covariance, i -> i < 3), within(0.1));
    }

    @Test
    @Tag("slow")
    void aLogLikFromSmoothedStatesIsRefused() {
        Program program = Stan.compile(folder, """
                data { int T; vector[T] y; }
                transformed data { matrix[2, 2] moves = [[0.9, 0.1], [0.1, 0.9]]; vector[2] first = [0.5, 0.5]'; }
                parameters { real mu; }
                transformed parameters {
                  matrix[2, T] each;
                  for (t in 1:T) for (k in 1:2) each[k, t] = normal_lpdf(y[t] | mu + k, 1);
                }
                model { mu ~ normal(0, 1); target += hmm_marginal(each, moves, first); }
                generated quantities {
                  row_vector[T] log_lik = log(columns_dot_product(hmm_hidden_state_prob(each, moves, first), exp(each)));
                }""");
        Fit fit = fit(program, Values.empty().with("T", 5).with("y", new double[] {1, 2, 0, 3, 1}));
        assertThatThrownBy(() -> of(fit).run()).hasMessageContaining("depend on later observations");
    }

    /** A score without those rows would look complete, and a design would simulate around them. */
    @Test
    @Tag("slow")
    void censoredRowsWithTheirOwnDataAreNotIgnored() {
        Program program = Stan.compile(folder, """
                data { int N, C; vector[N] t; vector[C] lost; }
                parameters { real<lower=0> rate; }
                model { rate ~ gamma(2, 2); t ~ exponential(rate); target += exponential_lccdf(lost | rate); }""");
        double[] times = {1, 2};
        Values data = Values.empty().with("N", 2).with("C", 2).with("t", times).with("lost", times);
        assertThatThrownBy(() -> of(fit(program, data)).run()).hasMessageContaining("censored rows");
        assertThatThrownBy(() -> Design.of(program, data, Decision.parse("rate > 1"))
                        .withTruth(Values.empty().with("rate", 2.0))
                        .run())
                .hasMessageContaining("censored rows");
    }

    @ParameterizedTest
    @CsvSource({"1, true", "6, true", "0, false"})
    @Tag("slow")
    void aPanelWithALaggedPredictorIsASeries(int lag, boolean isSeries) {
        double[] y = series();
        double[] x = Stan.normals(y.length, 0, 1, 4);
        for (int i = lag; lag > 0 && i < y.length; i++) x[i] = i % 10 == 0 ? x[i] : y[i - lag];
        Program program = Stan.compile(
                folder, "data { int N; vector[N] x, y; } parameters { real b; } model { y ~ normal(b * x, 1); }");
        Fit fit = fit(program, Values.empty().with("N", y.length).with("x", x).with("y", y));
        assertThat(of(fit).time().isPresent()).isEqualTo(isSeries);
    }

    @Test
    @Tag("slow")
    void compareLendsTheTimesOfASeriesAndResumes() {
        Path flat = Stan.write(folder, "flat.stan", Stan.MEAN);
        Path walk = Stan.write(folder, "walk.stan", """
                data { int N, W; array[N] int<lower=1, upper=W> week; vector[N] y; }
                parameters { vector[W] z; }
                model { z ~ std_normal(); y ~ normal(cumulative_sum(z)[week], 1); }""");
        Path data = Stan.write(folder, "d.csv", "week,y\n3,1\n1,0\n2,1\n3,2\n1,1\n2,0\n");
        Object[] command = {"compare", flat, walk, "--data", data, "--out", folder.resolve("refits")};
        Outcome first = kemiri(command);
        assertThat(first.out()).as(first.err()).contains("Scored from the past alone");
        assertThat(folder.resolve("refits/2-walk/cross-validation.jsonl")).isNotEmptyFile();
        assertThat(kemiri(command).out()).isEqualTo(first.out());
    }

    @Test
    @Tag("slow")
    void sampleNeverLeavesScoresThatUseTheFuture() {
        Path model = Stan.write(
                folder,
                "ar.stan",
                AUTOREGRESSION
                        + "generated quantities { vector[T - 1] log_lik; for (t in 2:T) log_lik[t - 1] = normal_lpdf(y[t] | phi * y[t - 1], 1); }");
        Path data = Stan.write(folder, "ar.json", "{\"T\": 60, \"y\": " + Arrays.toString(series()) + "}");
        kemiri("sample", model, "--data", data, "--out", folder.resolve("full"));
        assertThat(ElpdFile.read(folder.resolve("full")).points()).hasSize(48);
        kemiri("sample", model, "--data", data, "--out", folder.resolve("short"), "--draws", 100);
        assertThat(kemiri("compare", folder.resolve("full"), folder.resolve("short"))
                        .err())
                .contains("is the fit of a series");
        kemiri("sample", model, "--data", data, "--out", folder.resolve("unscored"), "--no-loo");
        assertThat(kemiri("compare", folder.resolve("unscored"), folder.resolve("full"))
                        .err())
                .contains("is the fit of a series");
    }
}
