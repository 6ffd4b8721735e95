package org.kemiri.cli.cmdstan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.KemiriException;

class CmdStanArgumentsTest {
    private static final String TYPICAL =
            "id=3 random seed=4294967295 data file=d=1.json output file=o.csv method=sample num_samples=1e+05"
                    + " algorithm=hmc engine=nuts max_depth=12 stepsize=0.5 adapt engaged=1 delta=0.5 delta=0.9 num_chains=4";

    private static CmdStanArguments parse(String line) {
        return CmdStanArguments.parse(List.of(line.split(" ")));
    }

    @Test
    void aTokenGoesToTheInnermostGroupThatTakesIt() {
        CmdStanArguments arguments = parse(TYPICAL);
        assertThat(arguments.text("data.file")).isEqualTo("d=1.json");
        assertThat(arguments.text("output.file")).isEqualTo("o.csv");
        assertThat(arguments.integer("seed")).isEqualTo(4294967295L);
        assertThat(arguments.count("num_samples")).isEqualTo(100_000);
        assertThat(arguments.real("delta")).isEqualTo(0.9);
        assertThat(arguments.count("num_chains")).isEqualTo(4);
        assertThat(arguments.count("num_warmup")).isEqualTo(1000);
    }

    @Test
    void echoesAsCmdStanDoes() {
        assertThat(String.join(
                        "\n",
                        parse("sample algorithm=hmc engine=static metric=dense_e")
                                .echo()))
                .contains("""
                      save_metric = false (Default)
                    algorithm = hmc (Default)
                      hmc
                        engine = static
                          static
                            int_time = 6.28319 (Default)
                        metric = dense_e
                        metric_file =  (Default)
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            data file=d.json                       | a method must be given
            sample delta=0.9                       | delta=0.9 is either mistyped or misplaced
            sample adapt thin=2 delta=0.9          | delta=0.9 is either mistyped or misplaced
            sample adapt delta=1                   | 1 is not a valid value for "delta"
            sample thin=1.5                        | an integer from 1
            sample save_warmup=yes                 | 0, 1, false or true
            sample optimize                        | method is given twice
            sample output refresh=0 id=1 output    | output is given twice
            pathfinder num_paths=0                 | an integer from 1
            method=gibbs                           | pathfinder, laplace
            """)
    void refusesWhatCmdStanRefuses(String line, String message) {
        assertThatThrownBy(() -> parse(line))
                .isInstanceOf(KemiriException.class)
                .hasMessageContaining(message);
    }

    @Test
    void anyTokensGiveATreeOrAClearError() {
        List<String> pieces =
                List.of((TYPICAL + " optimize lbfgs static fixed_param -1 1e999 NaN  diagnose test").split("[ =]"));
        SplittableRandom rng = new SplittableRandom(1);
        int accepted = 0;
        for (int trial = 0; trial < 5000; trial++) {
            List<String> tokens = new ArrayList<>(List.of(TYPICAL.split(" ")));
            String piece = pieces.get(rng.nextInt(pieces.size()));
            tokens.set(
                    rng.nextInt(tokens.size()),
                    rng.nextBoolean() ? piece : piece + "=" + pieces.get(rng.nextInt(pieces.size())));
            try {
                assertThat(CmdStanArguments.parse(tokens).echo()).contains("random");
                accepted++;
            } catch (KemiriException refused) {
                assertThat(refused.getMessage()).isNotBlank();
            }
        }
        assertThat(accepted).isBetween(10, 4900);
    }
}
