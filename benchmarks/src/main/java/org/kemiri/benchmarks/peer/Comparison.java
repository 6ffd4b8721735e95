package org.kemiri.benchmarks.peer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** Prints the table of docs/performance.md. The arguments are those of {@code benchmarks/compare}, then a scratch folder. */
public final class Comparison {
    private static final int ROUNDS = 2;

    private static final boolean SAMPLES = System.getenv("GRADIENTS_ONLY") == null;

    private Comparison() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path scratch = Path.of(args[args.length - 1]);
        List<Path> jdks =
                Stream.of(args).limit(args.length - 1).skip(2).map(Path::of).toList();
        List<String> header = new ArrayList<>(List.of("Case", "CmdStan, ns per gradient"));
        jdks.forEach(jdk -> header.add(jdk.getFileName().toString()));
        header.addAll(List.of("No Vector API", "Effective draws per CPU second"));
        print(header);
        System.out.println("|---".repeat(header.size()) + "|");

        List<double[]> ratios = new ArrayList<>();
        try (Stream<Path> folders = Files.list(Path.of(args[0]))) {
            for (Path folder : folders.filter(Files::isDirectory).sorted().toList()) {
                Case measured = new Case(folder, Path.of(args[1]).resolve(folder.getFileName()), scratch);
                ratios.add(row(folder.getFileName().toString(), measured, jdks));
            }
        }
        List<String> medians = new ArrayList<>(List.of("**Median**", ""));
        for (int column = 0; column < jdks.size() + 2; column++) {
            int chosen = column;
            medians.add(times(new Median()
                    .evaluate(ratios.stream().mapToDouble(row -> row[chosen]).toArray())));
        }
        print(medians);
    }

    /** The two sides alternate, and the best of each counts: a shared machine's speed swings. */
    private static double[] row(String name, Case measured, List<Path> jdks) throws IOException, InterruptedException {
        double theirs = Double.POSITIVE_INFINITY;
        double[] ratios = new double[jdks.size() + 2];
        for (int round = 0; round < ROUNDS; round++) {
            theirs = Math.min(theirs, measured.cmdStanGradientNanos());
            for (int i = 0; i <= jdks.size(); i++) {
                ratios[i] = Math.max(ratios[i], 1 / measured.gradientNanos(jdks.get(i % jdks.size()), i < jdks.size()));
            }
        }
        for (int i = 0; i <= jdks.size(); i++) {
            ratios[i] *= theirs;
        }
        ratios[jdks.size() + 1] =
                SAMPLES ? measured.drawsPerSecond(jdks.get(0)) / measured.cmdStanDrawsPerSecond() : Double.NaN;
        List<String> cells = new ArrayList<>(List.of(name, String.format(Locale.ROOT, "%,.0f", theirs)));
        for (double ratio : ratios) {
            cells.add(times(ratio));
        }
        print(cells);
        return ratios;
    }

    private static String times(double ratio) {
        return Double.isNaN(ratio) ? "" : String.format(Locale.ROOT, ratio < 20 ? "%.1fx" : "%.0fx", ratio);
    }

    private static void print(List<String> cells) {
        System.out.println("| " + String.join(" | ", cells) + " |");
    }
}
