package org.kemiri.sbc.bench;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.kemiri.sampler.Kernel;
import org.kemiri.sampler.MetricKind;
import org.kemiri.sampler.Nuts;
import org.kemiri.sampler.Sampler;
import org.kemiri.sampler.Tuning;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sbc.Setup;

/** A user's own sampler: recursive NUTS on the built-in warm-up, with a choice of faults that real samplers have had. */
record TextbookNuts(Fault fault) implements Sampler {
    enum Fault {
        NONE,
        /** The draw may come from a half that turned or diverged. */
        KEEPS_DISCARDED_HALF,
        /** The Cholesky factor is used where its transpose belongs. */
        WRONG_MOMENTUM_FACTOR,
        /** A subtree's U-turn is tested at its outer end alone. */
        WRONG_SUBTREE_ENDS,
        /** Right but slow: the new half gets no more than its share. */
        NO_BIAS_TO_NEW_HALF
    }

    private record State(double[] q, double[] p, double[] gradient, double logDensity) {}

    private record Tree(State inner, State outer, State draw, double weight, boolean valid) {}

    @Override
    public int defaultWarmup(int dimension) {
        return Nuts.defaults().defaultWarmup(dimension);
    }

    @Override
    public Kernel newKernel(Kernel.Setup setup) {
        return new Steps(setup);
    }

    private final class Steps implements Kernel {
        private final Setup setup;
        private final Kernel tuner;
        private final RandomGenerator rng;
        private State current;
        private double[][] inverseMetric;
        private double[][] factor;
        private double step;
        private double startEnergy;

        Steps(Setup setup) {
            this.setup = setup;
            rng = setup.rng();
            tuner = Nuts.defaults().withMetric(MetricKind.DENSE).newKernel(setup);
        }

        @Override
        public void warmUp() {
            tuner.warmUp();
            moveTo(tuner.position());
        }

        @Override
        public void step() {
            if (factor == null) {
                Tuning tuning = tuner.tuning().orElseThrow();
                step = tuning.stepSize();
                inverseMetric = tuning.inverseMetric().covariance();
                var inverse = MatrixUtils.inverse(
                        new CholeskyDecomposition(MatrixUtils.createRealMatrix(inverseMetric), 1e-9, 0).getL());
                factor = (fault == Fault.WRONG_MOMENTUM_FACTOR ? inverse : inverse.transpose()).getData();
            }
            double[] noise = new double[factor.length];
            Arrays.setAll(noise, i -> rng.nextGaussian());
            current = new State(current.q, times(factor, noise), current.gradient, current.logDensity);
            startEnergy = energy(current);
            State[] ends = {current, current};
            double weight = 1;
            for (int depth = 0; depth < 10; depth++) {
                int side = rng.nextInt(2);
                Tree half = build(ends[side], 2 * side - 1, depth);
                double rival = fault == Fault.NO_BIAS_TO_NEW_HALF ? weight + half.weight : weight;
                if ((half.valid || fault == Fault.KEEPS_DISCARDED_HALF) && rng.nextDouble() * rival < half.weight) {
                    current = half.draw;
                }
                weight += half.weight;
                ends[side] = half.outer;
                if (!half.valid || approaches(ends[1], ends[0], 1) || approaches(ends[0], ends[1], -1)) {
                    return;
                }
            }
        }

        private Tree build(State from, int sign, int depth) {
            if (depth == 0) {
                State next = leapfrog(from, sign * step);
                double error = energy(next) - startEnergy;
                return new Tree(next, next, next, error < 1000 ? Math.exp(-error) : 0, error < 1000);
            }
            Tree near = build(from, sign, depth - 1);
            if (!near.valid) {
                return near;
            }
            Tree far = build(near.outer, sign, depth - 1);
            double weight = near.weight + far.weight;
            boolean turned = approaches(far.outer, near.inner, sign)
                    || (fault != Fault.WRONG_SUBTREE_ENDS && approaches(near.inner, far.outer, -sign));
            return new Tree(
                    near.inner,
                    far.outer,
                    rng.nextDouble() * weight < far.weight ? far.draw : near.draw,
                    weight,
                    far.valid && !turned);
        }

        private boolean approaches(State end, State other, int sign) {
            return sign * (Vectors.dot(end.q, end.p) - Vectors.dot(other.q, end.p)) <= 0;
        }

        private State leapfrog(State from, double size) {
            double[] p = from.p.clone();
            double[] q = from.q.clone();
            double[] gradient = new double[q.length];
            Vectors.addScaled(p, size / 2, from.gradient);
            Vectors.addScaled(q, size, times(inverseMetric, p));
            double logDensity = setup.density().evaluate(q, gradient);
            Vectors.addScaled(p, size / 2, gradient);
            return new State(q, p, gradient, logDensity);
        }

        private double energy(State state) {
            return 0.5 * Vectors.dot(state.p, times(inverseMetric, state.p)) - state.logDensity;
        }

        private double[] times(double[][] matrix, double[] vector) {
            double[] product = new double[vector.length];
            Arrays.setAll(product, i -> Vectors.dot(matrix[i], vector));
            return product;
        }

        @Override
        public double[] position() {
            return current.q;
        }

        @Override
        public double logDensity() {
            return current.logDensity;
        }

        @Override
        public void moveTo(double[] position) {
            double[] gradient = new double[position.length];
            current =
                    new State(position.clone(), null, gradient, setup.density().evaluate(position, gradient));
        }
    }
}
