package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.kemiri.cli.Outcome.kemiri;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.kemiri.io.draws.ElpdFile;
import org.kemiri.sampler.Elpd;
import org.kemiri.sampler.Fit;

/** What users stored with a release opens whole. */
class ReleasedFilesTest {
    static final Path RELEASED = Path.of("src/test/resources/released/format-1");

    private record Figure(double value, double standardError) {}

    /** Copies one of the release's folders to a new one. */
    static Path copy(String name, Path folder) throws IOException {
        Files.createDirectory(folder);
        try (Stream<Path> files = Files.list(RELEASED.resolve(name))) {
            for (Path file : files.toList()) Files.copy(file, folder.resolve(file.getFileName()));
        }
        return folder;
    }

    private static Path saved(ReleasedFits model, String extension) {
        return RELEASED.resolve("saved/" + model.name().toLowerCase(Locale.ROOT) + extension);
    }

    private static Map<String, Figure> figures(ReleasedFits model, String kind) throws IOException {
        return Files.readAllLines(saved(model, ".tsv")).stream()
                .map(line -> line.split("\t"))
                .filter(cells -> cells[0].equals(kind))
                .collect(Collectors.toMap(
                        cells -> cells[1],
                        cells -> new Figure(Double.parseDouble(cells[2]), Double.parseDouble(cells[3]))));
    }

    @ParameterizedTest
    @EnumSource
    void aSavedFitOpensWhole(ReleasedFits model) throws IOException {
        Map<String, Figure> expected = figures(model, "draws");
        for (Fit fit : List.of(Fit.load(saved(model, ".fit")), Fit.load(saved(model, ".fit"), model.program))) {
            Map<String, Double> moments = ReleasedFits.moments(fit.draws());
            assertThat(moments).containsOnlyKeys(expected.keySet());
            moments.forEach((name, value) ->
                    assertThat(value).as(name).isEqualTo(expected.get(name).value()));
            assertThat((double) fit.gradients())
                    .isEqualTo(figures(model, "count").get("gradients").value());
            assertThat(fit.chains()).hasSize(2).allMatch(chain -> chain.tuning().isPresent());
        }
    }

    /**
     * Random streams may change between releases, so noisy predictions must agree within six standard errors of their
     * difference (under 1e-5 false alarms in all), and the others to rounding.
     */
    @ParameterizedTest
    @EnumSource
    void aSavedFitPredictsWhatItsReleasePredicted(ReleasedFits model) throws IOException {
        Map<String, Figure> expected = figures(model, "predicted");
        Map<String, SummaryStatistics> now = model.predictedMoments(Fit.load(saved(model, ".fit"), model.program), 2);
        assertThat(now).containsOnlyKeys(expected.keySet());
        now.forEach((name, moment) -> {
            Figure then = expected.get(name);
            assertThat(moment.getMean())
                    .as(name)
                    .isCloseTo(then.value(), within(6 * Math.sqrt(2) * then.standardError() + 1e-10));
        });
    }

    @Test
    void drawsGiveTheSameSummary() throws IOException {
        List<String> table = Files.readAllLines(RELEASED.resolve("fit.txt")).stream()
                .dropWhile(line -> !line.contains("ess_bulk"))
                .toList();
        assertThat(table).hasSize(15);
        assertThat(kemiri("summary", RELEASED.resolve("fit")).out().lines()).containsSequence(table);
    }

    @Test
    void scoresOpenAndAgreeWithTheDraws() {
        Elpd stored = ElpdFile.read(RELEASED.resolve("fit"));
        assertThat(stored.points()).hasSize(4);
        assertThat(stored.draws()).isEqualTo(80);
        assertThat(ElpdFile.read(RELEASED.resolve("scores"))).isEqualTo(stored);
        String headline = "elpd -4.4 (se 0.2) over 4 observations";
        assertThat(stored.toString()).startsWith(headline);
        Outcome again = kemiri(
                "score",
                RELEASED.resolve("line.stan"),
                "--data",
                RELEASED.resolve("line.json"),
                "--fit",
                RELEASED.resolve("fit"),
                "--max-refits",
                0);
        assertThat(again.out()).startsWith(headline);
    }
}
