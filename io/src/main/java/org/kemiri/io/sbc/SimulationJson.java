package org.kemiri.io.sbc;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import org.kemiri.sbc.Simulation;
import org.kemiri.sbc.study.Fits;

/** A simulation, or a fit of a study, as its line of a journal, which loses nothing, for sending to another process. */
public final class SimulationJson {
    private SimulationJson() {}

    public static String write(Simulation simulation) {
        try {
            return new String(JournalLines.write(simulation), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String write(Fits.Result result) {
        try {
            return new String(FitLines.write(result), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Fits.Result readFit(String line) {
        try {
            return FitLines.readResult(line);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Simulation read(String line) {
        try {
            return JournalLines.readSimulation(line);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
