package org.kemiri.sampler.internal.adapt;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.sampler.internal.Vectors;

/**
 * The directions in which draws and gradients least resemble a standard normal's. By Stein's identity the covariance
 * of x + g is cov(x) + cov(g) - 2 I, so its leading eigenvectors are both the slow and the stiff directions, and those
 * that already fit add no noise. Lanczos iteration finds them in time linear in the dimension.
 */
final class MisfitSubspace {
    private final double[][] misfits;
    private final List<double[]> basis = new ArrayList<>();
    private double[] next;

    MisfitSubspace(double[][] x, double[][] g) {
        misfits = Vectors.copy(x);
        next = new double[x[0].length];
        for (int draw = 0; draw < x.length; draw++) {
            Vectors.addScaled(misfits[draw], 1, g[draw]);
            Vectors.addScaled(next, draw + 1, misfits[draw]);
        }
    }

    /** Grows the basis to {@code size} orthonormal vectors, or as many as the draws span. */
    double[][] basis(int size) {
        while (basis.size() < size && orthonormalise(next)) {
            double[] latest = next;
            basis.add(latest);
            next = new double[latest.length];
            for (double[] misfit : misfits) {
                Vectors.addScaled(next, Vectors.dot(misfit, latest), misfit);
            }
        }
        return basis.toArray(new double[0][]);
    }

    /** Returns false if nothing of the vector lies outside the basis. */
    private boolean orthonormalise(double[] vector) {
        double before = Vectors.norm(vector);
        for (int pass = 0; pass < 2; pass++) {
            for (double[] other : basis) {
                Vectors.addScaled(vector, -Vectors.dot(other, vector), other);
            }
        }
        double after = Vectors.norm(vector);
        Vectors.scale(vector, 1 / after);
        return after > 1e-12 * before;
    }
}
