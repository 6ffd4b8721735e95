package org.kemiri.sampler.internal.approximate;

/** A square root C of a covariance C C'. Each operation overwrites its vector. Safe to share between threads. */
interface Factor {
    void multiply(double[] vector);

    void multiplyTransposed(double[] vector);

    void solve(double[] vector);

    void solveTransposed(double[] vector);

    double logDeterminant();

    /** The same as {@link #multiply} on each, but a large factor may then be read from memory only once. */
    default void multiplyAll(double[]... vectors) {
        for (double[] vector : vectors) {
            multiply(vector);
        }
    }

    /** Likewise for {@link #solve}. */
    default void solveAll(double[]... vectors) {
        for (double[] vector : vectors) {
            solve(vector);
        }
    }

    /** The product of this and {@code right}. */
    default Factor times(Factor right) {
        Factor left = this;
        return new Factor() {
            @Override
            public void multiply(double[] vector) {
                right.multiply(vector);
                left.multiply(vector);
            }

            @Override
            public void multiplyTransposed(double[] vector) {
                left.multiplyTransposed(vector);
                right.multiplyTransposed(vector);
            }

            @Override
            public void solve(double[] vector) {
                left.solve(vector);
                right.solve(vector);
            }

            @Override
            public void solveTransposed(double[] vector) {
                right.solveTransposed(vector);
                left.solveTransposed(vector);
            }

            @Override
            public double logDeterminant() {
                return left.logDeterminant() + right.logDeterminant();
            }
        };
    }

    /** A root of the covariance whose precision has this root. */
    default Factor inverseTransposed() {
        Factor root = this;
        return new Factor() {
            @Override
            public void multiply(double[] vector) {
                root.solveTransposed(vector);
            }

            @Override
            public void multiplyTransposed(double[] vector) {
                root.solve(vector);
            }

            @Override
            public void solve(double[] vector) {
                root.multiplyTransposed(vector);
            }

            @Override
            public void solveTransposed(double[] vector) {
                root.multiply(vector);
            }

            @Override
            public double logDeterminant() {
                return -root.logDeterminant();
            }
        };
    }
}
