package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.DataException;
import org.kemiri.Model;
import org.kemiri.Posterior;
import org.kemiri.Real;
import org.kemiri.Values;
import org.kemiri.cli.cmdstan.CmdStan;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Init;
import org.kemiri.sampler.Sampling;
import org.kemiri.stan.Stan;

/** Where chains and the optimiser start, through each interface: from given values, from one seed, and from far out. */
class StartingPointsTest {
    private static final String MODEL = """
            data { real y; }
            parameters { real m; tuple(real, real) pair; }
            transformed parameters { real twice = 2 * m; }
            model { y ~ normal(m, 1); pair.1 ~ normal(0, 1); pair.2 ~ normal(0, 1); }
            generated quantities { real again = normal_rng(m, 1); }
            """;

    @TempDir
    Path root;

    @BeforeEach
    void build() throws IOException {
        write("m.stan", MODEL);
        write("d.json", "{\"y\": 0.5}");
        assertThat(run("build @m.stan --out @m").status()).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sample @m.stan --data @d.json --out @fit --init @init.json",
                "optimize @m.stan --data @d.json --init @init.json",
                "./m sample data file=@d.json output file=@o.csv init=@init.json",
                "./m optimize data file=@d.json output file=@o.csv init=@init.json",
                "./m diagnose data file=@d.json output file=@o.csv init=@init.json"
            })
    void aMisspeltNameIsRefusedAndAWholeDrawIsNot(String command) throws IOException {
        write("init.json", "{\"mm\": -1.5, \"pair\": {\"1\": 0, \"2\": 1}}");
        Outcome refused = run(command);
        assertThat(refused.status()).isNotZero();
        assertThat(refused.err()).contains("an initial value for mm, but", "no such parameter", "parameters are: m,");

        write(
                "init.json",
                "{\"lp__\": -3, \"m\": 1, \"pair\": {\"1\": 0, \"2\": 1}, \"twice\": 2, \"again\": 0, \"y\": 1}");
        Outcome accepted = run(command);
        assertThat(accepted.status()).as(accepted.err()).isZero();
    }

    @Test
    void onlyCmdStansClientsMayGiveComputedValuesAlone() throws IOException {
        write("init.json", "{\"twice\": 2}");
        assertThat(run("optimize @m.stan --data @d.json --init @init.json").err())
                .contains("twice, but");
        assertThat(run("./m optimize data file=@d.json output file=@o.csv init=@init.json")
                        .status())
                .isZero();
    }

    static final class Mean extends Model {
        final Real mu = param("mu", normal(0, 1));
    }

    @Test
    void javaIsHeldToTheSameNames() {
        Sampling brief = Sampling.defaults().withChains(1).withDraws(5);
        Posterior mean = new Mean().compile().bind(Values.empty());
        assertThatThrownBy(() ->
                        brief.withInit(Init.of(Values.empty().with("Mu", 1.0))).run(mean))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("initial value for Mu");

        Posterior stan = Stan.parse(MODEL).compile().bind(Values.empty().with("y", 0.5));
        Fit fit = brief.run(stan);
        assertThat(brief.withInit(Init.of(fit.draws().draw(0)))
                        .run(stan)
                        .draws()
                        .size())
                .isEqualTo(5);
    }

    @Test
    void runsFromOneSeedAreNotTakenForSeveralChains() {
        run("sample @m.stan --data @d.json --chains 1 --out @a");
        run("sample @m.stan --data @d.json --chains 1 --out @b");
        Outcome summary = run("summary @a/draws_1.csv @b/draws_1.csv");
        assertThat(summary.status()).isEqualTo(ExitStatus.UNRELIABLE);
        assertThat(summary.out()).contains("chain 2 repeats chain 1");
    }

    /** The density is concave, with a height of 106.937. At a random start the rates reach exp(100). */
    @Test
    void theOptimiserConvergesOnlyAtTheMode() throws IOException {
        write("m.stan", """
                transformed data {
                  vector[12] x = [12, 16, 19, 23, 26, 30, 33, 36, 40, 43, 47, 50]';
                  array[12] int y = {5, 3, 6, 5, 8, 7, 12, 8, 13, 12, 9, 8};
                }
                parameters { real a; real b; }
                model { y ~ poisson_log(a + b * x); }
                """);
        assertThat(run("optimize @m.stan --starts 40").out())
                .contains("40 of 40 starts reached the same mode", "106.94");
        run("build @m.stan --out @m");
        for (int seed = 1; seed <= 12; seed++) {
            assertThat(run("./m optimize output file=@o.csv random seed=" + seed)
                            .out())
                    .contains(" 106.93", "Convergence detected");
        }
    }

    /** The posterior is near the identity, but a random start's Cholesky factor is all but singular. */
    @Test
    void aLargeCorrelationMatrixLeavesItsStart() {
        Posterior posterior = Stan.parse("""
                        transformed data {
                          array[100] vector[30] y;
                          for (n in 1:100) y[n] = to_vector(normal_rng(rep_vector(0, 30), 1));
                        }
                        parameters { cholesky_factor_corr[30] L; }
                        model { L ~ lkj_corr_cholesky(2); y ~ multi_normal_cholesky(rep_vector(0, 30), L); }
                        """).compile().bind(Values.empty());
        Fit fit = Sampling.defaults().withChains(1).withDraws(20).run(posterior);
        assertThat(fit.real("L[30,30]").mean()).isBetween(0.6, 1.0);
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(root.resolve(name), text);
    }

    /** {@code @} stands for the scratch folder, and {@code ./m} for the built model. */
    private Outcome run(String command) {
        return Outcome.kemiri(Stream.of(
                        command.replace("./m ", CmdStan.COMMAND + " model @m ").split(" "))
                .map(word -> word.replace("@", root + "/"))
                .toArray());
    }
}
