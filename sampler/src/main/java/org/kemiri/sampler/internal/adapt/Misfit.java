package org.kemiri.sampler.internal.adapt;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.kemiri.Layout;
import org.kemiri.sampler.internal.hamiltonian.UTurn;
import org.kemiri.sampler.parts.Metric;

/**
 * How well an inverse metric S describes draws x and their gradients g. For a normal with covariance S, x + S g is
 * always the centre.
 *
 * @param centre the mean of x + S g
 * @param ratios var(x + S g) / S for each coordinate
 * @param largest the largest of those: 0 for that normal, and 1 to 10 in hierarchical models
 * @param total the sum of the same
 */
record Misfit(double[] centre, double[] ratios, double largest, double total, int draws) {
    static final Misfit UNKNOWN = new Misfit(new double[0], new double[0], 0, 0, 0);

    private static final int DRAWS_USED = 100;

    boolean isUnder(double limit) {
        return draws >= Policy.DRAWS_TO_JUDGE && largest < limit;
    }

    double largestOf(Layout.Entry variable) {
        return Arrays.stream(ratios, variable.offset(), variable.offset() + variable.length())
                .max()
                .orElse(0);
    }

    /** At most {@code count} coordinates whose ratios pass {@code bar}, the largest first. */
    List<Integer> worst(int count, double bar) {
        return IntStream.range(0, ratios.length)
                .filter(i -> ratios[i] > bar)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -ratios[i]))
                .limit(count)
                .toList();
    }

    boolean isNearlyNormal() {
        return isUnder(Policy.NEARLY_NORMAL);
    }

    /** For {@link UTurn#setSlack}. Where some direction is slow, trajectories must run their full length. */
    double slack() {
        return Policy.SLACK * Math.max(0, Math.min(1, (1.5 - largest) / 0.9));
    }

    /**
     * For {@link UTurn#setEscapeBar}: an unexplained distance of one standard deviation with both ends at a typical speed, or
     * more where the misfit makes that usual.
     */
    double escapeBar() {
        return Math.max(Policy.ESCAPE, total);
    }

    /** For {@link UTurn#setShortestTime}. In few dimensions a slow coordinate delays the U-turn by itself. */
    double shortestTime() {
        return ratios.length <= Policy.MANY_DIMENSIONS || largest < 2
                ? 0
                : Policy.SHORTEST_TIME * Math.sqrt(Math.min(largest, 4));
    }

    static Misfit of(Metric metric, double[][] positions, double[][] gradients) {
        int dimension = positions[0].length;
        double[] residual = new double[dimension];
        double[] means = new double[dimension];
        double[] squares = new double[dimension];
        int count = 0;
        for (int draw = 0; draw < positions.length; draw += 1 + positions.length / DRAWS_USED) {
            metric.multiply(gradients[draw], residual);
            double[] position = positions[draw];
            double weight = 1.0 / ++count;
            for (int i = 0; i < dimension; i++) {
                double deviation = position[i] + residual[i] - means[i];
                means[i] += weight * deviation;
                squares[i] += (1 - weight) * deviation * deviation;
            }
        }
        double[] variances = metric.variances();
        double[] ratios = new double[dimension];
        double largest = 0, total = 0;
        for (int i = 0; i < dimension; i++) {
            double ratio = squares[i] / (count - 1) / variances[i];
            largest = ratio > largest ? ratio : largest;
            total += ratio;
            ratios[i] = ratio;
        }
        return new Misfit(means, ratios, largest, total, positions.length);
    }
}
