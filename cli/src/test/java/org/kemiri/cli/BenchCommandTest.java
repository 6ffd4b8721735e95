package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kemiri.cli.Outcome.kemiri;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.io.internal.command.BenchJson;
import org.kemiri.sbc.bench.Trial;

class BenchCommandTest {
    @TempDir
    Path folder;

    @Test
    void aUsersSamplerIsRightButWorse() throws IOException {
        Outcome bench = kemiri(
                "bench",
                "ill-conditioned",
                "--sampler",
                "../docs/examples/RandomWalk.java",
                "--seeds",
                3,
                "--invariance-draws",
                2000,
                "--simulations",
                0,
                "--out",
                folder);
        assertThat(bench.out()).contains("of RandomWalk over those of nuts", "Invariance: passed", "worse: ");
        assertThat(bench.status()).isEqualTo(ExitStatus.FAILED);
        assertThat(Files.readString(folder.resolve("bench.json"))).contains("\"outcome\" : \"worse\"", "\"seed\" : 3");
    }

    @Test
    void drawsOfAnotherPosteriorAsTheReferenceShowABias() throws IOException {
        Path model = Files.writeString(
                folder.resolve("m.stan"), "data { real c; } parameters { real x; } model { x ~ normal(c, 1); }");
        Path data = Files.writeString(folder.resolve("m.json"), "{\"c\": 0}");
        for (String centre : List.of("0", "0.3")) {
            Path reference = folder.resolve("reference" + centre);
            kemiri("sample", model, "--set", "c=" + centre, "--seed", 9, "--out", reference);
            Outcome bench = kemiri(
                    "bench",
                    model,
                    "--data",
                    data,
                    "--reference",
                    reference,
                    "--seeds",
                    2,
                    "--invariance-draws",
                    0,
                    "--simulations",
                    0);
            assertThat(bench.out()).contains("geometric mean");
            assertThat(bench.out().contains("the mean of x is off"))
                    .as(bench.out())
                    .isEqualTo(!centre.equals("0"));
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void eachCommitIsMeasuredByItsOwnLauncher() throws Exception {
        String printed =
                kemiri("bench", "--measure=7", "wall", "--draws", 50).out().strip();
        Files.writeString(
                folder.resolve("kemiri"),
                "#!/bin/sh\n[ \"$*\" = 'bench --measure=7 wall' ] && cat \"$(dirname \"$0\")/trials\"\n");
        assertThat(folder.resolve("kemiri").toFile().setExecutable(true)).isTrue();
        Files.writeString(folder.resolve("trials"), printed);
        String commit =
                "git init -q && git add . && git -c user.name=a -c user.email=a@example.org -c commit.gpgsign=false commit -qm a";
        assertThat(Outcome.of(new ProcessBuilder("sh", "-c", commit).directory(folder.toFile()))
                        .status())
                .isZero();
        Files.writeString(folder.resolve("trials"), printed.replace("\"format\":1", "\"format\":2"));
        Checkout working = Checkout.containing(folder);

        List<Trial> trials =
                working.at("HEAD").contender(List.of("bench", "wall")).trials().apply(7);

        StringWriter again = new StringWriter();
        BenchJson.writeTrials(trials, again);
        assertThat(again).hasToString(printed);
        assertThatThrownBy(() ->
                        working.contender(List.of("bench", "wall")).trials().apply(7))
                .hasMessage(
                        "the working tree could not run the bench: its trials have format 2, but this version reads 1");
        assertThatThrownBy(() -> working.at("nope")).hasMessage("--baseline nope is neither a sampler nor a commit");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "bananas | neither a model file nor a built-in target: normal, ill-conditioned",
                "--seeds=1 | the number of seeds must be at least 2, got 1",
                "--data=a.json | give --data once for each model file",
                "--baseline=nuts:depth=0 | from 1 to 30"
            })
    void badInputIsNamed(String argument, String message) {
        Outcome bench = kemiri("bench", argument);
        assertThat(bench.status()).isEqualTo(ExitStatus.BAD_INPUT);
        assertThat(bench.err()).contains(message);
    }
}
