package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The audit's exit statuses and its file. The right model fails for at most 1 seed in 100. */
class AuditCommandTest {
    private static final String RIGHT = """
            data { real y; } parameters { real m; }
            model {
              m ~ normal(0, 1);
              y ~ normal(m, 1);
            }
            """;
    private static final String WRONG = RIGHT.replace("0, 1", "0, 2");

    @TempDir
    Path root;

    private Path write(String name, String text) throws IOException {
        return Files.writeString(root.resolve(name), text);
    }

    private Outcome audit(Path model, Object... options) {
        return Outcome.kemiri(Stream.concat(Stream.of("audit", model, "--out", root.resolve("out")), Stream.of(options))
                .toArray());
    }

    private Path draws(int count) throws IOException {
        return write(
                "draws.jsonl",
                Outcome.kemiri("simulate", write("source.stan", RIGHT), "--draws", count)
                        .out());
    }

    @Test
    void aTypoExitsWith1AndItsLineIsStored() throws IOException {
        Path generator = write("g.stan", "generated quantities { real m = normal_rng(0, 1), y = normal_rng(m, 1); }");
        Outcome outcome = audit(write("wrong.stan", WRONG), "--generator", generator);
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).contains("wrong.stan:3", "^^^", "They fit normal(");
        assertThat(root.resolve("out/audit.json")).content().containsPattern("\"findings\"[^}]*\"line\" : 3,");
    }

    @Test
    void aJavaModelsLineIsQuotedFromItsFile() throws IOException {
        Files.createDirectory(root.resolve("lab"));
        Path model = write("lab/Wide.java", """
                package lab;
                public class Wide extends org.kemiri.Model {
                    final org.kemiri.Real m = param("m", normal(0, 2));
                    final org.kemiri.Real y = observe("y", normal(m, 1));
                }
                """.replace("\n", "\r\n"));
        Outcome outcome = audit(model, "--datasets", draws(500));
        assertThat(outcome.out())
                .contains("Wide.java:3:5: the draws of m", "3 |     final org.kemiri.Real m = param(", "^^^");
        assertThat(root.resolve("out/report.html")).content().contains("package lab;", "says. They fit");
    }

    @Test
    void agreementExitsWith0AndAnotherModelCannotReplaceIt() throws IOException {
        Path draws = draws(500);
        assertThat(audit(write("right.stan", RIGHT), "--datasets", draws).status())
                .isZero();
        Path wrong = write("wrong.stan", WRONG);
        Outcome refused = audit(wrong, "--datasets", draws);
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("--overwrite");
        assertThat(root.resolve("out/audit.json")).content().contains("\"outcome\" : \"agrees\"");
        assertThat(audit(wrong, "--datasets", draws, "--overwrite").status()).isEqualTo(1);
    }

    @Test
    void tooFewDrawsExitWith3() throws IOException {
        assertThat(audit(write("right.stan", RIGHT), "--datasets", draws(20)).status())
                .isEqualTo(3);
    }

    @Test
    void noGeneratorIsBadInput() throws IOException {
        Outcome outcome = audit(write("right.stan", RIGHT));
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("--generator", "--datasets");
    }
}
