package org.kemiri.io.derived;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.Model;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.sbc.Ladder;
import org.kemiri.sbc.RunInfo;
import org.kemiri.sbc.Sbc;
import org.kemiri.sbc.SbcReport;
import org.kemiri.sbc.Verdict;
import org.kemiri.stan.Stan;

/** What a model with no generator is told: the mass of its likelihood, and when the real data stand in for its priors. */
class UnaidedTest {
    private static final double[] Y =
            new SplittableRandom(1).doubles(30, 0.1, 3).toArray();
    private static final Values DESIGN = Values.empty().with("N", Y.length);
    private static final Values REAL = DESIGN.with("y", Y);

    private static Model model(String outcome, String statements) {
        return Stan.parse("""
                data { int N; vector%s[N] y; }
                parameters { real m; real<lower=0> s; real<lower=0, upper=1> w; }
                model { m ~ normal(1, 0.5); s ~ lognormal(0, 0.2); w ~ beta(3, 3);
                  %s
                }""".formatted(outcome, statements));
    }

    private static Values draw(Program generator, Values data, RandomGenerator rng) {
        Posterior bound = generator.bind(data);
        double[] row = new double[bound.layout().width()];
        bound.newRecorder().record(new double[0], rng, row);
        return bound.layout().values(row);
    }

