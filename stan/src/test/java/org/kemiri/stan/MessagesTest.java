package org.kemiri.stan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.kemiri.ModelException;
import org.kemiri.Program;
import org.kemiri.stan.Cases.Case;

/** Pins every message. Which programs are valid was checked against stanc 2.39. */
class MessagesTest {
    static Stream<Case> invalid() throws IOException {
        return Stream.concat(Cases.read("syntax-errors.txt").stream(), Cases.read("type-errors.txt").stream());
    }

    static List<Case> valid() throws IOException {
        return Cases.read("valid.txt");
    }

    static List<Case> linted() throws IOException {
        return Cases.read("pedantic-warnings.txt");
    }

    static List<Case> underivable() throws IOException {
        return Cases.read("generator-refusals.txt");
    }

    @ParameterizedTest
    @MethodSource("invalid")
    void refusesAnInvalidProgram(Case example) {
        assertThatThrownBy(() -> Stan.parse(example.program()))
                .isInstanceOfSatisfying(
                        ModelException.class,
                        e -> assertThat(Cases.brief(e.getMessage())).isEqualTo(example.expected()));
    }

    @ParameterizedTest
    @MethodSource("valid")
    void acceptsAValidProgramAsModern(Case example) {
        assertThat(Stan.read(Map.of("model.stan", example.program())).oldSyntaxWarning())
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("linted")
    void warnsOfLikelyMistakesAndOfNothingElse(Case example) {
        List<String> warnings =
                Stan.read(Map.of("model.stan", example.program())).pedanticWarnings();
        assertThat(Cases.brief(String.join("\n", warnings))).isEqualTo(example.expected());
    }

    @ParameterizedTest
    @MethodSource("underivable")
    void refusesToDeriveAnUnsoundGenerator(Case example) {
        Program program = Stan.parse(example.program()).compile();
        assertThatThrownBy(() -> program.generator(program.observed(), Set.of()))
                .isInstanceOfSatisfying(
                        ModelException.class,
                        e -> assertThat(Cases.brief(e.getMessage())).isEqualTo(example.expected()));
    }

    @Test
    void showsTheLineWithCarets() {
        assertThatThrownBy(() -> Stan.parse("parameters { real sigma; }\nmodel {\n\t1 ~ normal(0, sigm);\n}"))
                .hasMessage("""
            model.stan:3:16: 'sigm' is not declared
              3 |  1 ~ normal(0, sigm);
                |                ^^^^
              Did you mean 'sigma'?""");
    }

    @Test
    void showsOnlyPartOfALongLineAndNoControlCharacters() {
        String program = "model { real x = " + "1 + ".repeat(5000) + "/* \u001b[2J */ y; }";
        assertThatThrownBy(() -> Stan.parse(program))
                .message()
                .hasSizeLessThan(400)
                .contains("*/ y; }")
                .doesNotContain("\u001b");
    }
}
