package org.kemiri.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Sampling;
import org.kemiri.stan.Stan;

/** However a Stan program reads its observations, a saved fit holds them only on request. */
class StanSavedRowsTest {
    private static final double[] Y = {71234.5, 80321.25};
    private static final double UNUSED = 55555.125;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "y ~ normal(m, 1000);",
                "target += -dot_self(y - m) / 2e6;",
                "for (n in 1:N) log(y[n]) ~ normal(m, 1);",
                "y[2] ~ normal(m + y[1], 1000);"
            })
    void observationsAreSavedOnlyOnRequest(String likelihood, @TempDir Path folder) throws IOException {
        Values data = Values.empty().with("N", 2).with("y", Y).with("unused", new double[] {UNUSED});
        Fit fit = Sampling.defaults()
                .withChains(1)
                .withDraws(10)
                .run(Stan.parse("data { int N; vector[N] y; } parameters { real m; } model { %s }"
                                .formatted(likelihood))
                        .compile()
                        .bind(data));
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        fit.save(plain);
        assertThat(plain.toString(ISO_8859_1)).doesNotContain(bytes(Y[0]), bytes(Y[1]), bytes(UNUSED));

        Path full = folder.resolve("full.fit");
        fit.saveWithData(full);
        assertThat(Files.readString(full, ISO_8859_1)).contains(bytes(Y[0]), bytes(Y[1]));
    }

    @Test
    void aListOfSizesIsNoRowData() throws IOException {
        Program program = Stan.parse("""
                data { int N; vector[N] y; int I; array[I] int lengths; }
                parameters { vector[lengths[1]] b; }
                model { b ~ normal(0, 1); y ~ normal(sum(b), 1); }
                """).compile();
        Fit fit = Sampling.defaults()
                .withChains(1)
                .withDraws(10)
                .run(program.bind(program.complete(Values.empty().with("y", Y).with("lengths", new int[] {2}))));
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        fit.save(file);
        Draws next = Fit.load(new ByteArrayInputStream(file.toByteArray()), program)
                .predict(Values.empty().with("N", 3), new SplittableRandom(1));
        assertThat(next.draw(0).get("y").length()).isEqualTo(3);
    }

    private static String bytes(double value) {
        return new String(ByteBuffer.allocate(8).putDouble(value).array(), ISO_8859_1);
    }
}
