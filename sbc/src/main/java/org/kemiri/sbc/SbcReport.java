package org.kemiri.sbc;

import static org.kemiri.sbc.Implementation.ENGINE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.kemiri.KemiriException;

/**
 * The result of a calibration run. {@link #toString()} is the terminal report.
 *
 * @param requested the number of simulations asked for
 * @param quantities flagged ones first, then by gamma; those that never vary are left out
 * @param sample the first simulations, up to 1000, for plots and for {@link #extremes()}
 */
public record SbcReport(
        RunInfo info,
        int requested,
        Ending ending,
        List<QuantityReport> quantities,
        FitCounts fits,
        Cause cause,
        Certainty certainty,
        List<Simulation> sample) {
    /** With fewer, a bias of a whole posterior sd would often pass, so no run is called calibrated. */
    public static final int LEAST_SIMULATIONS = 20;

    public SbcReport {
        quantities = List.copyOf(quantities);
        sample = List.copyOf(sample);
    }

    /** Why the run ended. */
    public enum Ending {
        COMPLETE,
        /** Miscalibration was certain before the last simulation. */
        STOPPED_EARLY,
        /** The report is partial. */
        INTERRUPTED
    }

    /** A true value that lies outside all of its draws. */
    public record Extreme(int simulation, String quantity, Simulation.Ranked value) {}

    /** Miscalibrated if a fault was found; otherwise calibrated, unless the run could not have shown one. */
    public Verdict verdict() {
        if (cause == Cause.GENERATOR) return Verdict.UNRELIABLE;
        if (cause != Cause.NONE) return Verdict.MISCALIBRATED;
        boolean meaningful = fits.areReliable() && !info.ignoresData() && excludesGrossErrors();
        return meaningful ? Verdict.CALIBRATED : Verdict.UNRELIABLE;
    }

    /** Whether there were enough simulations, and enough draws in each, to put any limit on the error. */
    public boolean excludesGrossErrors() {
        return simulations() >= LEAST_SIMULATIONS && certainty.isBounded();
    }

    /** The number of simulations that the verdict rests on, failed fits included. */
    public int simulations() {
        return fits.total();
    }

    /** The quantities whose ranks were found not to be uniform. */
    public List<QuantityReport> flagged() {
        return quantities.stream().filter(QuantityReport::flagged).toList();
    }

    /** The quantity with a printed name such as {@code theta[2]}. */
    public QuantityReport quantity(String name) {
        return quantities.stream()
                .filter(quantity -> quantity.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new KemiriException("no quantity named " + name + " was ranked"));
    }

    /** The ranks at either end in {@link #sample()}, furthest out first. */
    public List<Extreme> extremes() {
        List<Extreme> extremes = new ArrayList<>();
        for (Simulation simulation : sample) {
            for (int q = 0; q < simulation.quantities().size(); q++) {
                Simulation.Ranked value = simulation.quantities().get(q);
                boolean atEnd = value.rank() == 0 || value.rank() == info.draws();
                if (atEnd && !Double.isNaN(value.zScore())) {
                    extremes.add(
                            new Extreme(simulation.number(), info.quantities().get(q), value));
                }
            }
        }
        extremes.sort(
                Comparator.comparingDouble(extreme -> -Math.abs(extreme.value().zScore())));
        return List.copyOf(extremes);
    }

    /** The verdict and what it rests on, in one line. */
    public String headline() {
        return ENGINE.headline(this);
    }

    /** The diagnosis and the advice that follows from it, a sentence or two each. */
    public List<String> findings() {
        return ENGINE.findings(this);
    }

    @Override
    public String toString() {
        return ENGINE.reportText(this);
    }
}
