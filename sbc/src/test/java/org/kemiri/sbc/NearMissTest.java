package org.kemiri.sbc;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kemiri.sbc.ModelAssertions.assertRecovers;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.kemiri.Model;
import org.kemiri.Values;

/** Recovery, on data sets whose true values lie at chosen distances from an exact posterior. */
class NearMissTest {
    private static Sbc withTruthsAt(double... sds) {
        return Sbc.of(new OneMean(), Values.empty())
                .withDatasets(Arrays.stream(sds)
                        .mapToObj(z -> NormalMean.draw(z * Math.sqrt(0.5)).with("y", 0.0))
                        .toList());
    }

    private static final class OneMean extends Model {
        OneMean() {
            observe("y", normal(param("mu", normal(0, 1)), 1));
        }
    }

    @Test
    void aNearMissFailsOnlyIfItRecurs() {
        assertRecovers(withTruthsAt(3.1, 0));
        assertThatThrownBy(() -> assertRecovers(withTruthsAt(3.1, -3.1))).hasMessageContaining("narrowly missed");
    }

    @Test
    void aGrossMissFailsAtOnce() {
        assertThatThrownBy(() -> assertRecovers(withTruthsAt(12, 0)))
                .hasMessageContaining("incompatible with the true mu");
    }
}
