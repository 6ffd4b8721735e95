package org.kemiri.internal.ir;

import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.kemiri.Layout;
import org.kemiri.Values;

/** What a running procedure sees of the world. One thread uses it. */
public final class Context {
    /** Passes of {@code while} loops and calls of functions allowed in one evaluation. */
    public static final long WORK_LIMIT = 1_000_000_000;

    public static final int RECURSION_LIMIT = 1000;

    public static final Failure ENDLESS = Failure.exhausted(
                    "gave up after " + WORK_LIMIT + " passes or calls: does the loop end?")
            .at("");

    /** An evaluation shorter than this is left to finish. */
    private static final long PASSES_BEFORE_INTERRUPTS = 1 << 24;

    /** Counting loops of a pass or two cost an autoregressive model 7%. */
    private static final int SHORT_LOOP = 32;

    public long workLimit = WORK_LIMIT;
    public RandomGenerator rng = new SplittableRandom(0);
    public Values inputs = Values.empty();
    public Consumer<String> printer = line -> {};

    /** While positive, nothing is printed: the work is a repeat. */
    public int muted;

    /** While positive, called functions are differentiated by the careful chain rule, as their caller is. */
    public int careful;

    public int callDepth;

    /** The outputs and the coordinates that binding has declared. */
    public final Layout.Builder layout = new Layout.Builder();

    public final Layout.Builder coordinates = new Layout.Builder();

    private final StringBuilder message = new StringBuilder();
    private long work;
    private long countedPasses;

    /** Starts an evaluation. */
    public void reset() {
        work = 0;
        countedPasses = 0;
        callDepth = 0;
        if (!message.isEmpty()) {
            message.setLength(0);
        }
    }

    /** Unbounded loops call this once a pass. */
    public void poll() {
        if ((++work & 0xFFF) == 0) {
            stopIfInterrupted();
            if (work > workLimit) {
                throw ENDLESS;
            }
        }
    }

    /** A counted loop within another loop calls this before it starts, so that its passes cost nothing. */
    public void enterLoop(int count) {
        if (count > SHORT_LOOP) {
            countedPasses += count;
            if (countedPasses > PASSES_BEFORE_INTERRUPTS) {
                stopIfInterrupted();
            }
        }
    }

    private static void stopIfInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
    }

    public void append(String text) {
        message.append(text);
    }

    public void append(int number) {
        message.append(number);
    }

    public void append(double number) {
        message.append(number);
    }

    public String takeMessage() {
        String text = message.toString();
        message.setLength(0);
        return text;
    }

    public void printMessage() {
        String line = takeMessage();
        if (muted == 0) {
            printer.accept(line);
        }
    }
}
