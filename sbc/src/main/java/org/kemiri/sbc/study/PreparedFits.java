package org.kemiri.sbc.study;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.kemiri.KemiriException;
import org.kemiri.Program;
import org.kemiri.Target;
import org.kemiri.Values;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.internal.Streams;
import org.kemiri.sbc.FitHealth;
import org.kemiri.sbc.internal.run.Fitter;
import org.kemiri.sbc.internal.run.Purpose;
import org.kemiri.sbc.internal.run.Worlds;

/** What the fits of every study share: their identity, their seeds, and the handling of one that fails. */
abstract class PreparedFits implements Fits {
    /** The chains and the effective draws of a refit that stands in for a full fit. */
    static final int CHAINS = 4;

    static final int EFFECTIVE = 1000;

    final Fitter fitter;
    final long seed;

    /** A subclass adds to these as it is constructed. */
    final Map<String, String> inputs;

    private final String title;

    PreparedFits(Study<?> study, String kind, Fitter fitter, Program program, Values data) {
        this.fitter = fitter;
        seed = study.seed;
        title = kind + " of " + program.name();
        inputs = fitter.inputs(program, data);
        inputs.put("seed", Long.toString(seed));
        inputs.putAll(study.hashes);
    }

    /** @throws KemiriException if this fit fails */
    abstract Result compute(List<Double> task);

    /** At most about how many values a result holds. */
    abstract int width();

    @Override
    public final Result run(List<Double> task) {
        try {
            return compute(task);
        } catch (KemiriException e) {
            if (Worlds.isMistake(e)) throw e;
            return new Result(task, FitHealth.failed(String.valueOf(e.getMessage())), new double[0]);
        }
    }

    @Override
    public final String title() {
        return title;
    }

    @Override
    public final Map<String, String> inputs() {
        return Collections.unmodifiableMap(inputs);
    }

    final long seedOf(List<Double> task) {
        long own = seed;
        for (double part : task) own = Streams.derive(own, Double.doubleToLongBits(part));
        return own;
    }

    /** The model's values at some points, as one chain. */
    static Draws record(Target model, List<double[]> positions, long seed) {
        var recorder = model.newRecorder();
        var rng = Purpose.RECORD.rng(seed, 0);
        Draws.Builder draws = Draws.builder(model.layout(), 1, positions.size());
        double[] row = new double[model.layout().width()];
        for (int i = 0; i < positions.size(); i++) {
            recorder.record(positions.get(i), rng, row);
            draws.put(0, i, row);
        }
        return draws.build();
    }

    /** The position of a draw, which may have been through a file of few digits. */
    static double[] position(Target model, Draws draws, int draw) {
        return model.unconstrainDraw(draws.draw(draw), 6);
    }

    /** How a fit that is not healthy went, to follow "the fit". */
    static String trouble(FitHealth health) {
        return switch (health.status()) {
            case FAILED -> "failed (" + health.failure().lines().findFirst().orElse("") + ")";
            case DIVERGENT -> "had " + health.divergences() + " divergences";
            default -> "mixed poorly";
        };
    }
}
