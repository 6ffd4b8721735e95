package org.kemiri.benchmarks;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Usage: {@code Guard OLD_CLASS_PATH [NAME...]}. Exits 1 if a hot path of this build allocates, or is over 25% slower. */
public final class Guard {
    private static final double LIMIT = 1.25;

    /** A ratio above this may be the JIT compiler's luck, so fresh JVMs try again. */
    private static final double SUSPECT = 1.1;

    private static final int MOST_ROUNDS = 4;
    private static final int SLICES = 40;

    private Guard() {}

    public static void main(String[] args) throws IOException {
        String old = args[0];
        String own = System.getProperty("java.class.path");
        List<String> shared;
        try (Jvm listing = new Jvm(old)) {
            shared = listing.answers.lines().toList();
        }
        List<String> wanted = Arrays.asList(args).subList(1, args.length);
        if (shared.isEmpty() || !HotPath.guarded().keySet().containsAll(wanted)) {
            System.err.println(
                    shared.isEmpty()
                            ? "the older build lists no benchmarks"
                            : "choose among " + HotPath.guarded().keySet());
            System.exit(2);
        }
        System.out.printf(
                Locale.ROOT, "%-22s %12s %12s %7s %11s%n", "", "before, ns", "now, ns", "ratio", "bytes/call");
        boolean passed = true;
        for (String name : wanted.isEmpty() ? HotPath.guarded().keySet() : wanted) {
            // A benchmark that is new is checked against itself, which leaves the check of allocation.
            passed &= compare(name, shared.contains(name) ? old : own, own);
        }
        System.exit(passed ? 0 : 1);
    }

    private static boolean compare(String name, String old, String own) throws IOException {
        double before = Double.POSITIVE_INFINITY;
        double now = Double.POSITIVE_INFINITY;
        double bytes = 0;
        for (int round = 0; round == 0 || (round < MOST_ROUNDS && bytes == 0 && now > SUSPECT * before); round++) {
            try (Jvm first = new Jvm(old, name);
                    Jvm second = new Jvm(own, name)) {
                first.ask("bytes");
                bytes = second.ask("bytes");
                for (int slice = 0; slice < SLICES; slice++) {
                    before = Math.min(before, first.ask("time"));
                    now = Math.min(now, second.ask("time"));
                }
            }
        }
        String verdict = (now > LIMIT * before ? "  SLOWER" : "") + (bytes > 0 ? "  ALLOCATES" : "");
        String remark = verdict + (old.equals(own) ? "  (new, so against itself)" : "");
        System.out.printf(
                Locale.ROOT, "%-22s %12.0f %12.0f %7.2f %11.2f%s%n", name, before, now, now / before, bytes, remark);
        return verdict.isEmpty();
    }

    /** {@link HotPath#main} in a process of its own. */
    private static final class Jvm implements AutoCloseable {
        private final Process process;
        private final BufferedReader answers;

        Jvm(String classPath, String... arguments) throws IOException {
            List<String> command = new ArrayList<>(List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "--add-modules=jdk.incubator.vector",
                    "-XX:+UseSerialGC",
                    "-cp",
                    classPath,
                    HotPath.class.getName()));
            command.addAll(List.of(arguments));
            process = new ProcessBuilder(command).start();
            answers = process.inputReader(StandardCharsets.UTF_8);
        }

        double ask(String request) throws IOException {
            if (process.isAlive()) {
                process.getOutputStream().write((request + "\n").getBytes(StandardCharsets.UTF_8));
                process.getOutputStream().flush();
            }
            String answer = answers.readLine();
            if (answer == null) {
                throw new IOException("a benchmark failed:\n"
                        + new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8));
            }
            return Double.parseDouble(answer);
        }

        @Override
        public void close() {
            process.destroy();
        }
    }
}
