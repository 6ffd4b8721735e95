package org.kemiri.internal.solve;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.math.Elementary;

/**
 * A density between two points, one of which may be infinite, tabulated on a log or logit scale. There its logarithm is
 * joined by straight lines, which are exact for a power law at an end, and which continue past the outermost nodes.
 */
final class Stretch {
    private static final double[] FIRST_NODES = {-60, -27, -14, -7, -4, -2, -1, 0, 1, 2, 4, 7, 14, 27, 60};
    private static final int MOST_HALVINGS = 60;
    private static final int MOST_NODES = 20_000;

    /** A peak is found once its neighbours' log densities are this close to its own. */
    private static final double PEAK_DROP = 1;

    /** With a tail that falls more slowly, most of its mass is past the range of a double. */
    private static final double LEAST_DECAY = 1e-3;

    private final DoubleUnaryOperator logDensity;
    private final double lower;
    private final double upper;

    private double[] nodes = new double[64];
    private double[] heights = new double[64];
    private int count;

    /** What the curvature between nodes adds to the mass, relative to the unit that {@link #refine} was given. */
    private double correction;

    /** @param hints points near which there may be a narrow mode */
    Stretch(DoubleUnaryOperator logDensity, double lower, double upper, double[] hints) {
        this.logDensity = logDensity;
        this.lower = lower;
        this.upper = upper;
        double[] first = Arrays.copyOf(FIRST_NODES, FIRST_NODES.length + hints.length);
        int length = FIRST_NODES.length;
        for (double hint : hints) {
            if (hint > lower && hint < upper) {
                first[length++] = lower == Double.NEGATIVE_INFINITY
                        ? Math.log(upper - hint)
                        : Math.log(upper == Double.POSITIVE_INFINITY ? hint - lower : (hint - lower) / (upper - hint));
            }
        }
        Arrays.sort(first, 0, length);
        for (int i = 0; i < length; i++) {
            double x = point(first[i]);
            boolean isDistinct = Math.min((x - lower) / Math.ulp(x), (upper - x) / Math.ulp(x)) > 1000;
            if (isDistinct && (count == 0 || first[i] > nodes[count - 1] + 1e-9)) {
                insert(count, first[i], height(first[i]));
            }
        }
        findPeaks();
    }

    /** Never an end itself, which may hold an atom. */
    double point(double node) {
        double x = upper == Double.POSITIVE_INFINITY
                ? lower + Math.exp(node)
                : lower == Double.NEGATIVE_INFINITY
                        ? upper - Math.exp(node)
                        : lower + (upper - lower) * Elementary.invLogit(node);
        return Math.max(Math.nextUp(lower), Math.min(x, Math.nextDown(upper)));
    }

    /** Whether a point stands for all those between itself and an end. */
    boolean isOutermost(double x) {
        return x == Math.nextUp(lower) || x == Math.nextDown(upper);
    }

    private double height(double node) {
        double x = point(node);
        double slope = upper - lower == Double.POSITIVE_INFINITY
                ? node
                : Math.log((x - lower) * (upper - x) / (upper - lower));
        return logDensity.applyAsDouble(x) + slope;
    }

    private void insert(int at, double node, double height) {
        if (count == MOST_NODES) {
            throw new Failure(Check.LIMIT, "its density is too rough to tabulate");
        } else if (count == nodes.length) {
            nodes = Arrays.copyOf(nodes, 2 * count);
            heights = Arrays.copyOf(heights, 2 * count);
        }
        System.arraycopy(nodes, at, nodes, at + 1, count - at);
        System.arraycopy(heights, at, heights, at + 1, count - at);
        nodes[at] = node;
        heights[at] = height;
        count++;
    }

    /** However low a peak among the nodes is, a high one may lie beside it. */
    private void findPeaks() {
        for (int round = 0, before = 0; round < MOST_HALVINGS && count > before; round++) {
            before = count;
            for (int i = count - 1; i >= 0; i--) {
                double left = heights[Math.max(i - 1, 0)];
                double right = heights[Math.min(i + 1, count - 1)];
                boolean isSteep = heights[i] - Math.min(left, right) > PEAK_DROP;
                if (heights[i] >= Math.max(left, right) && isSteep && !isSmoothEnd(i)) {
                    halve(i + 1);
                    halve(i);
                    i--;
                }
            }
        }
    }

    /** Towards an outermost node, a density that rises no faster than the scale stretches hides no peak. */
    private boolean isSmoothEnd(int i) {
        int inner = i == 0 ? 1 : i - 1;
        return (i == 0 || i == count - 1) && heights[i] - heights[inner] < Math.abs(nodes[i] - nodes[inner]);
    }

