package org.kemiri.benchmarks.scale;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Usage: {@code ScaleStudy [rows] [parameters] [simulations] [files] [cycles] [concurrency] [threads]}; all by default.
 * Each part runs in a JVM of its own, whose heap it must fit. Exits 1 if one misses its bar.
 */
public final class ScaleStudy {
    private static final String IN_THIS_JVM = "--in-this-jvm";

    private enum Part {
        ROWS(1024),
        PARAMETERS(1024),
        SIMULATIONS(256),
        FILES(512),
        CYCLES(256),
        CONCURRENCY(256),
        THREADS(1024);

        final int heapMegabytes;

        Part(int heapMegabytes) {
            this.heapMegabytes = heapMegabytes;
        }

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private ScaleStudy() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length == 3 && args[0].equals(IN_THIS_JVM)) {
            System.exit(measure(Part.valueOf(args[1]), Path.of(args[2])) ? 0 : 1);
        }
        List<String> words = Stream.of(Part.values()).map(Part::word).toList();
        List<String> wanted = args.length == 0 ? words : List.of(args);
        if (!words.containsAll(wanted)) {
            System.err.println("choose among " + words);
            System.exit(2);
        }
        boolean allMet = true;
        for (Part part : Part.values()) {
            if (wanted.contains(part.word())) {
                System.out.println("== " + part.word() + ", in a heap of " + part.heapMegabytes + " MB");
                boolean met = fork(part);
                System.out.println(met ? "met" : "MISSED");
                allMet &= met;
            }
        }
        System.exit(allMet ? 0 : 1);
    }

    private static boolean measure(Part part, Path scratch) throws InterruptedException {
        return switch (part) {
            case ROWS -> Growth.inRows(scratch);
            case PARAMETERS -> Growth.inParameters();
            case SIMULATIONS -> LongRuns.simulations(scratch);
            case FILES -> LongRuns.files(scratch);
            case CYCLES -> Service.cycles();
            case CONCURRENCY -> Service.concurrency();
            case THREADS -> OneChain.onTwoThreads();
        };
    }

    private static boolean fork(Part part) throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory("kemiri-scale");
        try {
            ProcessBuilder java = new ProcessBuilder(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "--add-modules=jdk.incubator.vector",
                    "-Dkemiri.vectorApi=always",
                    "-XX:+UseSerialGC",
                    "-Xmx" + part.heapMegabytes + "m",
                    "-cp",
                    System.getProperty("java.class.path"),
                    ScaleStudy.class.getName(),
                    IN_THIS_JVM,
                    part.name(),
                    scratch.toString());
            return java.inheritIO().start().waitFor() == 0;
        } finally {
            try (Stream<Path> files = Files.walk(scratch)) {
                files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
            }
        }
    }
}
