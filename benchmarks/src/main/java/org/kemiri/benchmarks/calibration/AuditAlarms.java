package org.kemiri.benchmarks.calibration;

import java.io.PrintStream;
import java.util.List;
import java.util.stream.IntStream;
import org.kemiri.Values;
import org.kemiri.sbc.Audit;
import org.kemiri.sbc.AuditReport;
import org.kemiri.stan.Stan;

/** Audits of right models that strain its tests, counting every outcome but agreement. */
final class AuditAlarms {
    private static final int RUNS = 1000;

    /** A rate of exactly 1% gives more than this in 0.3% of studies. */
    private static final int BAR = 19;

    private record Case(String name, String model, String generator) {}

    private static final List<Case> CASES = List.of(
            new Case("heavy-tailed priors", """
                    data { array[8] real y; }
                    parameters { real mu; real<lower=0> sigma; }
                    model { mu ~ cauchy(0, 5); sigma ~ cauchy(0, 2); y ~ normal(mu, sigma); }""", """
                    generated quantities {
                      real mu = 5 * std_normal_rng() / std_normal_rng();
                      real sigma = 2 * abs(std_normal_rng() / std_normal_rng());
                      array[8] real y = normal_rng(rep_vector(mu, 8), sigma);
                    }"""),
            new Case("a scale near zero", """
                    data { vector[8] y; }
                    parameters { real mu; real<lower=0> sigma; }
                    model {
                      mu ~ std_normal();
                      sigma ~ gamma(0.5, 1);
                      target += -8 * log(sigma) - 0.5 * dot_self((y - mu) / sigma);
                    }""", """
                    generated quantities {
                      real mu = std_normal_rng();
                      real sigma = square(std_normal_rng()) / 2;
                      array[8] real y = normal_rng(rep_vector(mu, 8), sigma);
                    }"""),
            new Case("a bound that tilts a prior", """
                    data { array[8] real y; }
                    parameters { real centre; real<lower=0> rate; }
                    model { centre ~ std_normal(); rate ~ normal(centre, 1); y ~ exponential(rate); }""", """
                    generated quantities {
                      real centre, rate = -1;
                      while (rate <= 0) { centre = std_normal_rng(); rate = normal_rng(centre, 1); }
                      array[8] real y = exponential_rng(rep_vector(rate, 8));
                    }"""),
            new Case("a mixture", """
                    data { array[8] real y; }
                    parameters { real<lower=0, upper=1> w; ordered[2] mu; }
                    model {
                      w ~ beta(1, 9);
                      mu ~ normal(0, 3);
                      for (each in y) target += log_mix(w, normal_lpdf(each | mu[1], 1), normal_lpdf(each | mu[2], 1));
                    }""", """
                    generated quantities {
                      real w = beta_rng(1, 9);
                      array[2] real mu = sort_asc(normal_rng({0, 0}, 3));
                      array[8] real y;
                      for (n in 1:8) y[n] = normal_rng(mu[2 - bernoulli_rng(w)], 1);
                    }"""),
            new Case("counts in groups", """
                    data { array[4] int y; }
                    parameters { real<lower=0> tau; vector[4] effect; }
                    model { tau ~ normal(0, 0.7); effect ~ normal(0, tau); y ~ poisson_log(effect); }""", """
                    generated quantities {
                      real tau = abs(normal_rng(0, 0.7));
                      array[4] real effect = normal_rng(rep_vector(0, 4), tau);
                      array[4] int y = poisson_rng(exp(effect));
                    }"""));

    private AuditAlarms() {}

    static boolean measure(PrintStream out) {
        long alarms = 0;
        int runs = RUNS / CASES.size();
        for (Case each : CASES) {
            Audit audit = Audit.of(Stan.parse(each.model), Values.empty()).withGenerator(Stan.parse(each.generator));
            int first = runs * CASES.indexOf(each) + 1;
            long own = IntStream.range(first, first + runs)
                    .parallel()
                    .filter(seed -> audit.withSeed(seed).run().outcome() != AuditReport.Outcome.AGREES)
                    .count();
            out.println(each.name + ": " + own + " false alarms in " + runs + " audits");
            alarms += own;
        }
        out.println(alarms + " false alarms in " + RUNS + " audits (bar " + BAR + ")");
        return alarms <= BAR;
    }
}