    private void halve(int right) {
        if (right > 0 && right < count && nodes[right] - nodes[right - 1] > 1e-13) {
            double middle = (nodes[right - 1] + nodes[right]) / 2;
            insert(right, middle, height(middle));
        }
    }

    /** The log mass between the nodes of the heaviest interval. */
    double logLargest() {
        double largest = Double.NEGATIVE_INFINITY;
        for (int i = 1; i < count; i++) {
            largest = Math.max(largest, (heights[i - 1] + heights[i]) / 2 + Math.log(nodes[i] - nodes[i - 1]));
        }
        return largest;
    }

    /** Halves intervals until a straight line misplaces under {@code tolerance} of a mass of {@code exp(unit)} in each. */
    void refine(double unit, double tolerance) {
        double[] oldNodes = nodes;
        double[] oldHeights = heights;
        int oldCount = count;
        nodes = new double[2 * oldNodes.length];
        heights = new double[nodes.length];
        count = 0;
        for (int i = 0; i < oldCount; i++) {
            extend(oldNodes[i], oldHeights[i], unit, tolerance, i == 0 ? 0 : MOST_HALVINGS);
        }
    }

    private void extend(double node, double height, double unit, double tolerance, int halvings) {
        if (halvings > 0) {
            double width = node - nodes[count - 1];
            double start = heights[count - 1];
            double most = width * Math.exp(Math.max(start, height) - unit);
            if (most > tolerance * 1e-3) {
                double middle = node - width / 2;
                double there = height(middle);
                double bend = Math.abs(there - (start + height) / 2);
                if (!(bend < PEAK_DROP && bend * most < tolerance)) {
                    extend(middle, there, unit, tolerance, halvings - 1);
                    extend(node, height, unit, tolerance, halvings - 1);
                    return;
                }
                // Richardson's extrapolation: halving leaves a quarter of the error.
                double halves =
                        area(width / 2, start - unit, there - unit) + area(width / 2, there - unit, height - unit);
                correction += (halves - area(width, start - unit, height - unit)) / 3;
                insert(count, middle, there);
            }
        }
        insert(count, node, height);
    }

    private static double area(double width, double start, double end) {
        double drop = Math.abs(start - end);
        double top = width * Math.exp(Math.max(start, end));
        return !(drop < Double.POSITIVE_INFINITY) ? 0 : drop == 0 ? top : top * -Math.expm1(-drop) / drop;
    }

    double correction() {
        return correction;
    }

    /** The intervals between nodes, and a tail at each end. */
    int cells() {
        return count < 2 ? 0 : count + 1;
    }

    /** The mass of a cell, relative to {@code exp(unit)}. */
    double mass(int cell, double unit) {
        if (cell > 0 && cell < count) {
            return area(nodes[cell] - nodes[cell - 1], heights[cell - 1] - unit, heights[cell] - unit);
        }
        double edge = Math.exp(heights[cell == 0 ? 0 : count - 1] - unit);
        if (edge > 0 && !(decay(cell) > LEAST_DECAY)) {
            throw new Failure(
                    Check.LIMIT,
                    "its density has no finite integral, or one that lies too near an end. If some values are impossible,"
                            + " declare its bounds. If a vague prior gave extreme parameters, tighten it");
        }
        return edge > 0 ? edge / decay(cell) : 0;
    }

    private double decay(int tail) {
        int outer = tail == 0 ? 0 : count - 1;
        int inner = tail == 0 ? 1 : count - 2;
        return (heights[inner] - heights[outer]) / Math.abs(nodes[inner] - nodes[outer]);
    }

    /** The node below which a share of a cell's mass lies. */
    double invert(int cell, double share) {
        if (cell == 0 || cell == count) {
            double distance = -Math.log1p(-share) / decay(cell);
            return cell == 0 ? nodes[0] - distance : nodes[count - 1] + distance;
        }
        double drop = Math.abs(heights[cell] - heights[cell - 1]);
        double fromTop = drop == 0 ? share : -Math.log1p(share * Math.expm1(-drop)) / drop;
        double width = nodes[cell] - nodes[cell - 1];
        return heights[cell] > heights[cell - 1] ? nodes[cell] - width * fromTop : nodes[cell - 1] + width * fromTop;
    }

    /** How far the log density at a node lies above its cell's line. A tail is taken as it is. */
    double excess(int cell, double node) {
        if (cell == 0 || cell == count) {
            return 0;
        }
        double share = (node - nodes[cell - 1]) / (nodes[cell] - nodes[cell - 1]);
        return height(node) - (heights[cell - 1] + share * (heights[cell] - heights[cell - 1]));
    }
}
