package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.kemiri.cli.Outcome.kemiri;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.Dim;
import org.kemiri.Mat;
import org.kemiri.Model;
import org.kemiri.Program;
import org.kemiri.Real;
import org.kemiri.Values;
import org.kemiri.Vec;
import org.kemiri.internal.fitted.Reweighting;
import org.kemiri.sbc.study.Decision;
import org.kemiri.sbc.study.Sensitivity;
import org.kemiri.sbc.study.SensitivityReport;
import org.kemiri.sbc.study.SensitivityReport.Finding;
import org.kemiri.sbc.study.SensitivityReport.Prior;
import org.kemiri.sbc.study.SensitivityReport.Scaled;

/** Tolerances are over four Monte Carlo errors: a false alarm for one seed in about 1000 for a test. */
class SensitivityTest {
    private static final String TWO_PRIORS = """
            data { int N; vector[N] y; }
            parameters { real mu; real<lower=0> sigma; }
            model {
              mu ~ MU;
              sigma ~ SIGMA;
              y ~ normal(mu, sigma);
            }
            """;

    @TempDir
    Path folder;

    static final class Counts extends Model {
        final Dim rows = dim("N");
        final Real rate = param("rate", gamma(20, 2));
        final Real unused = param("unused", normal(3, 2).nonCentred());
        final Real spread = param("spread", uniform(0, 1));
        final Vec z = param("z", rows, normal(0, 1));
        final Vec x = observe("x", rows, normal(z.times(spread), 1));

        Counts() {
            observe("y", rows, poisson(rate));
        }
    }

    private static Values data(double[] y) {
        return Values.empty().with("N", y.length).with("y", y);
    }

    @Test
    void matchesTheNormalMeanAndItsFlip() {
        Program program = Stan.compile(folder, Stan.MEAN);
        SensitivityReport report = Sensitivity.of(program.bind(data(new double[] {1, 1, 1, 2})))
                .deciding(Decision.parse("mu > 0"))
                .withThreads(1)
                .run();
        Prior prior = report.priors().get(0);
        assertThat(prior.finding()).isEqualTo(Finding.MATTERS);
        assertThat(prior.curve())
                .anyMatch(Scaled::isRefit)
                .filteredOn(point -> !point.isRefit())
                .hasSizeGreaterThan(2);
        for (Scaled point : prior.curve()) {
            double sd = 1 / Math.sqrt(4 + point.power());
            assertThat(point.means().get(0)).isCloseTo(5 * sd * sd, within(0.12 * sd));
            assertThat(point.sds().get(0)).isCloseTo(sd, withinPercentage(9));
        }
        assertThat(prior.flips()).hasSize(1);
        assertThat(5 / Math.sqrt(4 + prior.flips().get(0))).isCloseTo(1.645, within(0.2));
    }

    /** At half strength its log is normal(0.25, 0.71), and its sd 1.33. Reweighting alone gives about 0.9. */
    @Test
    void aSkewedQuantityIsRefittedWhereItsTailWouldBeMissed() {
        Program program = Stan.compile(folder, "parameters { real<lower=0> s; } model { s ~ lognormal(0, 0.5); }");
        for (int seed = 1; seed <= 4; seed++) {
            Prior prior = Sensitivity.of(program.bind(Values.empty()))
                    .withSeed(seed)
                    .withThreads(1)
                    .run()
                    .priors()
                    .get(0);
            assertThat(prior.curve().get(0).power()).isEqualTo(0.5);
            assertThat(prior.curve().get(0).sds().get(0)).isBetween(1.1, 1.8);
        }
    }

    /** A gamma's power has no Jacobian in it, though the statement gives a Java parameter its coordinates. */
    @Test
    void scalesTheTopPriorsOfAJavaModel() {
        Values data = Values.empty().with("y", new int[] {7, 9}).with("x", new double[] {0.3, -0.2});
        SensitivityReport report =
                Sensitivity.of(new Counts().compile().bind(data)).withThreads(1).run();
        assertThat(report.priors()).extracting(Prior::text).containsExactly("unused", "rate");
        assertThat(report.priors()).extracting(Prior::finding).containsExactly(Finding.DECIDES, Finding.MATTERS);
        assertThat(report.notes()).anyMatch(note -> note.contains("flat"));
        for (double power : new double[] {0.5, 2}) {
            double shape = 19 * power + 1 + 16;
            Scaled rate = report.priors().get(1).at(power).orElseThrow();
            assertThat(rate.means().get(0)).isCloseTo(shape / (2 * power + 2), within(0.2));
            assertThat(rate.sds().get(0)).isCloseTo(Math.sqrt(shape) / (2 * power + 2), withinPercentage(9));
            assertThat(report.priors().get(0).at(power).orElseThrow().sds().get(1))
                    .isCloseTo(2 / Math.sqrt(power), withinPercentage(9));
        }
    }

    @Test
    void listsThePriorOfADiscreteUnknownAndNotItsLikelihood() {
        SensitivityReport report = Sensitivity.of(
                        new DesignTest.Switch().compile().bind(Values.empty().with("y", 10.0)))
                .withThreads(1)
                .run();
        assertThat(report.notes())
                .containsExactly("Not scaled, since their unknowns are discrete: DesignTest.java:"
                        + (report.priors().get(0).line() - 1) + ".");
    }

