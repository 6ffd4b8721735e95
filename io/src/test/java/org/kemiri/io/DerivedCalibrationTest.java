package org.kemiri.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kemiri.sbc.ModelAssertions.assertCalibrated;

import java.net.URISyntaxException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.Model;
import org.kemiri.sbc.Sbc;
import org.kemiri.sbc.Verdict;
import org.kemiri.stan.Stan;

/** Stan models calibrate against the generators derived from them. Each run has a false-alarm rate of 1%. */
@Tag("slow")
class DerivedCalibrationTest {
    private static Sbc sbc(String name) throws URISyntaxException {
        Path model = Path.of(DerivedCalibrationTest.class
                .getResource("derived/" + name + ".stan")
                .toURI());
        return Sbc.of(Stan.load(model), StanJson.read(model.resolveSibling(name + ".json")))
                .withSimulations(500)
                .withSeed(1);
    }

    @ParameterizedTest
    @Tag("ci")
    @ValueSource(strings = {"garch", "ordered", "binomial"})
    void isCalibratedWithoutAGenerator(String name) throws URISyntaxException {
        assertCalibrated(sbc(name));
    }

    @ParameterizedTest
    @ValueSource(strings = {"correlated_groups", "negative_binomial", "ordinal", "distributional"})
    void soAreMoreModels(String name) throws URISyntaxException {
        assertCalibrated(sbc(name));
    }

    @Test
    @Tag("ci")
    void sortingUnlikeElementsIsCaught() throws URISyntaxException {
        Model sorting = Stan.parse("""
                data { int N; }
                generated quantities {
                  vector[3] level = sort_asc(to_vector(normal_rng([1, 0, 0.5], [0.5, 2, 1])));
                  array[N] vector[3] y;
                  for (n in 1:N) y[n] = to_vector(normal_rng(level, 3));
                }
                """);
        assertThat(sbc("ordered").withGenerator(sorting).run().verdict()).isEqualTo(Verdict.MISCALIBRATED);
    }
}
