package org.kemiri.sbc;

import java.util.List;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.kemiri.Model;
import org.kemiri.Values;

/**
 * Holds a generator's draws against each statement of a model, and names the one that differs. It needs no fit, and so
 * sees what the data would swamp, such as a prior that is a little too wide. Immutable, and safe to share.
 */
public final class Audit {
    private final Sbc sbc;

    private Audit(Sbc sbc) {
        this.sbc = sbc;
    }

    /** @param design the data that are not simulated */
    public static Audit of(Model model, Values design) {
        return of(Sbc.of(model, design));
    }

    /** With the model, design, generator and seed of a calibration. Its rejection rule is not applied. */
    public static Audit of(Sbc sbc) {
        return new Audit(sbc);
    }

    public Audit withGenerator(Generator generator) {
        return of(sbc.withGenerator(generator));
    }

    /** A generator that needs nothing from the design. */
    public Audit withGenerator(Function<RandomGenerator, Values> generator) {
        return of(sbc.withGenerator(generator));
    }

    /** A Stan program of {@code _rng} calls, or a second model to run forwards. */
    public Audit withGenerator(Model generator) {
        return of(sbc.withGenerator(generator));
    }

    /** Simulations made elsewhere, each with its true values and data. */
    public Audit withDatasets(List<Values> datasets) {
        return of(sbc.withDatasets(datasets));
    }

    /** 1 by default. */
    public Audit withSeed(long seed) {
        return of(sbc.withSeed(seed));
    }

    /** @throws KemiriException if there is no generator, or it does not fit the model and the design */
    public AuditReport run() {
        return sbc.audit();
    }
}
