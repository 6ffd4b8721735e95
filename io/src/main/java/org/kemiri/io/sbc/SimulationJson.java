package org.kemiri.io.sbc;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import org.kemiri.sbc.Simulation;

/** A simulation as its line of {@code simulations.jsonl}, which loses nothing, for sending to another process. */
public final class SimulationJson {
    private SimulationJson() {}

    public static String write(Simulation simulation) {
        try {
            return new String(JournalLines.write(simulation), StandardCharsets.UTF_8);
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
