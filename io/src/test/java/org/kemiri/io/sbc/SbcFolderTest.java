package org.kemiri.io.sbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kemiri.NdArray;
import org.kemiri.Values;
import org.kemiri.sbc.ModelAssertions;
import org.kemiri.sbc.Sbc;
import org.kemiri.sbc.SbcReport;

class SbcFolderTest {
    @TempDir
    Path folder;

    private final AtomicInteger fits = new AtomicInteger();

    /** One unit normal observed once; {@code priorSd} other than 1 makes the generator disagree. */
    private Sbc sbc(double priorSd) {
        return Sbc.of(
                        (data, rng) -> {
                            fits.incrementAndGet();
                            double y = data.get("y").get(0);
                            if (y > 2.5) throw new IllegalStateException("two\nlines");
                            return Stream.generate(() -> mu(rng.nextGaussian(y / 2, Math.sqrt(0.5))))
                                    .iterator();
                        },
                        (design, rng) -> {
                            double mu = rng.nextGaussian(0, priorSd);
                            return mu(mu).with("y", NdArray.of(rng.nextGaussian(mu, 1)));
                        },
                        "y")
                .withQuantity("-log(mu)", d -> -Math.log(Math.max(0, d.get("mu").get(0))))
                .withSimulations(100)
                .withStore(SbcFolder.at(folder));
    }

    private static Values mu(double mu) {
        return Values.empty().with("mu", NdArray.of(mu));
    }

    private Map<String, String> files() throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> paths = Files.list(folder)) {
            for (Path path : paths.toList()) files.put(path.getFileName().toString(), Files.readString(path));
        }
        return files;
    }

    @Test
    void aRunCutOffAtAnyByteResumesToTheSameFiles() throws IOException {
        SbcReport whole = sbc(1).run();
        assertThat(whole.fits().failed()).isPositive();
        Map<String, String> expected = files();
        Path journal = folder.resolve("simulations.jsonl");
        byte[] bytes = Files.readAllBytes(journal);
        int header = Files.readAllLines(journal).get(0).length();
        for (int length :
                new int[] {0, 10, header, header + 1, header + 30, bytes.length / 2, bytes.length - 1, bytes.length}) {
            for (String report : List.of("ranks.csv", "report.json", "report.html"))
                Files.delete(folder.resolve(report));
            Files.write(journal, Arrays.copyOf(bytes, length));
            assertThat(sbc(1).run()).isEqualTo(whole);
            assertThat(files()).isEqualTo(expected);
        }
    }

    @Test
    void onlyNewSimulationsAreComputedAndNoneAreLost() throws IOException {
        sbc(1).run();
        int setup = fits.getAndSet(0) - 100;
        sbc(1).withSimulations(130).run();
        assertThat(fits.getAndSet(0)).isEqualTo(setup + 30);
        assertThat(sbc(1).withSimulations(40).run().simulations()).isEqualTo(40);
        assertThat(fits).hasValue(setup);
        assertThat(files().get("ranks.csv")).hasLineCount(41);
        assertThat(files().get("simulations.jsonl")).hasLineCount(131);
    }

    @Test
    void resultsOfOtherInputsAreLeftWhole() throws IOException {
        sbc(1).run();
        Map<String, String> before = files();
        assertThatThrownBy(sbc(1).withDraws(49)::run)
                .hasMessageContainingAll("draws was 99 and is now 49", "--overwrite");
        assertThatThrownBy(sbc(1.01)::run).hasMessageContaining("the simulated data changed");
        assertThat(files()).isEqualTo(before);
        sbc(1).withSeed(2).withStore(SbcFolder.at(folder).overwriting()).run();
        assertThat(files().get("report.json")).contains("\"seed\" : 2");
    }

    @Test
    void foreignDamagedAndNewerFilesAreLeftWhole() throws IOException {
        Path page = Files.writeString(folder.resolve("report.html"), "mine");
        assertThatThrownBy(sbc(1)::run).hasMessageContaining("report.html of unknown inputs");
        assertThat(files()).isEqualTo(Map.of("report.html", "mine"));
        Files.delete(page);

        sbc(1).run();
        Path journal = folder.resolve("simulations.jsonl");
        String text = Files.readString(journal);
        Files.writeString(journal, text.replace("{\"simulation\":7,", "{\"simulation\":7"));
        Map<String, String> before = files();
        assertThatThrownBy(sbc(1)::run).hasMessageContaining("line 8 is damaged");
        assertThat(files()).isEqualTo(before);
        Files.writeString(journal, text.replace("\"format\":1", "\"format\":2"));
        assertThatThrownBy(sbc(1)::run).hasMessageContaining("a later release");
    }

    @Test
    void twoRunsCannotShareAFolder() {
        assertThatThrownBy(sbc(1).onSimulation(simulation -> sbc(1).run())::run).hasMessageContaining("another run");
        assertThat(sbc(1).run().simulations()).isEqualTo(100);
    }

    @Test
    void namesStayText() throws IOException {
        sbc(1).withQuantity("<img src=x>,\"", d -> d.get("mu").get(0)).run();
        assertThat(files().get("ranks.csv"))
                .startsWith("simulation,mu,prior_distance(mu),'-log(mu),\"<img src=x>,\"\"\"\n1,");
        assertThat(files().get("report.html")).doesNotContain("<img", "NaN").contains("&lt;img");
    }

    @Test
    void aFailedAssertionGivesTheReportsPath() {
        assertThatThrownBy(() -> ModelAssertions.assertCalibrated(sbc(3)))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("miscalibrated", "Report: " + folder.resolve("report.html"));
    }

    @Test
    void dataSetsAreReadALineAtATime() throws IOException {
        Path file = Files.writeString(folder.resolve("sets.jsonl"), "\uFEFF{\"mu\": 1}\r\n\r\n{\"mu\": 2}\n{\"mu\": }");
        List<Values> datasets = DatasetFile.open(file);
        assertThat(datasets.size()).isEqualTo(3);
        assertThat(datasets.get(0).get("mu").get(0)).isEqualTo(1);
        assertThat(datasets.get(1).get("mu").get(0)).isEqualTo(2);
        assertThatThrownBy(() -> datasets.get(2)).hasMessageContaining("line 4");
    }
}
