package org.kemiri.sampler.internal.approximate;

import java.util.List;
import org.kemiri.internal.simd.Kernels;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.optimize.Curvature;

/**
 * A root of the inverse Hessian that L-BFGS has learned. Each BFGS update multiplies the root by I + s q', where s is
 * the step and q its dual (Brodlie, Gourlay and Greenstadt 1973). So nothing is factorised, and the covariance is always
 * positive. The products of steps with duals let all the updates be applied at once, in two passes over a vector.
 */
final class SecantFactor implements Factor {
    /** So many coordinates of a few vectors stay in the fastest cache while the updates go by. */
    private static final int TILE = 512;

    /** From this dimension on, one run's products repay the compilation of the Vector API's. */
    private static final int LARGE = 4000;

    private final double[] scales;
    private final double[][] steps;
    private final double[][] duals;

    /** That of each update, which is 1 + dual' step. */
    private final double[] determinants;

    /** Of each dual with each other step. */
    private final double[][] products;

    private int updates;
    private double logDeterminant;

    SecantFactor(Curvature curvature) {
        scales = curvature.diagonal();
        for (int i = 0; i < scales.length; i++) {
            scales[i] = Math.sqrt(scales[i]);
            logDeterminant += Math.log(scales[i]);
        }
        List<Curvature.Pair> pairs = curvature.pairs();
        steps = new double[pairs.size()][];
        duals = new double[pairs.size()][];
        determinants = new double[pairs.size()];
        products = Vectors.zeros(pairs.size(), pairs.size());
        pairs.forEach(this::update);
    }

    private void update(Curvature.Pair pair) {
        double[] dual = pair.step().clone();
        double[] ofEarlierDuals = project(duals, dual)[0];
        solve(dual);
        double expected = Vectors.dot(dual, dual);
        solveTransposed(dual);
        double determinant = Math.sqrt(expected / pair.product());
        Vectors.scale(dual, 1 / (determinant * pair.product()));
        Vectors.addScaled(dual, -1 / pair.product(), pair.gradientFall());
        if (determinant > 0 && Double.isFinite(determinant) && Vectors.isFinite(dual)) {
            System.arraycopy(project(steps, dual)[0], 0, products[updates], 0, updates);
            for (int k = 0; k < updates; k++) {
                products[k][updates] = ofEarlierDuals[k];
            }
            steps[updates] = pair.step();
            duals[updates] = dual;
            determinants[updates++] = determinant;
            logDeterminant += Math.log(determinant);
        }
    }

    @Override
    public void multiply(double[] vector) {
        multiplyAll(vector);
    }

    @Override
    public void multiplyAll(double[]... vectors) {
        for (double[] vector : vectors) {
            multiplyByScales(vector);
        }
        applyUpdates(false, false, vectors);
    }

    @Override
    public void multiplyTransposed(double[] vector) {
        applyUpdates(false, true, vector);
        multiplyByScales(vector);
    }

    @Override
    public void solve(double[] vector) {
        solveAll(vector);
    }

    @Override
    public void solveAll(double[]... vectors) {
        applyUpdates(true, false, vectors);
        for (double[] vector : vectors) {
            divideByScales(vector);
        }
    }

    @Override
    public void solveTransposed(double[] vector) {
        divideByScales(vector);
        applyUpdates(true, true, vector);
    }

    @Override
    public double logDeterminant() {
        return logDeterminant;
    }

    /** Each update adds a multiple of its step, or of its dual if transposed. That depends on the multiples before it. */
    private void applyUpdates(boolean inverted, boolean transposed, double[]... vectors) {
        double[][] multiples = project(transposed ? steps : duals, vectors);
        boolean oldestFirst = inverted == transposed;
        for (double[] multiple : multiples) {
            for (int done = 0; done < updates; done++) {
                int k = oldestFirst ? done : updates - 1 - done;
                double sum = multiple[k];
                for (int j = oldestFirst ? 0 : k + 1; j < (oldestFirst ? k : updates); j++) {
                    sum += (transposed ? products[j][k] : products[k][j]) * multiple[j];
                }
                multiple[k] = inverted ? -sum / determinants[k] : sum;
            }
        }
        double[][] directions = transposed ? duals : steps;
        for (int from = 0; from < scales.length; from += TILE) {
            int to = Math.min(from + TILE, scales.length);
            for (int k = 0; k < updates; k += 2) {
                int next = Math.min(k + 1, updates - 1);
                for (int v = 0; v < vectors.length; v++) {
                    addTwo(
                            vectors[v],
                            multiples[v][k],
                            directions[k],
                            next > k ? multiples[v][next] : 0,
                            directions[next],
                            from,
                            to);
                }
            }
        }
    }

    /** For each vector, its product with each direction. */
    private double[][] project(double[][] directions, double[]... vectors) {
        boolean vectorApi = scales.length >= LARGE;
        double[][] sums = Vectors.zeros(vectors.length, updates);
        for (int from = 0; from < scales.length; from += TILE) {
            int length = Math.min(TILE, scales.length - from);
            for (int k = 0; k < updates; k++) {
                for (int v = 0; v < vectors.length; v++) {
                    sums[v][k] += Kernels.dotAt(directions[k], from, vectors[v], from, length, vectorApi);
                }
            }
        }
        return sums;
    }

    private static void addTwo(double[] sum, double a, double[] x, double b, double[] y, int from, int to) {
        for (int i = from; i < to; i++) {
            sum[i] += a * x[i] + b * y[i];
        }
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
