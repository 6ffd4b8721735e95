package org.kemiri.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The slips that a newcomer makes with the examples. */
class FirstMistakesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            sbcc linear.stan                                         | 'sbcc' is not a command
            sbc linear.stan linear.json                              | write --data linear.json
            sbc linear.stan --dat linear.json                        | Unknown option
            sbc linear.json --data linear.stan                       | ends in .stan or .java, but got linear.json
            sbc linear.stan --data linaer.json                       | cannot read linaer.json
            sbc WrongLinearGenerator.java --generator Linear.java    | has no class of type org.kemiri.Model
            sample linear.stan --set N=1 --set y=[1]                 | x is missing
            sample Linear.java --set x=[1,2] --set y=[1,2] --set N=3 | has 2 values, but N = 3
            sample linear.stan --set N=1 --set x=[1] --set y=[NaN]   | is NaN at element 1
            sample coin.stan --set y=[0,2]                           | must be 0 or 1, but is 2 at element 2
            sbc linear.stan --data linear.json --set n=3             | linear has no data of that name
            sbc linear.stan --generator Linear.java --set n=3        | linear has no data of that name
            sample Broken.java                                       | Broken.java:1: error: ';' expected
            """)
    void isExplainedWithoutAStackTrace(String arguments, String message, @TempDir Path folder) throws IOException {
        Files.writeString(
                folder.resolve("coin.stan"),
                "data { array[2] int y; } parameters { real<lower=0, upper=1> p; } model { y ~ bernoulli(p); }");
        Files.writeString(folder.resolve("Broken.java"), "class Broken { int n = 1 }");
        Terminal.Result result = Terminal.withCopyOf(Examples.FOLDER, folder).run("kemiri " + arguments);
        assertThat(result.text()).contains(message).doesNotContain("\tat ");
        assertThat(result.status()).isEqualTo(2);
    }

    @Test
    void helpIsAlsoAWord(@TempDir Path folder) {
        Terminal terminal = new Terminal(folder);
        assertThat(terminal.run("kemiri help")).isEqualTo(terminal.run("kemiri --help"));
        assertThat(terminal.run("kemiri help sbc")).isEqualTo(terminal.run("kemiri sbc --help"));
    }

    @Test
    void aSettingThatOnlyTheGeneratorReadsIsNoSlip(@TempDir Path folder) throws IOException {
        Files.writeString(
                folder.resolve("m.stan"),
                "data { real y; } parameters { real mu; } model { mu ~ normal(0, 1); y ~ normal(mu, 1); }");
        Files.writeString(
                folder.resolve("g.stan"),
                "data { real s; } generated quantities { real mu = normal_rng(0, s), y = normal_rng(mu, 1); }");
        Terminal.Result result =
                new Terminal(folder).run("kemiri sbc m.stan --generator g.stan --set s=1 --simulations 20");
        assertThat(result.status()).as(result.text()).isZero();
        assertThat(result.text()).startsWith("m is calibrated");
    }
}
