package org.kemiri.benchmarks.peer;

import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.kemiri.Layout;
import org.kemiri.Posterior;
import org.kemiri.io.ModelFiles;
import org.kemiri.io.StanJson;
import org.kemiri.io.draws.SavedFit;
import org.kemiri.io.draws.StanCsv;
import org.kemiri.sampler.Summary;
import org.kemiri.util.internal.ElementNames;

/** A model with its data, and CmdStan's executable for it. */
final class Case {
    private static final int STEPS = 256;

    private final Path model;
    private final Path data;
    private final Path executable;
    private final Path scratch;
    private final Posterior posterior;

    Case(Path folder, Path executable, Path scratch) {
        this(folder.resolve("model.stan"), folder.resolve("data.json"), executable, scratch);
    }

    Case(Path model, Path data, Path executable, Path scratch) {
        this.model = model;
        this.data = data;
        this.executable = executable.toAbsolutePath();
        this.scratch = scratch;
        posterior = ModelFiles.load(model).compile().bind(StanJson.read(data));
    }

    double gradientNanos(Path jdk, boolean vectorApi) throws IOException, InterruptedException {
        Map<String, String> environment =
                Map.of("JAVA_HOME", jdk.toString(), "KEMIRI_JAVA_OPTS", vectorApi ? "" : "-Dkemiri.vectorApi=never");
        run(environment, "./kemiri", "time", model, "--data", data);
        return Double.parseDouble(Files.readString(scratch.resolve("output")).split(" ", 2)[0]);
    }

    /** Static HMC with a step too short to move, at the point of {@code kemiri time}. It counts the leapfrog arithmetic too. */
    double cmdStanGradientNanos() throws IOException, InterruptedException {
        double[] position = new double[posterior.dimension()];
        Arrays.setAll(position, i -> 0.3 * Math.sin(i + 1));
        double[] row = new double[posterior.layout().width()];
        posterior.newRecorder().record(position, new SplittableRandom(1), row);
        Path start = scratch.resolve("start.json");
        try (Writer out = Files.newBufferedWriter(start)) {
            StanJson.write(posterior.layout().values(row), out);
        }
        double step = 0x1p-50;
        Path draws = scratch.resolve("static.csv");
        for (int iterations = 1; ; iterations *= 4) {
            run(
                    Map.of(),
                    executable,
                    "sample",
                    "num_warmup=0",
                    "num_samples=" + iterations,
                    "thin=" + iterations,
                    "adapt",
                    "engaged=0",
                    "algorithm=hmc",
                    "engine=static",
                    "int_time=" + STEPS * step,
                    "metric=unit_e",
                    "stepsize=" + step,
                    "data",
                    "file=" + data,
                    "init=" + start,
                    "output",
                    "file=" + draws,
                    "refresh=0");
            StanCsv written = StanCsv.open(draws);
            written.forEachDraw(new int[0], draw -> {});
            double seconds = written.samplingSeconds();
            if (Double.isNaN(seconds)) {
                throw new IOException(executable + " did not write its sampling time");
            } else if (seconds > 0.2) {
                // Each iteration also takes one gradient before its first step.
                return 1e9 * seconds / iterations / (STEPS + 1);
            }
        }
    }

    double drawsPerSecond(Path jdk) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(scratch, "kemiri");
        return perSecond(
                folder,
                run(Map.of("JAVA_HOME", jdk.toString()), "./kemiri", "sample", model, "--data", data, "--out", folder));
    }

    double cmdStanDrawsPerSecond() throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(scratch, "cmdstan");
        return perSecond(
                folder,
                run(
                        Map.of(),
                        executable,
                        "sample",
                        "num_chains=4",
                        "data",
                        "file=" + data,
                        "random",
                        "seed=1",
                        "output",
                        "file=" + folder.resolve("draws.csv"),
                        "refresh=0"));
    }

    /** The least bulk or tail effective sample size of any parameter. */
    private double perSecond(Path folder, double seconds) throws IOException {
        List<Path> files = IntStream.rangeClosed(1, 4)
                .mapToObj(chain -> folder.resolve("draws_" + chain + ".csv"))
                .toList();
        double least = Double.POSITIVE_INFINITY;
        for (Summary.Row row : SavedFit.open(files).summary().rows()) {
            boolean parameter = posterior
                    .layout()
                    .find(ElementNames.variable(row.name()))
                    .filter(entry -> entry.role() == Layout.Role.PARAMETER)
                    .isPresent();
            if (parameter && row.undefined().isEmpty()) {
                least = Math.min(least, Math.min(row.essBulk(), row.essTail()));
            }
        }
        for (Path file : files) {
            Files.delete(file);
        }
        return least / seconds;
    }

    /** Returns the CPU seconds of the whole process, which only its parent's shell can tell. */
    private double run(Map<String, String> environment, Object... command) throws IOException, InterruptedException {
        Path output = scratch.resolve("output");
        List<String> words = new ArrayList<>(
                List.of("bash", "-c", "TIMEFORMAT='%U %S'; time \"$@\" >\"$0\" 2>\"$0.errors\"", output.toString()));
        Arrays.stream(command).map(Object::toString).forEach(words::add);
        ProcessBuilder builder = new ProcessBuilder(words).redirectErrorStream(true);
        builder.environment().putAll(environment);
        builder.environment().put("LC_NUMERIC", "C");
        Process process = builder.start();
        String times = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        int status = process.waitFor();
        // Status 3 is a fit that should not be trusted; its effective sample size says how little.
        if (status != 0 && status != 3) {
            throw new IOException(
                    Arrays.toString(command) + " failed: " + Files.readString(scratch.resolve("output.errors")));
        }
        return Arrays.stream(times.strip().split(" ", 2))
                .mapToDouble(Double::parseDouble)
                .sum();
    }
}
