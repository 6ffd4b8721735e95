package org.kemiri.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Small runs of the common commands. The launcher records the classes that they load, for a class-data archive. */
final class Rehearsal {
    static final String COMMAND = "rehearse";

    private static final List<String> FILES =
            List.of("groups.stan", "long.stan", "generator.stan", "groups.json", "Line.java", "line.csv");

    /** {@code @} stands for the scratch folder. */
    private static final List<String> RUNS = List.of(
            "sample @groups.stan --data @groups.json --chains 2 --draws 100 --out @fit --report",
            "sample @Line.java --data @line.csv --chains 2 --draws 100 --out @fit --overwrite",
            "sample @long.stan --chains 1 --warmup 30 --draws 20 --out @fit --overwrite",
            "summary @fit",
            "sbc @groups.stan --generator @generator.stan --data @groups.json --simulations 4 --out @sbc",
            "audit @groups.stan --generator @generator.stan --data @groups.json --out @audit",
            "sbc @Line.java --data @line.csv --simulations 20 --out @line",
            "build @groups.stan --out @groups",
            "as-cmdstan model @groups sample num_warmup=30 num_samples=10 data file=@groups.json output file=@out.csv",
            "as-cmdstan model @groups pathfinder num_draws=10 max_lbfgs_iters=5 data file=@groups.json output file=@path.csv",
            "as-cmdstan model @groups variational iter=10 output_samples=10 data file=@groups.json output file=@advi.csv",
            "laplace @Line.java --data @line.csv --draws 10 --proposals 200 --out @fit --overwrite",
            "as-cmdstan stanc --info @groups.stan",
            "as-cmdstan stansummary @out.csv");

    private Rehearsal() {}

    /** Whether every run got as far as a result. */
    static boolean run(PrintWriter out, PrintWriter err) throws IOException {
        Path scratch = Files.createTempDirectory("kemiri");
        try {
            for (String name : FILES) {
                try (InputStream in = Rehearsal.class.getResourceAsStream("rehearsal/" + name + ".txt")) {
                    Files.copy(Objects.requireNonNull(in), scratch.resolve(name));
                }
            }
            boolean complete = true;
            for (String run : RUNS) {
                String[] args = Stream.of(run.split(" "))
                        .map(word -> word.replace("@", scratch + "/"))
                        .toArray(String[]::new);
                int status = Main.run(out, err, args);
                complete &= args[0].equals("as-cmdstan")
                        ? status == 0
                        : status != ExitStatus.BAD_INPUT && status != ExitStatus.BUG;
            }
            return complete;
        } finally {
            try (Stream<Path> files = Files.walk(scratch)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
    }
}
