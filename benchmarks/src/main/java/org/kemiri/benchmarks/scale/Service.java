package org.kemiri.benchmarks.scale;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.kemiri.NdArray;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Run;
import org.kemiri.sampler.Sampling;
import org.kemiri.stan.Stan;

/** What a long-lived process does: it compiles models and drops them, and runs many fits at once. */
final class Service {
    private static final int CYCLES = 5000;
    private static final int FITS = 50;

    private static final String LOGISTIC = """
        data { int N; vector[N] x; array[N] int y; }
        parameters { real a, b; }
        model { a ~ normal(0, SCALE); b ~ std_normal(); y ~ bernoulli_logit(a + b * x); }
        generated quantities { int z = bernoulli_logit_rng(a); }
        """;

    private record Held(double megabytes, int classes, int threads) {
        static Held after(int cycles, double start) throws InterruptedException {
            Thread.sleep(100); // for the last chain's thread to exit
            Held held = new Held(Usage.liveMegabytes(), Usage.classes(), Usage.threads());
            Usage.print(
                    "%,d cycles: %.1f CPU s, %.1f MB live, %d classes, %d threads",
                    cycles, Usage.cpuSeconds() - start, held.megabytes, held.classes, held.threads);
            return held;
        }
    }

    private Service() {}

    /** No two programs are alike, so that a cache cannot pass for the absence of a leak. */
    static boolean cycles() throws InterruptedException {
        double start = Usage.cpuSeconds();
        Held.after(0, start); // loads the classes that measuring and printing need
        compileAndDrop(0, CYCLES / 10);
        Held early = Held.after(CYCLES / 10, start);
        compileAndDrop(CYCLES / 10, CYCLES);
        Held late = Held.after(CYCLES, start);
        return late.megabytes < early.megabytes + 1
                && late.classes < early.classes + CYCLES / 100
                && late.threads <= early.threads;
    }

    private static void compileAndDrop(int from, int to) {
        Sampling brief = Sampling.defaults().withChains(1).withWarmup(5).withDraws(5);
        for (int cycle = from; cycle < to; cycle++) {
            Fit unused = brief.run(compile(1 + 1e-3 * cycle).bind(data(cycle, 40)));
        }
    }

    /** The concurrent fits come first, so that they also race to compile the program's code. */
    static boolean concurrency() throws InterruptedException {
        Program program = compile(2);
        double start = Usage.cpuSeconds();
        Run[] runs = new Run[FITS];
        Arrays.setAll(runs, job -> start(program, job));
        int threads = Usage.threads();
        List<Fit> together = new ArrayList<>();
        for (Run run : runs) {
            together.add(run.await());
        }
        Usage.print(
                "%d fits at once, on %d threads: %.1f CPU s, %.1f MB live",
                FITS, threads, Usage.cpuSeconds() - start, Usage.liveMegabytes());

        start = Usage.cpuSeconds();
        int equal = 0;
        for (int job = 0; job < FITS; job++) {
            equal += sameDraws(start(program, job).await(), together.get(job)) ? 1 : 0;
        }
        Usage.print("one at a time: %.1f CPU s; %d have the same draws", Usage.cpuSeconds() - start, equal);
        return equal == FITS;
    }

    private static Run start(Program program, int job) {
        return Sampling.defaults().withChains(2).withSeed(job).start(program.bind(data(job, 500 + job)));
    }

    private static boolean sameDraws(Fit one, Fit other) {
        for (int draw = 0; draw < one.draws().size(); draw++) {
            if (!one.draws().draw(draw).equals(other.draws().draw(draw))) {
                return false;
            }
        }
        return true;
    }

    private static Program compile(double scale) {
        return Stan.parse(LOGISTIC.replace("SCALE", Double.toString(scale))).compile();
    }

    private static Values data(int seed, int rows) {
        SplittableRandom rng = new SplittableRandom(seed);
        return Values.empty()
                .with("N", rows)
                .with("x", NdArray.of(rng.doubles(rows, -2, 2).toArray()))
                .with("y", NdArray.of(rng.ints(rows, 0, 2).toArray()));
    }
}
