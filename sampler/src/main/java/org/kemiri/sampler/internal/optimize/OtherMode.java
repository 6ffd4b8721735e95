package org.kemiri.sampler.internal.optimize;

import java.util.Comparator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;
import org.jspecify.annotations.Nullable;
import org.kemiri.LogDensity;
import org.kemiri.sampler.internal.Vectors;

/**
 * A second mode with a fair share of the mass, found by climbing from random points whose slope leads away from a chain.
 *
 * @param share its part of the two modes' mass, if each were normal
 */
public record OtherMode(Peak home, Peak other, double share) {
    /** A climb costs about as many gradients as there are coordinates, and so does a curvature. */
    private static final int MOST_DIMENSIONS = 64;

    private static final int MOST_CLIMBS = 3;
    private static final int MOST_STEPS = 60;
    private static final double LEAST_SHARE = 0.01;

    /** Nearer than this many sds, two peaks are one. */
    private static final double APART = 4;

    /** A mode, and the upper Cholesky factor of the precision there. */
    public record Peak(Iterate top, DMatrixRMaj factor) {
        static @Nullable Peak at(Iterate top, LogDensity density) {
            int dimension = top.position().length;
            DMatrixRMaj precision = new DMatrixRMaj(dimension, dimension);
            for (int i = 0; i < dimension; i++) {
                double[] nudged = top.position().clone();
                double nudge = 1e-6 * Math.max(1, Math.abs(nudged[i]));
                nudged[i] += nudge;
                double[] gradient = Iterate.at(nudged, density).gradient();
                for (int j = 0; j < dimension; j++) {
                    precision.set(i, j, (top.gradient()[j] - gradient[j]) / nudge);
                }
            }
            var cholesky = new CholeskyDecompositionInner_DDRM(false);
            return Vectors.isFinite(precision.data) && cholesky.decompose(precision)
                    ? new Peak(top, cholesky.getT(null))
                    : null;
        }

        /** In sds. */
        double distance(double[] point) {
            DMatrixRMaj offset = new DMatrixRMaj(Vectors.difference(point, top.position()));
            return Vectors.norm(CommonOps_DDRM.mult(factor, offset, null).data);
        }

        double logMass() {
            double logMass = top.logDensity();
            for (int i = 0; i < factor.numRows; i++) {
                logMass -= Math.log(factor.get(i, i));
            }
            return logMass;
        }

        double logHeight(double[] point) {
            double distance = distance(point);
            return top.logDensity() - distance * distance / 2;
        }
    }

    /** Null if none is found. {@code starts} is asked {@code count} times at most. */
    public static @Nullable OtherMode find(
            LogDensity density, double[] position, Supplier<double[]> starts, int count) {
        Peak home = null;
        int climbs = 0;
        for (int i = 0; i < count && climbs < MOST_CLIMBS && position.length <= MOST_DIMENSIONS; i++) {
            Iterate start = Iterate.at(starts.get(), density);
            if (!start.isFinite()
                    || Vectors.dot(start.gradient(), Vectors.difference(position, start.position())) >= 0) {
                continue;
            }
            home = home == null ? climb(Iterate.at(position.clone(), density), density, null) : home;
            if (home == null) {
                return null;
            }
            climbs += home.distance(start.position()) < APART ? 0 : 1;
            Peak other = climb(start, density, home);
            double share = other == null ? 0 : 1 / (1 + Math.exp(home.logMass() - other.logMass()));
            if (other != null && share >= LEAST_SHARE && hasValley(home, other, density)) {
                return new OtherMode(home, other, share);
            }
        }
        return null;
    }

    /** Null if it ends near {@code known}, or at no proper peak, as in a funnel. */
    private static @Nullable Peak climb(Iterate start, LogDensity density, @Nullable Peak known) {
        Ascent ascent = new Ascent(density, start, 10, 1e-3);
        for (int step = 0; step < MOST_STEPS; step++) {
            if (known != null && known.distance(ascent.current().position()) < APART) {
                return null;
            }
            if ((step > 0 && ascent.promise() < 1e-4) || ascent.step().length() == 0) {
                boolean hopeless = known != null
                        && ascent.current().logDensity() < known.top.logDensity() - 20 - start.position().length;
                return hopeless ? null : Peak.at(ascent.current(), density);
            }
        }
        return null;
    }

    /** Two points on one flat ridge are not two modes. */
    private static boolean hasValley(Peak first, Peak second, LogDensity density) {
        double[] middle = first.top.position().clone();
        Vectors.addScaled(middle, 0.5, Vectors.difference(second.top.position(), middle));
        return !(Iterate.at(middle, density).logDensity()
                > Math.min(first.top.logDensity(), second.top.logDensity()) - 1);
    }

    /** Whether a point belongs to the other mode rather than to the chain's own. */
    public boolean claims(double[] point) {
        return other.logHeight(point) > home.logHeight(point)
                && other.distance(point) < APART + Math.sqrt(point.length);
    }

    /** The coordinate in which the modes differ most, for their widths. */
    public int telltale() {
        double[] gap = Vectors.difference(other.top.position(), home.top.position());
        return IntStream.range(0, gap.length)
                .boxed()
                .max(Comparator.comparingDouble(
                        i -> Math.abs(gap[i]) * Vectors.norm(CommonOps_DDRM.extractColumn(home.factor, i, null).data)))
                .orElseThrow();
    }
}