    private static Ladder.Step generatorRung(Model model, Values data) {
        List<Ladder.Step> steps = Ladder.of(Sbc.of(model, data).withThreads(1))
                .upTo(Ladder.Rung.GENERATOR)
                .run();
        return steps.get(steps.size() - 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            weights must sum to 1 @ for (n in 1:N) target += log_sum_exp(log(w) + normal_lpdf(y[n] | m, s), normal_lpdf(y[n] | 0, 1));
            truncation or Jacobian @ for (n in 1:N) (y[n] - m) / s ~ std_normal();
            truncation or Jacobian @ for (n in 1:N) target += normal_lpdf(y[n] | m, s) - log(Phi(m / s));
            each hold one density @ target += log_mix(w, 2 * normal_lpdf(y | m, s), normal_lpdf(y | 0, 1));
            no response is simulated @ y ~ wiener(s, 0.1, w, m);
            tie the elements of y @ target += -sum(abs(cumulative_sum(y) - m));
            """)
    void noDrawIsMadeFromWhatIsNoLikelihood(String message, String statements) {
        Program program = model("", statements).compile();
        assertThatThrownBy(() -> program.simulate(DESIGN, new SplittableRandom(1)))
                .hasMessageContainingAll("model.stan:4", message);
    }

    /** Two exponential clocks race. With 20,000 rows, each limit is over four standard errors. */
    @Test
    void aCauseOfFailureIsDrawnWithItsTime() {
        Program program = Stan.parse("""
                        data { int N; vector<lower=0>[N] y; array[N] int<lower=1, upper=2> cause; }
                        parameters { vector<lower=0>[2] rate; }
                        model { rate ~ lognormal(0, 1); for (n in 1:N) target += log(rate[cause[n]]) - sum(rate) * y[n]; }""").compile();
        Values causes = Values.empty().with("N", 2).with("cause", new int[] {1, 2});
        assertThatThrownBy(() -> draw(program.generator(Set.of("y"), Set.of()), causes, new SplittableRandom(1)))
                .hasMessageContainingAll("total mass", "If cause is an outcome too");
        assertThat(draw(program.generator(Set.of("y", "cause"), Set.of()), DESIGN, new SplittableRandom(1))
                        .names())
                .contains("rate", "y", "cause");
        Values drawn = draw(
                program.generator(Set.of("y", "cause"), Set.of("rate")),
                Values.empty().with("N", 20_000).with("rate", new double[] {1, 3}),
                new SplittableRandom(1));
        assertThat(Arrays.stream(drawn.get("cause").toDoubles()).average().orElseThrow())
                .isCloseTo(1.75, within(0.013));
        assertThat(Arrays.stream(drawn.get("y").toDoubles()).average().orElseThrow())
                .isCloseTo(0.25, within(0.008));
    }

    @Test
    void aTruncationByHandHasItsMassWithinTheDeclaredBounds() {
        Program program = model("<lower=0>", "for (n in 1:N) target += normal_lpdf(y[n] | m, s) - log(Phi(m / s));")
                .compile();
        assertThat(Arrays.stream(program.simulate(DESIGN, new SplittableRandom(1))
                        .get("y")
                        .toDoubles()))
                .allMatch(y -> y > 0);
    }

    @Test
    void anIgnoredBoundIsNamedOnlyIfItMovesThePosterior() {
        Ladder.Step ignored = generatorRung(model("<lower=0>", "y ~ normal(m + w, s);"), REAL);
        assertThat(ignored.status()).isEqualTo(Ladder.Status.FAILED);
        assertThat(ignored.summary()).contains("model.stan:4", "declared bounds");
        assertThat(generatorRung(model("<lower=-9>", "y ~ normal(m + w, s);"), REAL)
                        .status())
                .isEqualTo(Ladder.Status.PASSED);
    }

    @ParameterizedTest
    @CsvSource({"2, 2, FAILED", "100, 5, PASSED"})
    void withNoRealDataABoundIsJudgedAcrossThePrior(int meanScale, int sdScale, Ladder.Status status) {
        Model model = Stan.parse(
                "data { int N; vector<lower=0>[N] y; } parameters { real m; real<lower=0> s; } model { m ~ normal(0, "
                        + meanScale + "); s ~ normal(0, " + sdScale + "); y ~ normal(m, s); }");
        assertThat(generatorRung(model, DESIGN).status()).isEqualTo(status);
    }

    /** Truncating the values that were seen would be the mistake. */
    @Test
    void aBoundIsNotIgnoredIfTheRowsPastItAreCounted() {
        String censored = "target += 9 * normal_lccdf(3 | m + w, s);";
        assertThat(generatorRung(model("<upper=3>", "y ~ normal(m + w, s); " + censored), REAL)
                        .status())
                .isEqualTo(Ladder.Status.PASSED);
    }

    @Test
    void weightsAreExplainedAndFailNothing() {
        Ladder.Step step =
                generatorRung(model("", "for (n in 1:N) target += 0.5 * normal_lpdf(y[n] | m + w, s);"), DESIGN);
        assertThat(step.status()).isEqualTo(Ladder.Status.SKIPPED);
        assertThat(step.toString()).contains("is weighted", "no mistake");
    }

    /**
     * A walk of 1000 steps, which no chain crosses. Its ends differ by an sd of sqrt(999) and its sum has one of 1. Each
     * limit is four standard errors.
     */
    @Test
    void aLargeIntrinsicAutoregressionIsDrawnExactly() {
        Program walk = Stan.parse("parameters { vector[1000] x; }"
                        + " model { target += -0.5 * dot_self(x[2:] - x[:999]); sum(x) ~ normal(5, 1); }")
                .compile();
        var rng = new SplittableRandom(1);
        double[] squares = new double[2];
        for (int i = 0; i < 800; i++) {
            double[] x = walk.simulate(Values.empty(), rng).get("x").toDoubles();
            squares[0] += Math.pow(x[999] - x[0], 2) / 999 / 800;
            squares[1] += Math.pow(Arrays.stream(x).sum() - 5, 2) / 800;
        }
        assertThat(squares).containsExactly(new double[] {1, 1}, within(0.2));
    }

    /** Its gradients at the unit vectors are those of a normal with a variance of 1/2. Its own is 0.4679. */
    @Test
    void aLargeBlockIsNotTakenForANormalThatItResembles() {
        Program quartic = Stan.parse(
                        "parameters { vector[201] x; } model { target += -0.5 * dot_self(x) - 0.25 * dot_self(square(x)); }")
                .compile();
        var rng = new SplittableRandom(1);
        double variance = 0;
        for (int i = 0; i < 200; i++) {
            variance +=
                    Arrays.stream(quartic.simulate(Values.empty(), rng).get("x").toDoubles())
                                    .map(x -> x * x)
                                    .sum()
                            / (200 * 201);
        }
        assertThat(variance).isCloseTo(0.4679, within(0.012));
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 201})
    void anImproperBlockIsRefused(int size) {
        Program walk = Stan.parse("parameters { vector[" + size + "] x; } model { target += -dot_self(x[2:] - x[:"
                        + (size - 1) + "]); }")
                .compile();
        assertThatThrownBy(() -> walk.simulate(Values.empty(), new SplittableRandom(1)))
                .hasMessageContaining("MCMC does not converge on the prior of x");
    }

    @Test
    void aFlatParameterMayBeSwitchedOffByItsSize() {
        Program program = Stan.parse(
                        "data { int<lower=0, upper=1> K; real y; } parameters { vector[K] b; } model { y ~ normal(sum(b), 1); }")
                .compile();
        assertThat(program.simulate(Values.empty().with("K", 0), new SplittableRandom(1))
                        .get("y")
                        .get(0))
                .isFinite();
        assertThatThrownBy(() -> program.simulate(Values.empty().with("K", 1), new SplittableRandom(1)))
                .hasMessageContaining("b has a flat prior");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            m and t have flat priors @ <lower=0> @ ''
            too vague to simulate    @ ''        @ m ~ normal(0, 1000); t ~ gamma(0.001, 0.001);
            """)
    void theRealDataStandInForPriorsThatCannotBeDrawn(String reason, String bound, String priors) {
        Model model =
                Stan.parse("data { int N; vector" + bound + "[N] y; } parameters { real m; real<lower=0> t; } model { "
                        + priors + " y ~ normal(m, inv_sqrt(t)); }");
        SbcReport report =
                Sbc.of(model, REAL).withSimulations(100).withThreads(1).run();
        assertThat(report.info().origin()).isEqualTo(RunInfo.Origin.POSTERIOR);
        assertThat(report.headline()).contains("is calibrated, by posterior SBC", reason);
        assertThat(report.fits().failed()).isZero();
        assertThatThrownBy(() -> Sbc.of(model, DESIGN).run())
                .hasMessageContainingAll(reason, "such as", "put the real y");
    }

    /** brms's default prior on a shape. Fits to the clipped data are healthy, and nine in ten miss the true shape. */
    @ParameterizedTest
    @ValueSource(strings = {"gamma(shape, shape)", "beta(shape, 2 * shape)", "beta(1, shape)"})
    void dataThatUnderflowAreNeverRanked(String family) {
        Model model = Stan.parse("data { int N; vector[N] y; } parameters { real<lower=0> shape; }"
                + " transformed parameters { real lprior = gamma_lpdf(shape | 0.01, 0.01); }"
                + " model { target += lprior; y ~ " + family + "; }");
        Values real = DESIGN.with("y", Arrays.stream(Y).map(y -> y / 3).toArray());
        assertThat(Sbc.of(model, real).withSimulations(50).withThreads(1).run().headline())
                .contains("is calibrated, by posterior SBC", "the prior of shape is too vague");
        assertThatThrownBy(() -> Sbc.of(model, DESIGN).run())
                .hasMessageContainingAll("Give shape a prior", "underflowed");
        Program generator = model.compile().generator(Set.of("y"), Set.of());
        SbcReport supplied = Sbc.of(model, DESIGN)
                .withGenerator((data, rng) -> draw(generator, data, rng))
                .withSimulations(100)
                .withThreads(1)
                .run();
        assertThat(supplied.verdict()).as(supplied.toString()).isEqualTo(Verdict.UNRELIABLE);
        assertThat(supplied.toString()).contains("nearer to 0 or 1");
    }

    /** Most draws of this prior give two modes, of which a chain finds one. The real data give a single mode at 0. */
    @Test
    void theRealDataStandInForPriorsWhoseFitsMissModes() {
        Model model = Stan.parse(
                "data { real y; } parameters { real m; } model { m ~ normal(0, 3); y ~ normal(square(m), 0.1); }");
        assertThat(Sbc.of(model, Values.empty().with("y", -0.5))
                        .prepare()
                        .info()
                        .origin())
                .isEqualTo(RunInfo.Origin.POSTERIOR);
    }

    /** One model with a variable for each way. Both of two right runs fail once in 10,000; the twin halves one scale. */
    @Test
    void aModelThatNeedsEveryWayIsCalibrated() {
        String text = """
                functions { real geometric_lpmf(int k, real p) { return log(p) + k * log1m(p); } }
                data { int N; array[N] int k; vector[N] z; vector[N] pay; vector[N] y; array[N] int seen; vector[N] h; }
                transformed data { vector[N] log_pay = log(pay); }
                parameters { real m; real<lower=0> s; real<lower=0.2, upper=0.8> p; }
                model {
                  vector[2] f = log([0.5, 0.5]');
                  m ~ normal(2, 0.3);
                  log(s) ~ normal(0, 0.3);
                  target += -log(s);
                  log_pay ~ normal(m, s);
                  for (n in 1:N) {
                    k[n] ~ geometric(p);
                    target += -abs(z[n] - m) / s - log(s);
                    target += seen[n] ? exponential_lpdf(y[n] | p) : exponential_lccdf(y[n] | p);
                  }
                  for (n in 1:N)
                    f = [log_mix(p, f[1], f[2]) + normal_lpdf(h[n] | -m, 1), log_mix(p, f[2], f[1]) + normal_lpdf(h[n] | m, 1)]';
                  target += log_sum_exp(f);
                }""";
        Values design =
                Values.empty().with("N", 4).with("y", new double[] {1, 2, 1, 2}).with("seen", new int[] {1, 0, 0, 1});
        Model model = Stan.parse(text);
        String[] outcomes = {"k", "z", "pay", "y", "seen", "h"};
        Sbc sbc = Sbc.of(model, design)
                .withSimulated(outcomes)
                .withSimulations(400)
                .withThreads(1);
        SbcReport report = sbc.run();
        assertThat(report.verdict() == Verdict.CALIBRATED
                        || sbc.withSeed(2).run().verdict() == Verdict.CALIBRATED)
                .isTrue();
        assertThat(String.join(" ", report.info().notes()))
                .contains(
                        "by MCMC (or exactly, if large and normal): s",
                        "enumeration: k",
                        "inversion: z",
                        "log_pay: pay",
                        "flag: y, seen",
                        "sums: h");
        Program generator = model.compile().generator(Set.of(outcomes), Set.of());
        assertThat(Sbc.of(Stan.parse(text.replace("normal(m, s)", "normal(m, s / 2)")), design)
                        .withGenerator((data, rng) -> draw(generator, data, rng))
                        .generatorFilters()
                        .withSimulations(150)
                        .withThreads(1)
                        .run()
                        .verdict())
                .isEqualTo(Verdict.MISCALIBRATED);
    }

    /** A run of 1000 raises a false alarm in 1%. With the gaps' densities counted twice, s would be far too narrow. */
    @Tag("slow")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "data { int N; vector[N] y; } parameters { real m; real<lower=0> s; vector[N] gaps; }"
                        + " model { vector[2 * N] all; all[:N] = y; all[N + 1:] = gaps; all ~ normal(m, s); }",
                "data { int N; vector[N] y; } parameters { real m; real<lower=0> s; } model { for (n in 1:N) target += -abs(y[n] - m) / s - log(s); }",
                "data { int N; vector[N] y; } transformed data { vector[N] z = (y - mean(y)) / sd(y); }"
                        + " parameters { real m; real<lower=0> s; } model { m ~ std_normal(); s ~ exponential(1); z ~ normal(m, s); }",
                "functions { real part(array[] real u, int from, int to, vector y, real m) { return normal_lpdf(u | m, 1) + normal_lpdf(y[from:to] | u, 1); } }"
                        + " data { int N; vector[N] y; } parameters { real m; array[N] real u; } model { target += reduce_sum(part, u, 1, y, m); }",
                "data { int N; vector[N] y; } parameters { real<lower=0> rate; } model { y[:10] ~ exponential(rate); target += exponential_lccdf(y[11:] | rate); }",
                "data { int N; vector[N] y; } parameters { real m; real<lower=0> s; } model { m ~ normal(mean(y), 1); s ~ exponential(1); y ~ normal(m, s); }"
            })
    void posteriorSbcCountsEachTermOnce(String text) {
        SbcReport report = Sbc.of(Stan.parse(text), REAL).run();
        assertThat(report.info().origin()).isEqualTo(RunInfo.Origin.POSTERIOR);
        assertThat(report.verdict()).isEqualTo(Verdict.CALIBRATED);
    }
}
