package org.kemiri.sampler.internal.approximate;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.optimize.Curvature;

/**
 * A root of the inverse Hessian that L-BFGS has learned. Each BFGS update multiplies the root by I + s q', where s is
 * the step (Brodlie, Gourlay and Greenstadt 1973). So nothing is factorised, and the covariance is always positive.
 */
final class SecantFactor implements Factor {
    /** I + step dual', whose determinant is 1 + dual' step. */
    private record Update(double[] step, double[] dual, double determinant) {}

    private final double[] scales;
    private final List<Update> updates = new ArrayList<>();
    private double logDeterminant;

    SecantFactor(Curvature curvature) {
        scales = curvature.diagonal();
        for (int i = 0; i < scales.length; i++) {
            scales[i] = Math.sqrt(scales[i]);
            logDeterminant += Math.log(scales[i]);
        }
        curvature.pairs().forEach(this::update);
    }

    private void update(Curvature.Pair pair) {
        double[] dual = pair.step().clone();
        solve(dual);
        double expected = Vectors.dot(dual, dual);
        solveTransposed(dual);
        double determinant = Math.sqrt(expected / pair.product());
        Vectors.scale(dual, 1 / (determinant * pair.product()));
        Vectors.addScaled(dual, -1 / pair.product(), pair.gradientFall());
        if (determinant > 0 && Double.isFinite(determinant) && Vectors.isFinite(dual)) {
            updates.add(new Update(pair.step(), dual, determinant));
            logDeterminant += Math.log(determinant);
        }
    }

    @Override
    public void multiply(double[] vector) {
        multiplyByScales(vector);
        for (Update update : updates) {
            Vectors.addScaled(vector, Vectors.dot(update.dual, vector), update.step);
        }
    }

    @Override
    public void multiplyTransposed(double[] vector) {
        for (int k = updates.size() - 1; k >= 0; k--) {
            Update update = updates.get(k);
            Vectors.addScaled(vector, Vectors.dot(update.step, vector), update.dual);
        }
        multiplyByScales(vector);
    }

    @Override
    public void solve(double[] vector) {
        for (int k = updates.size() - 1; k >= 0; k--) {
            Update update = updates.get(k);
            Vectors.addScaled(vector, -Vectors.dot(update.dual, vector) / update.determinant, update.step);
        }
        divideByScales(vector);
    }

    @Override
    public void solveTransposed(double[] vector) {
        divideByScales(vector);
        for (Update update : updates) {
            Vectors.addScaled(vector, -Vectors.dot(update.step, vector) / update.determinant, update.dual);
        }
    }

    @Override
    public double logDeterminant() {
        return logDeterminant;
    }

    private void multiplyByScales(double[] vector) {
        for (int i = 0; i < vector.length; i++) {
            vector[i] *= scales[i];
        }
    }

    private void divideByScales(double[] vector) {
        for (int i = 0; i < vector.length; i++) {
            vector[i] /= scales[i];
        }
    }
}
