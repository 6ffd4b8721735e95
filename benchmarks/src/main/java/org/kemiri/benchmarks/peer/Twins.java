package org.kemiri.benchmarks.peer;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Times the gradients of the larger Java examples beside their Stan twins'. The arguments are a scratch folder, then those of {@code benchmarks/twins}. */
public final class Twins {
    private static final int ROUNDS = 2;
    private static final Path EXAMPLES = Path.of("docs", "examples");
    private static final Path TWINS = Path.of("docs", "src", "test", "resources", "twins");

    private Twins() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path scratch = Path.of(args[0]);
        Path jdk = Path.of(System.getProperty("java.home"));
        boolean hasCmdStan = args.length > 1;
        System.out.println("| Example | Java, ns per gradient | Over its twin's on Kemiri | Speed beside CmdStan |");
        System.out.println("|---|---|---|---|");
        for (String name : List.of("MarketingMix", "Regimes", "Occupancy", "Churn", "Smooth", "Kinetics")) {
            String stem = name.toLowerCase(Locale.ROOT);
            Path data = EXAMPLES.resolve(stem + ".json");
            Path executable = Path.of(hasCmdStan ? args[1] : "", stem);
            var example = new Case(EXAMPLES.resolve(name + ".java"), data, executable, scratch);
            var twin = new Case(TWINS.resolve(stem + ".stan"), data, executable, scratch);
            double java = Double.POSITIVE_INFINITY;
            double stan = Double.POSITIVE_INFINITY;
            double theirs = Double.POSITIVE_INFINITY;
            // The sides alternate, and the best of each counts: a shared machine's speed swings.
            for (int round = 0; round < ROUNDS; round++) {
                java = Math.min(java, example.gradientNanos(jdk, true));
                stan = Math.min(stan, twin.gradientNanos(jdk, true));
                theirs = hasCmdStan ? Math.min(theirs, twin.cmdStanGradientNanos()) : theirs;
            }
            String lead = hasCmdStan ? String.format(Locale.ROOT, "%.1fx", theirs / java) : "";
            System.out.printf(Locale.ROOT, "| %s | %,.0f | %.2f | %s |%n", name, java, java / stan, lead);
        }
    }
}
