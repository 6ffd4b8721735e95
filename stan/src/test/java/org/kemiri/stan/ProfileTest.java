package org.kemiri.stan;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.kemiri.Posterior;
import org.kemiri.Values;

class ProfileTest {
    @Test
    void everyPassIsCountedHoweverItLeavesItsBlock() {
        StanCode code = Stan.read(Map.of("m.stan", """
                functions { real f(real x) { profile("returns") { if (x > 5) return x; return exp(x); } } }
                transformed data { real c; profile("data") { c = normal_rng(0, 1); } }
                parameters { vector[3] z; }
                transformed parameters { vector[3] w; profile("both") { w = cumulative_sum(z) * c; } }
                model {
                  for (i in 1:3) profile("jumps") { for (j in 1:2) break; if (z[i] > 1) break; target += -f(w[i]); }
                  if (z[1] > 9) profile("never") { target += z[1]; }
                }
                generated quantities { real u; profile("draws") { u = normal_rng(w[1], 1); } }
                """));
        Posterior posterior = code.model().compile().bind(Values.empty());
        List<StanCode.Profile> profiles = code.profile(posterior, new double[] {0, 2, 0}, Duration.ZERO);
        assertThat(profiles)
                .map(block -> block.name() + " " + block.passesWithGradient() + " " + block.passesWithout())
                .containsExactly("returns 10 0", "data 0 1", "both 10 1", "jumps 20 0", "never 0 0", "draws 0 1");
        assertThat(profiles)
                .filteredOn(block -> !block.reverse().isZero())
                .map(StanCode.Profile::name)
                .containsExactly("returns", "both", "jumps");
        assertThat(profiles)
                .allMatch(block ->
                        !block.reverse().isNegative() && !block.forward().isNegative());
    }
}
