package org.kemiri.benchmarks.peer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kemiri.io.draws.SavedFit;
import org.kemiri.sampler.Summary;

/** Runs each approximation through CmdStan's protocol on both programs. It must itself run under {@code kemiri run}. */
public final class Approximations {
    private static final List<String> METHODS =
            List.of("pathfinder", "laplace", "variational algorithm=meanfield", "variational algorithm=fullrank");

    /** The elapsed time of a run, and its summary of each variable. */
    private record Result(double seconds, List<Summary.Row> rows) {}

    private final Path scratch;
    private final int seeds;
    private final List<double[]> longFits = new ArrayList<>();

    private Approximations(Path scratch, int seeds) {
        this.scratch = scratch;
        this.seeds = seeds;
    }

    /** @param args the folder of cases, that of CmdStan's executables, the number of seeds, and a scratch folder */
    public static void main(String[] args) throws IOException, InterruptedException {
        Approximations study = new Approximations(Path.of(args[3]), Math.max(2, Integer.parseInt(args[2])));
        System.out.println(
                "| Case | Method | CmdStan, s | Kemiri, s | Under `run`, s | Means differ | Log sds differ |\n|---|---|---|---|---|---|---|");
        try (Stream<Path> cases = Files.list(Path.of(args[0]))) {
            for (Path folder : cases.sorted().toList()) {
                Path peer = Path.of(args[1]).resolve(folder.getFileName());
                if (Files.isExecutable(peer)) {
                    study.compare(folder, peer);
                }
            }
        }
        System.out.printf(
                Locale.ROOT,
                "%nDifferences are root mean squares between a run of each program, and in brackets between two of CmdStan's. Those of means are in sds.%nOn the %d fits that take CmdStan a second or more, Kemiri is a median of %.1f times as fast, and %.1f times under `run`.%n",
                study.longFits.size(),
                median(study.longFits.stream().mapToDouble(ratios -> ratios[0])),
                median(study.longFits.stream().mapToDouble(ratios -> ratios[1])));
    }

    private void compare(Path folder, Path peer) throws IOException, InterruptedException {
        Path own = scratch.resolve("model");
        if (!run(
                true,
                System.getenv("CMDSTAN") + "/bin/stanc",
                folder.resolve("model.stan").toString(),
                "--executable=" + own)) {
            throw new IOException(Files.readString(scratch.resolve("log")));
        }
        for (String method : METHODS) {
            List<Result> theirs = fit(peer, folder, method, false, seeds);
            List<Result> cold = fit(own, folder, method, false, 2);
            List<Result> warm = fit(own, folder, method, true, seeds);
            String start = "| " + folder.getFileName() + " | " + method.replace("variational algorithm=", "") + " | ";
            if (theirs.size() < 2 || cold.isEmpty() || warm.isEmpty()) {
                System.out.println(start + theirs.size() + " of " + seeds + " ran | | " + warm.size() + " of " + seeds
                        + " ran | | |");
                continue;
            }
            double peerSeconds = seconds(theirs);
            if (peerSeconds >= 1) {
                longFits.add(new double[] {peerSeconds / seconds(cold), peerSeconds / seconds(warm)});
            }
            ToDoubleBiFunction<Summary.Row, Summary.Row> means =
                    (a, b) -> (a.mean() - b.mean()) / Math.hypot(a.sd(), b.sd()) * Math.sqrt(2);
            ToDoubleBiFunction<Summary.Row, Summary.Row> sds = (a, b) -> Math.log(a.sd() / b.sd());
            System.out.printf(
                    Locale.ROOT,
                    "%s%.2f | %.2f | %.2f | %.2f (%.2f) | %.2f (%.2f) |%n",
                    start,
                    peerSeconds,
                    seconds(cold),
                    seconds(warm),
                    gap(warm, theirs, means),
                    gap(theirs, theirs, means),
                    gap(warm, theirs, sds),
                    gap(theirs, theirs, sds));
        }
    }

    /** The runs that succeeded. Laplace's time includes the search for its mode. */
    private List<Result> fit(Path executable, Path folder, String method, boolean warm, int count)
            throws IOException, InterruptedException {
        List<Result> results = new ArrayList<>();
        for (int seed = 1; seed <= count; seed++) {
            boolean succeeded = true;
            long start = System.nanoTime();
            for (String step : method.equals("laplace")
                    ? List.of("optimize jacobian=1 output file=mode.csv", "laplace mode=mode.csv")
                    : List.of(method)) {
                List<String> command = new ArrayList<>(List.of(executable.toString()));
                command.addAll(List.of(step.split(" ")));
                command.addAll(List.of("random", "seed=" + seed, "data", "file=" + folder.resolve("data.json")));
                succeeded = succeeded && run(warm, command.toArray(String[]::new));
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            if (succeeded) {
                Summary summary =
                        SavedFit.open(List.of(scratch.resolve("output.csv"))).summary();
                results.add(new Result(
                        seconds,
                        summary.rows().stream()
                                .filter(row -> !row.name().endsWith("__"))
                                .toList()));
            }
        }
        return results;
    }

    private boolean run(boolean warm, String... command) throws IOException, InterruptedException {
        ProcessBuilder process = new ProcessBuilder(command)
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .redirectOutput(scratch.resolve("log").toFile());
        if (!warm) {
            process.environment().remove("KEMIRI_RUN");
        }
        return process.start().waitFor() == 0;
    }

    /** The median over pairs of runs. Constants, and the rounding in them, are left out. */
    private static double gap(
            List<Result> some, List<Result> others, ToDoubleBiFunction<Summary.Row, Summary.Row> difference) {
        return median(some.stream()
                .flatMapToDouble(one -> others.stream()
                        .filter(other -> other != one)
                        .mapToDouble(other -> Math.sqrt(IntStream.range(0, one.rows.size())
                                .filter(i -> Math.min(
                                                one.rows.get(i).sd(),
                                                other.rows.get(i).sd())
                                        > 1e-12)
                                .mapToDouble(
                                        i -> Math.pow(difference.applyAsDouble(one.rows.get(i), other.rows.get(i)), 2))
                                .average()
                                .orElse(Double.NaN)))));
    }

    private static double seconds(List<Result> results) {
        return median(results.stream().mapToDouble(Result::seconds));
    }

    private static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? Double.NaN : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
