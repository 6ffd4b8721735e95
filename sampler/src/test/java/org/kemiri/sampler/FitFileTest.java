package org.kemiri.sampler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.kemiri.DataException;
import org.kemiri.Dim;
import org.kemiri.Index;
import org.kemiri.Model;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Real;
import org.kemiri.Values;
import org.kemiri.Vec;

class FitFileTest {
    static final class Shops extends Model {
        final Dim n = dim("N"), shops = dim("J");
        final Index shop = index("shop", n, shops);
        final Vec x = data("x", n), level, y;
        final Real slope;

        Shops(double priorSd) {
            slope = param("slope", normal(0, priorSd));
            level = param("level", shops, normal(0, 10));
            y = observe("y", n, normal(level.at(shop).plus(x.minus(x.mean()).times(slope)), 0.5));
        }
    }

    private final Shops m = new Shops(1);
    private final Program program = m.compile();
    private final Values data = Values.empty()
            .with(m.shop, "Zürich", "b", "b", "Zürich")
            .with(m.x, 1, 2, 3, 6)
            .with(m.y, 8, -5, -4, 9);
    private final Values next = Values.empty().with(m.shop, "b", "new").with(m.x, 5, 5);
    private final Sampling brief = Sampling.defaults().withChains(2).withDraws(200);

    private static byte[] bytes(Fit fit) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        fit.save(out);
        return out.toByteArray();
    }

    @ParameterizedTest
    @EnumSource(
            value = MetricKind.class,
            names = {"DIAGONAL", "DENSE", "LOW_RANK"})
    void aLoadedFitIsTheSameFit(MetricKind metric) throws IOException {
        Fit fit = brief.withDraws(5000)
                .withSampler(Nuts.defaults().withMetric(metric))
                .run(program.bind(data));
        byte[] saved = bytes(fit);
        InputStream in = new ByteArrayInputStream(Arrays.copyOf(saved, saved.length + 3));
        Fit loaded = Fit.load(in, new Shops(1).compile());
        assertThat(in.available()).isEqualTo(3);
        assertThat(loaded.draws().columns().arrays())
                .isDeepEqualTo(fit.draws().columns().arrays());
        assertThat(loaded.summary()).hasToString(fit.summary().toString());
        assertThat(loaded.chains().get(1).tuning().orElseThrow().inverseMetric().covariance())
                .isDeepEqualTo(fit.chains()
                        .get(1)
                        .tuning()
                        .orElseThrow()
                        .inverseMetric()
                        .covariance());
        assertThat(loaded.predict(next, new Random(1)).columns().arrays())
                .isDeepEqualTo(fit.predict(next, new Random(1)).columns().arrays());
        assertThat(bytes(loaded)).isEqualTo(saved);
    }

    /** The file was written by the first release, and must never be written again. */
    @Test
    void formatOneStillLoadsAndPredicts() throws IOException {
        Fit loaded = Fit.load(Path.of("src/test/resources/org/kemiri/sampler/format-1.fit"), program);
        assertThat(loaded.get(m.level).at("Zürich").mean()).isCloseTo(8.4, within(0.5));
        assertThat(loaded.predict(next, new Random(1)).get(m.y).at(0).mean()).isCloseTo(-3.9, within(0.8));
    }

    @Test
    void everyFlippedByteAndEveryCutIsRefused() throws IOException {
        byte[] saved = bytes(brief.withDraws(2).run(program.bind(data)));
        for (int at = 0; at < saved.length; at++) {
            byte[] flipped = saved.clone();
            flipped[at] ^= 0x10;
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(saved, at))) {
                assertThatThrownBy(() -> Fit.load(new ByteArrayInputStream(damaged), program))
                        .isInstanceOf(DataException.class)
                        .hasMessageMatching("the stream is (damaged|not a fit).*");
            }
        }
    }

    @Test
    void aChangedModelIsRefusedWithTheDifference(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("shops.fit");
        brief.run(program.bind(data)).save(file);
        assertThatThrownBy(() -> Fit.load(file, new Shops(2).compile()))
                .hasMessageContaining("is a fit of another version of Shops")
                .hasMessageContaining("only in the fit:   parameter slope ~ normal(0.0, 1.0)\n")
                .hasMessageContaining("only in the model: parameter slope ~ normal(0.0, 2.0)\n");
        assertThatThrownBy(() -> Fit.load(file).predict(next, new Random(1)))
                .hasMessageContaining("loaded without its model");
        assertThatThrownBy(() -> Fit.load(file, program).loo()).hasMessageContaining("lacks the data");
        assertThat(FittedModel.of(program.bind(data), Fit.load(file).draws())
                        .loo()
                        .points())
                .hasSize(4);
    }

    @Test
    void aFailedSaveLeavesTheOldFileAndNothingElse(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("shops.fit");
        Fit fit = brief.run(program.bind(data));
        fit.save(file);
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> fit.save(file)).isInstanceOf(IOException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(file).hasBinaryContent(bytes(fit));
        assertThat(folder.toFile().list()).containsExactly("shops.fit");
    }

    @Test
    void aRefitStartsByLabelAfterGroupsWereAdded() throws IOException {
        Fit earlier = Fit.load(new ByteArrayInputStream(bytes(brief.run(program.bind(data)))), program);
        Posterior grown = program.bind(data.with(m.shop, "Zürich", "b", "b", "Aarau"));
        Sampling warm = brief.startingFrom(earlier, grown);
        Fit start = warm.withSampler(Sampler.fixed()).withWarmup(0).withDraws(1).run(grown);
        for (String shop : List.of("Zürich", "b")) {
            assertThat(start.get(m.level).at(shop).get(0))
                    .isEqualTo(earlier.get(m.level).at(shop).get(199));
        }
        double[] old =
                earlier.chains().get(0).tuning().orElseThrow().inverseMetric().variances();
        assertThat(warm.withWarmup(0)
                        .run(grown)
                        .chains()
                        .get(0)
                        .tuning()
                        .orElseThrow()
                        .inverseMetric()
                        .variances())
                .containsExactly(new double[] {old[0], (old[1] + old[2]) / 2, old[1], old[2]}, within(1e-12));
        assertThat(warm.withDraws(1000)
                        .run(grown)
                        .requireReliable()
                        .get(m.level)
                        .at("Aarau")
                        .mean())
                .isBetween(4.0, 12.0);
    }
}
