package org.kemiri.sbc.internal.run;

import java.util.Arrays;
import org.kemiri.Layout;
import org.kemiri.LogDensity;
import org.kemiri.Recorder;
import org.kemiri.Target;
import org.kemiri.Values;

/**
 * A posterior times the likelihood of further data, where some parameters are missing outcomes. The further data have
 * missing values of their own, whose coordinates follow the posterior's.
 */
final class WithGaps implements Target {
    private final Target posterior;
    private final Target likelihood;
    private final int[] gaps;

    /** @param gaps the posterior's coordinates that are missing outcomes */
    WithGaps(Target posterior, Target likelihood, int[] gaps) {
        this.posterior = posterior;
        this.likelihood = likelihood;
        this.gaps = gaps;
    }

    private double[] real(double[] position) {
        return Arrays.copyOf(position, posterior.dimension());
    }

    @Override
    public LogDensity newDensity() {
        LogDensity first = posterior.newDensity();
        LogDensity second = likelihood.newDensity();
        int shared = posterior.dimension();
        double[] point = new double[shared];
        double[] part = new double[shared];
        return (position, gradient) -> {
            System.arraycopy(position, 0, point, 0, shared);
            double sum = first.evaluate(point, part);
            System.arraycopy(part, 0, gradient, 0, shared);
            for (int i = 0; i < gaps.length; i++) point[gaps[i]] = position[shared + i];
            sum += second.evaluate(point, part);
            for (int i = 0; i < gaps.length; i++) {
                gradient[shared + i] = part[gaps[i]];
                part[gaps[i]] = 0;
            }
            for (int i = 0; i < shared; i++) gradient[i] += part[i];
            return sum;
        };
    }

    @Override
    public int dimension() {
        return posterior.dimension() + gaps.length;
    }

    @Override
    public Layout layout() {
        return posterior.layout();
    }

    @Override
    public Recorder newRecorder() {
        Recorder recorder = posterior.newRecorder();
        return (position, rng, row) -> recorder.record(real(position), rng, row);
    }

    @Override
    public String name() {
        return posterior.name();
    }

    @Override
    public double[] unconstrain(Values parameters, double[] fallback) {
        double[] position = Arrays.copyOf(posterior.unconstrain(parameters, real(fallback)), dimension());
        for (int i = 0; i < gaps.length; i++) position[posterior.dimension() + i] = position[gaps[i]];
        return position;
    }

    @Override
    public long gradientCost() {
        return posterior.gradientCost() + likelihood.gradientCost();
    }
}
