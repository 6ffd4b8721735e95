package org.kemiri.cli;

import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.io.JavaSource;
import org.kemiri.io.internal.command.MetricFile;
import org.kemiri.sampler.Approximation;
import org.kemiri.sampler.HamiltonianSampler;
import org.kemiri.sampler.Sampler;
import picocli.CommandLine.Option;

/** The choice of sampler, and its most used settings. */
final class SamplerOptions {
    @Option(
            names = "--sampler",
            paramLabel = "SAMPLER",
            description = "nuts (the default), stan (with Stan's warm-up), hmc or fixed, with any settings as in"
                    + " hmc:steps=16,adapt=none; or a .java file that holds a Sampler. sbc and bench"
                    + " also take pathfinder, laplace, meanfield or fullrank.")
    String text = "nuts";

    @Option(
            names = "--target-accept",
            paramLabel = "RATE",
            description = "Higher means smaller, safer steps (default: 0.8).")
    @Nullable
    Double targetAccept;

    @Option(
            names = "--max-depth",
            paramLabel = "N",
            description = "The limit on the depth of a NUTS tree (default: 10).")
    @Nullable
    Integer maxDepth;

    @Option(names = "--step-size", paramLabel = "SIZE", description = "The step size that warm-up starts from.")
    @Nullable
    Double stepSize;

    @Option(
            names = "--metric",
            paramLabel = "KIND",
            description = "auto (the default), unit, diagonal, low-rank or dense.")
    @Nullable
    String metric;

    @Option(names = "--metric-file", paramLabel = "FILE", description = "The inv_metric that warm-up starts from.")
    @Nullable
    Path metricFile;

    /** A built-in sampler by its text, or a user's own by its source file. */
    static Sampler resolve(String text) {
        if (Approximation.parse(text).isPresent()) {
            throw new KemiriException(
                    text
                            + " is an approximation, which only sbc and bench take as --sampler. To draw from it, use the command pathfinder, laplace or variational");
        }
        return isSource(text) ? JavaSource.instantiate(Path.of(text), Sampler.class) : Sampler.parse(text);
    }

    /** Empty if the choice is a sampler of Markov chains. */
    Optional<Approximation<?>> approximation() {
        Optional<Approximation<?>> approximation = Approximation.parse(text);
        if (approximation.isPresent()
                && Stream.of(targetAccept, maxDepth, stepSize, metric, metricFile)
                        .anyMatch(Objects::nonNull)) {
            throw new KemiriException(text
                    + " takes none of the options of NUTS. Its settings follow its name, as in pathfinder:paths=8");
        }
        return approximation;
    }

    Sampler sampler() {
        StringJoiner settings = new StringJoiner(",", text + (text.contains(":") ? "," : ":"), "").setEmptyValue(text);
        add(settings, "accept", targetAccept);
        add(settings, "depth", maxDepth);
        add(settings, "stepsize", stepSize);
        add(settings, "metric", metric);
        if (isSource(text) && settings.length() > text.length()) {
            throw new KemiriException(
                    "the sampler in " + text + " takes its settings from its own code, not from options");
        }
        Sampler sampler = resolve(settings.toString());
        if (metricFile == null) {
            return sampler;
        } else if (sampler instanceof HamiltonianSampler<?> hamiltonian) {
            return hamiltonian.withInverseMetric(MetricFile.read(metricFile));
        }
        throw new KemiriException("--metric-file needs a sampler that has a metric, but got " + text);
    }

    static boolean isSource(String text) {
        return text.endsWith(".java");
    }

    private static void add(StringJoiner settings, String key, @Nullable Object value) {
        if (value != null) {
            settings.add(key + "=" + value);
        }
    }
}
