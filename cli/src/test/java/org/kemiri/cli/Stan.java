package org.kemiri.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.kemiri.Program;
import org.kemiri.io.ModelFiles;

/** Small programs and data for the tests of studies. */
final class Stan {
    static final String MEAN = """
            data { int N; vector[N] y; }
            parameters { real mu; }
            model {
              mu ~ normal(0, 1);
              y ~ normal(mu, 1);
            }
            """;

    private Stan() {}

    static Path write(Path folder, String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Program compile(Path folder, String text) {
        return ModelFiles.load(write(folder, "model.stan", text), List.of(), note -> {})
                .compile();
    }

    static double[] normals(int count, double mean, double sd, long seed) {
        SplittableRandom rng = new SplittableRandom(seed);
        return IntStream.range(0, count)
                .mapToDouble(i -> rng.nextGaussian(mean, sd))
                .toArray();
    }
}
