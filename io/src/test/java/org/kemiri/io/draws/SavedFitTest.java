package org.kemiri.io.draws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kemiri.DataException;
import org.kemiri.Layout;
import org.kemiri.LogDensity;
import org.kemiri.Target;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Sampling;
import org.kemiri.sampler.Summary;

class SavedFitTest {
    private static final List<String> LABELS = List.of("S\u00e3o Paulo, \"SP\"", "<script>metric = 1\n(Default)");
    private static final Sampling SAMPLING = Sampling.defaults().withChains(2).withDraws(100);

    private static final Target NORMAL = new Target() {
        @Override
        public int dimension() {
            return 2;
        }

        @Override
        public Layout layout() {
            return new Layout.Builder()
                    .add("q", Layout.Role.PARAMETER, false, List.of(2))
                    .label("q", List.of(LABELS))
                    .build();
        }

        @Override
        public LogDensity newDensity() {
            return (q, gradient) -> {
                gradient[0] = -q[0];
                gradient[1] = -1e12 * q[1];
                return 0.5 * (gradient[0] * q[0] + gradient[1] * q[1]);
            };
        }
    };

    private static final String CMDSTAN = """
            # model = m_model
            #     num_warmup = 3
            #     save_warmup = 1
            #     thin = 2
            lp__,a.1,a.2
            -9,9,9
            -9,9,9
            # Adaptation terminated
            -1,1e+08,-nan
            -2,0.5,inf
            #
            #  Elapsed Time: 0.5 seconds (Warm-up)
            #                0.25 seconds (Sampling)
            """;

    @TempDir
    Path folder;

    @Test
    void drawsAndLabelsComeBackExactly() {
        Fit fit = DrawFiles.sample(SAMPLING.withThin(3), NORMAL, folder, true);
        SavedFit saved = SavedFit.open(List.of(folder));
        assertThat(saved.columns(List.of("q[2]")).get(0))
                .containsExactly(fit.draws().column(1).toArray());
        assertThat(saved.layout().orElseThrow().labels("q", 0)).isEqualTo(LABELS);
        assertThat(saved.chains().get(1).count("num_warmup", 0))
                .isEqualTo(fit.chains().get(1).warmupIterations());
    }

    @Test
    void theSummaryOfFilesIsThatOfTheFitHoweverLittleMemoryThereIs() {
        Fit fit = SAMPLING.run(NORMAL);
        DrawFiles.write(SAMPLING, fit, folder);
        Summary summary = SavedFit.open(List.of(folder)).withBatchBytes(1).summary();
        assertThat(summary.rows()).isEqualTo(fit.summary().rows());
        assertThat(summary.health()).isEqualTo(fit.summary().health());
    }

    @Test
    void aNewFitLeavesNothingOfTheOldOne() {
        DrawFiles.sample(SAMPLING.withChains(3), NORMAL, folder, false);
        SavedFit old = SavedFit.open(List.of(folder));
        FitReport.write(old, old.summary(), folder.resolve("report.html"));
        DrawFiles.sample(SAMPLING.withChains(1), NORMAL, folder, false);
        assertThat(folder.toFile().list()).containsExactly("draws_1.csv");
    }

    @Test
    void aFailedFitLeavesTheOldOneWhole() throws IOException {
        DrawFiles.sample(SAMPLING, NORMAL, folder, false);
        String before = Files.readString(folder.resolve("draws_1.csv"));
        Target failing = Target.of(2, () -> {
            int[] calls = {0};
            LogDensity density = NORMAL.newDensity();
            return (q, gradient) -> 1 / (200 - ++calls[0]) * 0 + density.evaluate(q, gradient);
        });
        assertThatThrownBy(() -> DrawFiles.sample(SAMPLING, failing, folder, false))
                .isInstanceOf(ArithmeticException.class);
        assertThat(folder.resolve("draws_1.csv")).hasContent(before);
    }

    @Test
    void theReportKeepsLabelsAsText() {
        DrawFiles.sample(SAMPLING, NORMAL, folder, false);
        SavedFit saved = SavedFit.open(List.of(folder));
        FitReport.write(saved, saved.summary(), folder.resolve("report.html"));
        assertThat(folder.resolve("report.html"))
                .content(StandardCharsets.UTF_8)
                .contains("Trace of q[", "Ranks of q[", "&lt;script&gt;")
                .doesNotContain("<script>", "NaN");
    }

    @Test
    void readsCmdStanFilesWithoutTheirWarmup() throws IOException {
        SavedFit saved =
                SavedFit.open(List.of(Files.writeString(folder.resolve("o.csv"), CMDSTAN.replace("\n", "\r\n"))));
        assertThat(saved.columns(List.of("a[1]", "a[2]")))
                .containsExactly(new double[] {1e8, 0.5}, new double[] {Double.NaN, Double.POSITIVE_INFINITY});
        assertThat(saved.chains().get(0).samplingSeconds()).isEqualTo(0.25);
    }

    @Test
    void refusesChainsThatDoNotBelongTogether() throws IOException {
        assertRefused(CMDSTAN.replace("-2,0.5,inf", "-2,0."), "line 10: the row has 2 values");
        assertRefused(CMDSTAN.replace("0.5,inf", "half,inf"), "line 10: a[1] is 'half'");
        assertRefused(CMDSTAN.replace("-2,0.5,inf\n", ""), "has 1 draws");
        assertRefused(CMDSTAN.replace("a.2", "b"), "other columns");
        assertRefused("# kemiri_format = 2\n" + CMDSTAN, "later version");
        assertRefused("", "no header");
        assertThatThrownBy(() -> SavedFit.open(List.of(folder.resolve("a.csv"), folder.resolve("./a.csv"))))
                .hasMessageContaining("given twice");
    }

    private void assertRefused(String second, String message) throws IOException {
        List<Path> files = List.of(
                Files.writeString(folder.resolve("a.csv"), CMDSTAN),
                Files.writeString(folder.resolve("b.csv"), second));
        assertThatThrownBy(() -> SavedFit.open(files).summary())
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("b.csv", message);
    }
}