    static final class Shares extends Model {
        final Dim kinds = dim("K", 2);
        final Mat habit = data("habit", kinds, kinds);
        final Mat moves = param("moves", kinds, kinds, dirichlet(habit));
    }

    /** At power 2, Dirichlet(6, 3) becomes Dirichlet(11, 5). */
    @Test
    void scalesThePriorOfEachRowOfAMatrix() {
        Shares model = new Shares();
        Values data = Values.empty().with(model.habit, new double[][] {{6, 3}, {6, 3}});
        SensitivityReport report =
                Sensitivity.of(model.compile().bind(data)).withThreads(1).run();
        assertThat(report.priors().get(0).at(2).orElseThrow().means().get(0)).isCloseTo(11 / 16.0, within(0.012));
    }

    @Test
    void namesTheLineOfAConflictAndPassesAWeakPrior() {
        Path data =
                Stan.write(folder, "d.json", "{\"N\": 30, \"y\": " + Arrays.toString(Stan.normals(30, 10, 1, 1)) + "}");
        String text = TWO_PRIORS.replace("SIGMA", "exponential(1)");
        Path tight = Stan.write(folder, "tight.stan", text.replace("MU", "normal(0, 0.1)"));
        Outcome conflict = kemiri("sensitivity", tight, "--data", data, "--out", folder.resolve("out"));
        assertThat(conflict.status()).as(conflict.err()).isEqualTo(1);
        assertThat(conflict.out()).containsPattern("^The prior at \\S*tight.stan:4 conflicts");
        assertThat(folder.resolve("out/sensitivity.html")).content().contains("<svg", "mu ~ normal(0, 0.1)");
        assertThat(folder.resolve("out/sensitivity.csv")).content().contains("conflicts with the data,0.5,");
        Outcome weak = kemiri(
                "sensitivity", Stan.write(folder, "weak.stan", text.replace("MU", "normal(0, 100)")), "--data", data);
        assertThat(weak.status()).as(weak.out()).isZero();
    }

    /** The data have 30 values of mean 5 and sd 1. */
    @ParameterizedTest
    @Tag("slow")
    @CsvSource(
            delimiter = '|',
            value = {
                "normal(0, 1) | exponential(1) | 4",
                "normal(0, 0.01) | exponential(0.1) | 4",
                "student_t(3, 0, 0.001) | normal(0, 10) | 4",
                "normal(0, 10) | normal(0, 0.1) | 5",
                "normal(0, 10) | lognormal(2, 0.05) | 5",
                "normal(0, 10) | gamma(400, 100) | 5",
                "normal(5, 0.1) | lognormal(0, 0.05) | 0",
                "normal(5.1, 0.01) | exponential(1) | 0",
                "normal(4, 1) | gamma(0.001, 0.001) | 0",
                "cauchy(0, 1) | cauchy(0, 0.1) | 0",
                "normal(0, 2.5) | normal(0, 100) | 0"
            })
    void tellsConflictFromInformation(String mu, String sigma, int line) {
        Program program = Stan.compile(folder, TWO_PRIORS.replace("MU", mu).replace("SIGMA", sigma));
        SensitivityReport report = Sensitivity.of(program.bind(data(Stan.normals(30, 5, 1, 1))))
                .withThreads(1)
                .run();
        assertThat(report.conflicts().stream().map(Prior::line))
                .as("%s", report)
                .isEqualTo(line == 0 ? List.of() : List.of(line));
    }

    /** At the promised rate of 1%, over 5 alarms in 100 have a chance of 1 in 1900. */
    @Test
    @Tag("slow")
    void seldomBlamesPriorsThatGaveTheData() {
        Program program =
                Stan.compile(folder, TWO_PRIORS.replace("MU", "normal(0, 0.5)").replace("SIGMA", "lognormal(0, 0.3)"));
        SplittableRandom rng = new SplittableRandom(1);
        long alarms = IntStream.range(0, 100)
                .mapToObj(i -> program.bind(program.simulate(Values.empty().with("N", 6), rng)))
                .filter(posterior -> !Sensitivity.of(posterior)
                        .withThreads(1)
                        .run()
                        .conflicts()
                        .isEmpty())
                .count();
        assertThat(alarms).isLessThanOrEqualTo(5);
    }

    @Test
    void findsTheTopOfAHierarchyAsBrmsWritesIt() {
        Reweighting model = Reweighting.of(Stan.compile(folder, """
                data { int N, K; matrix[N, K] X; vector[N] y; }
                parameters { vector[K] b; real<lower=0> tau, sigma; vector[N] z, u; }
                transformed parameters {
                  real lprior = 0;
                  lprior += normal_lpdf(b | 0, 1);
                  lprior += student_t_lpdf(tau | 3, 0, 2.5) - 1 * student_t_lccdf(0 | 3, 0, 2.5);
                }
                model {
                  target += std_normal_lpdf(z);
                  u ~ normal(0, tau);
                  target += -log(sigma);
                  y - X * b ~ normal(tau * z + u, sigma);
                  target += lprior;
                }"""));
        assertThat(model.priors()).extracting(prior -> prior.place().line()).containsExactly(5, 6);
        assertThat(model.otherTerms()).extracting(place -> place.line()).containsExactly(11);
    }
}
