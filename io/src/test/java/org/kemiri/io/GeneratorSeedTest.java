package org.kemiri.io;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.kemiri.Model;
import org.kemiri.Values;
import org.kemiri.sbc.Sbc;
import org.kemiri.sbc.Verdict;
import org.kemiri.stan.Stan;

class GeneratorSeedTest {
    /** The model is right unless its draw equals the generator's. A false alarm has probability 1%. */
    @Test
    void aGeneratorAndItsModelShareNoDrawsInTransformedData() {
        Model generator = Stan.parse("""
                transformed data { real truth = std_normal_rng(); }
                generated quantities { real mu = truth; real y = normal_rng(mu, 1); real probe = truth; }
                """);
        Model model = Stan.parse("""
                data { real y; real probe; }
                transformed data { real shift = 3 * (std_normal_rng() == probe); }
                parameters { real mu; }
                model { mu ~ normal(shift, 1); y ~ normal(mu, 1); }
                """);
        assertThat(Sbc.of(model, Values.empty())
                        .withGenerator(generator)
                        .excluding("probe") // it reaches the density only if the draws are shared
                        .withSimulations(100)
                        .run()
                        .verdict())
                .isEqualTo(Verdict.CALIBRATED);
    }
}
