package org.kemiri.sbc.bench;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.InverseErfc;

/** The shapes that make sampling hard, each with an exact answer. */
final class KnownTargets {
    private KnownTargets() {}

    /** A normal with the given correlation between neighbours, in which each scale is {@code growth} times the last. */
    static KnownTarget normal(String name, int dimension, double correlation, double growth) {
        double[] scales = IntStream.range(0, dimension)
                .mapToDouble(i -> Math.pow(growth, i - dimension / 2))
                .toArray();
        double noise = Math.sqrt(1 - correlation * correlation);
        return new KnownTarget(name, dimension) {
            @Override
            public double evaluate(double[] q, double[] gradient) {
                toScores(q, gradient);
                double squares = 0;
                double pullOfNext = 0;
                for (int i = dimension - 1; i >= 0; i--) {
                    squares += gradient[i] * gradient[i];
                    double pull = i == 0 ? gradient[i] : gradient[i] / noise;
                    gradient[i] = (correlation * pullOfNext - pull) / scales[i];
                    pullOfNext = pull;
                }
                return -0.5 * squares;
            }

            @Override
            void fromScores(double[] z, double[] q) {
                for (int i = 0; i < dimension; i++) {
                    q[i] = scales[i] * (i == 0 ? z[0] : correlation * q[i - 1] / scales[i - 1] + noise * z[i]);
                }
            }

            @Override
            void toScores(double[] q, double[] z) {
                z[0] = q[0] / scales[0];
                for (int i = 1; i < dimension; i++) {
                    z[i] = (q[i] / scales[i] - correlation * q[i - 1] / scales[i - 1]) / noise;
                }
            }
        };
    }

    /** The first coordinate, times 1.5, is the log variance of the other four. */
    static KnownTarget funnel() {
        return funnel("funnel", 5, 0.75, 0);
    }

    /**
     * The first coordinate, times {@code slope}, is the log sd of the others' steps. Each takes the share {@code persistence} of the
     * one before.
     */
    static KnownTarget funnel(String name, int dimension, double slope, double persistence) {
        return new KnownTarget(name, dimension) {
            private double location(double[] q, int i) {
                return i > 1 ? persistence * q[i - 1] : 0;
            }

            @Override
            public double evaluate(double[] q, double[] gradient) {
                double precision = Math.exp(-2 * slope * q[0]);
                double squares = 0;
                for (int i = 1; i < q.length; i++) {
                    double step = q[i] - location(q, i);
                    squares += step * step * precision;
                    gradient[i] = -step * precision;
                    gradient[i - 1] -= persistence * gradient[i];
                }
                gradient[0] = slope * (squares - (q.length - 1)) - q[0];
                return -0.5 * (q[0] * q[0] + squares) - slope * (q.length - 1) * q[0];
            }

            @Override
            void fromScores(double[] z, double[] q) {
                Arrays.setAll(q, i -> i == 0 ? z[0] : location(q, i) + z[i] * Math.exp(slope * z[0]));
            }

            @Override
            void toScores(double[] q, double[] z) {
                Arrays.setAll(z, i -> i == 0 ? q[0] : (q[i] - location(q, i)) * Math.exp(-slope * q[0]));
            }
        };
    }

    /** A normal bent along a parabola. */
    static KnownTarget banana() {
        return banana("banana", 0.5, 0.7);
    }

    static KnownTarget banana(String name, double bend, double width) {
        return new KnownTarget(name, 2) {
            @Override
            public double evaluate(double[] q, double[] gradient) {
                toScores(q, gradient);
                double across = gradient[1];
                gradient[0] = (2 * bend * across / width - 1) * q[0];
                gradient[1] = -across / width;
                return -0.5 * (q[0] * q[0] + across * across);
            }

            @Override
            void fromScores(double[] z, double[] q) {
                q[0] = z[0];
                q[1] = bend * (z[0] * z[0] - 1) + width * z[1];
            }

            @Override
            void toScores(double[] q, double[] z) {
                z[0] = q[0];
                z[1] = (q[1] - bend * (q[0] * q[0] - 1)) / width;
            }
        };
    }

    /** Hyperbolic sines of normals, whose tails are those of a lognormal. */
    static KnownTarget heavyTails() {
        return new KnownTarget("heavy-tails", 5) {
            @Override
            public double evaluate(double[] q, double[] gradient) {
                toScores(q, gradient);
                double logDensity = 0;
                for (int i = 0; i < q.length; i++) {
                    double stretch = Math.sqrt(1 + q[i] * q[i]);
                    logDensity -= 0.5 * gradient[i] * gradient[i] + Math.log(stretch);
                    gradient[i] = -(gradient[i] + q[i] / stretch) / stretch;
                }
                return logDensity;
            }

            @Override
            void fromScores(double[] z, double[] q) {
                Arrays.setAll(q, i -> Math.sinh(z[i]));
            }

            @Override
            void toScores(double[] q, double[] z) {
                for (int i = 0; i < q.length; i++) {
                    z[i] = Math.copySign(Math.log(Math.abs(q[i]) + Math.sqrt(1 + q[i] * q[i])), q[i]);
                }
            }
        };
    }

    /** Tails so heavy that there is no mean. */
    static KnownTarget cauchy() {
        double root2 = Math.sqrt(2);
        return new KnownTarget("cauchy", 1) {
            @Override
            public double evaluate(double[] q, double[] gradient) {
                gradient[0] = -2 * q[0] / (1 + q[0] * q[0]);
                return -Math.log1p(q[0] * q[0]);
            }

            @Override
            void fromScores(double[] z, double[] q) {
                q[0] = 1 / Math.tan(Math.PI * Erfc.value(z[0] / root2) / 2);
            }

            @Override
            void toScores(double[] q, double[] z) {
                z[0] = root2 * InverseErfc.value(2 * Math.atan2(1, q[0]) / Math.PI);
            }
        };
    }

    /** A normal whose first coordinate cannot pass -1, with nothing in the gradient to warn of it. */
    static KnownTarget wall() {
        double root2 = Math.sqrt(2);
        double mass = Erfc.value(-1 / root2) / 2;
        return new KnownTarget("wall", 3) {
            @Override
            public double evaluate(double[] q, double[] gradient) {
                double squares = 0;
                for (int i = 0; i < q.length; i++) {
                    squares += q[i] * q[i];
                    gradient[i] = -q[i];
                }
                return q[0] > -1 ? -0.5 * squares : Double.NEGATIVE_INFINITY;
            }

            @Override
            void fromScores(double[] z, double[] q) {
                System.arraycopy(z, 0, q, 0, z.length);
                q[0] = root2 * InverseErfc.value(Erfc.value(z[0] / root2) * mass);
            }

            @Override
            void toScores(double[] q, double[] z) {
                System.arraycopy(q, 0, z, 0, q.length);
                z[0] = root2 * InverseErfc.value(Erfc.value(q[0] / root2) / mass);
            }
        };
    }
}
