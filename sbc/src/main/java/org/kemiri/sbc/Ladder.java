package org.kemiri.sbc;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import org.kemiri.KemiriException;
import org.kemiri.Values;

/**
 * A model's tests in order of cost, ending with calibration. The climb stops at the first rung that
 * fails, where the fault is cheapest to find. Immutable.
 */
public final class Ladder {
    /** A test, from the cheapest to the most searching. */
    public enum Rung {
        /** The model has no likely mistake, and the data meet their declarations. */
        LINT,
        /** The optimiser finds a finite mode from several starts. */
        MODE,
        /** The generator runs, and its output meets the model's declarations. */
        GENERATOR,
        /** One fit to simulated data is healthy and compatible with the true values. */
        RECOVERY,
        /** Simulation-based calibration. */
        SBC;

        /** From a to e. */
        public char letter() {
            return (char) ('a' + ordinal());
        }

        /** The name that reports print. */
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** How a rung ended. */
    public enum Status {
        PASSED,
        /** The rung does not apply, and the climb goes on. */
        SKIPPED,
        FAILED,
        /** Calibration's {@link Verdict#UNRELIABLE}. */
        UNRELIABLE
    }

    /** What one rung found: a line, and the details beneath it. */
    public record Step(Rung rung, Status status, String summary, List<String> details) {
        public Step {
            details = List.copyOf(details);
        }

        /** The step for a rung that bad input stopped, such as a model that does not compile. */
        public static Step failed(Rung rung, KemiriException reason) {
            List<String> lines = String.valueOf(reason.getMessage()).lines().toList();
            return new Step(
                    rung,
                    Status.FAILED,
                    lines.isEmpty() ? "" : lines.get(0),
                    lines.stream().skip(1).toList());
        }

        /** Whether the climb may go on. */
        public boolean holds() {
            return status == Status.PASSED || status == Status.SKIPPED;
        }

        @Override
        public String toString() {
            String word = holds() ? status.name().toLowerCase(Locale.ROOT) : status.name();
            StringBuilder text = new StringBuilder("(" + rung.letter() + ") " + rung.label());
            text.append(" ".repeat(15 - text.length()))
                    .append(word)
                    .append("  ")
                    .append(summary);
            for (String detail : details) {
                detail.lines().forEach(line -> text.append("\n      ").append(line));
            }
            return text.toString();
        }
    }

    private final Sbc sbc;
    private final Rung last;
    private final Values truth;

    private Ladder(Sbc sbc, Rung last, Values truth) {
        this.sbc = sbc;
        this.last = last;
        this.truth = truth;
    }

    /** The ladder that ends in {@code sbc}, with its model, data, generator, sampler and seed. */
    public static Ladder of(Sbc sbc) {
        return new Ladder(sbc, Rung.SBC, Values.empty());
    }

    /** Stops after this rung. {@link Rung#LINT} needs no data. */
    public Ladder upTo(Rung rung) {
        return new Ladder(sbc, rung, truth);
    }

    /** Fixes parameters for {@link Rung#RECOVERY}. The model simulates the rest, and the data. */
    public Ladder withTruth(Values parameters) {
        return new Ladder(sbc, last, parameters);
    }

    /** The steps taken. All is well if the last one {@link Step#holds()}. */
    public List<Step> run() {
        return run(step -> {});
    }

    /** As {@link #run()}, telling {@code listener} of each step when it is taken. */
    public List<Step> run(Consumer<Step> listener) {
        Function<Rung, Step> climb = sbc.climb(truth, last != Rung.LINT);
        List<Step> steps = new ArrayList<>();
        for (Rung rung : Rung.values()) {
            Step step = climb.apply(rung);
            steps.add(step);
            listener.accept(step);
            if (rung == last || !step.holds()) break;
        }
        return List.copyOf(steps);
    }
}
