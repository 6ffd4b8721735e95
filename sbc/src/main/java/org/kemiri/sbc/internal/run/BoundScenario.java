package org.kemiri.sbc.internal.run;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.Layout;
import org.kemiri.NdArray;
import org.kemiri.Recorder;
import org.kemiri.Target;

/** A scenario with the posterior for its data. For one thread. */
public final class BoundScenario {
    /**
     * A position with the model's values there.
     *
     * @param position null for true values that break the model's constraints
     */
    public record Point(double @Nullable [] position, double[] row) {}

    private final Scenario scenario;
    private final Target target;
    private final Layout layout;
    private final Recorder recorder;

    BoundScenario(Scenario scenario, Target target) {
        this.scenario = scenario;
        this.target = target;
        layout = target.layout();
        recorder = target.newRecorder();
    }

    public Scenario scenario() {
        return scenario;
    }

    public Target target() {
        return target;
    }

    public Layout layout() {
        return layout;
    }

    Point at(double[] position, RandomGenerator rng) {
        double[] row = new double[layout.width()];
        recorder.record(position, rng, row);
        return new Point(position, row);
    }

    /**
     * The generator's values where it gave them, and elsewhere what the model makes of those.
     *
     * @param unknown the coordinate given to parameters that have no true value
     */
    public Point truth(double unknown, RandomGenerator rng) {
        double[] fallback = new double[target.dimension()];
        Arrays.fill(fallback, unknown);
        Point point;
        try {
            point = at(target.unconstrain(scenario.truth(), fallback), rng);
        } catch (DataException outsideSupport) {
            point = new Point(null, new double[layout.width()]);
            Arrays.fill(point.row, Double.NaN);
        }
        for (Layout.Entry entry : layout.entries()) {
            NdArray value = scenario.trueValue(entry).orElse(null);
            if (value != null) System.arraycopy(value.toDoubles(), 0, point.row, entry.offset(), entry.length());
        }
        return point;
    }
}
