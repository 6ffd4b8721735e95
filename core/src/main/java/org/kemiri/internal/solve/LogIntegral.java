package org.kemiri.internal.solve;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Function;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Shapes;

/**
 * The log of the integral of exp(f) over the unit square, for a smooth f, by adaptive Gauss-Kronrod rules along each side.
 * It works in logs throughout, so nothing underflows. The output is that log, and then its derivative in each argument.
 */
public record LogIntegral(String name) implements Routine {
    /** On the error of the 7-point rule. That of the 15-point rule, which gives the result, is far smaller. */
    private static final double TOLERANCE = 1e-7;

    private static final int MOST_PANELS = 200;

    /** The nodes on [-1, 0], and their weights in each rule (Piessens and others 1983). */
    private static final double[] NODES = {
        -0.991455371120812639,
        -0.949107912342758525,
        -0.864864423359769073,
        -0.741531185599394440,
        -0.586087235467691130,
        -0.405845151377397167,
        -0.207784955007898468,
        0
    };

    private static final double[] KRONROD = {
        0.022935322010529225, 0.063092092629978553, 0.104790010322250184, 0.140653259715525919,
        0.169004726639267903, 0.190350578064785410, 0.204432940075298892, 0.209482141084727828
    };

    private static final double[] GAUSS = {
        0, 0.129484966168869693, 0, 0.279705391489276668, 0, 0.381830050505118945, 0, 0.417959183673469388
    };
    private static final int POINTS = 2 * NODES.length - 1;

    /**
     * @param f its reals are the two coordinates and then the arguments
     * @param alongFirst whether f varies along the first coordinate. If not, it is read at 1/2.
     */
    public static Node overUnitSquare(
            Builder builder, Function f, Node alongFirst, Node alongSecond, List<Node> arguments) {
        Variable input = Shapes.list(builder, Type.REAL, arguments).buffer(builder);
        Variable output = Variable.buffer("integral", Type.REAL, Variable.Scope.LOCAL);
        builder.call(new LogIntegral(f.name()), List.of(alongFirst, alongSecond), List.of(input), List.of(output), f);
        return builder.load(output, Node.of(0));
    }

    @Override
    public Worker newWorker() {
        return new Worker() {
            private @Nullable Side outer;

            @Override
            public void forward(Operands operands) {
                int count = operands.input(0).length;
                outer = outer != null ? outer : new Side(name, 0, count, new Side(name, 1, count, null));
                System.arraycopy(
                        operands.input(0).reals,
                        0,
                        operands.function(0).arguments().resize(2 + count).reals,
                        2,
                        count);
                outer.integrate(operands, operands.output(0).resize(1 + count).reals);
            }

            @Override
            public void backward(Operands operands) {
                double[] adjoint = operands.inputAdjoint(0);
                for (int i = 0; adjoint != null && i < operands.input(0).length; i++) {
                    adjoint[i] += operands.outputAdjoint(0)[0] * operands.output(0).reals[1 + i];
                }
            }
        };
    }

    /** Integrates along one coordinate. A row holds a logarithm, and then its derivatives. */
    private static final class Side {
        private static final double[] SEED = {1};

        private final String name;
        private final int axis;
        private final int count;
        private final @Nullable Side inner;
        private final double[][] points;
        private final double[][] panels;
        private final double[] from = new double[MOST_PANELS];
        private final double[] to = new double[MOST_PANELS];
        private final double[] logErrors = new double[MOST_PANELS];

        Side(String name, int axis, int count, @Nullable Side inner) {
            this.name = name;
            this.axis = axis;
            this.count = count;
            this.inner = inner;
            points = new double[POINTS][1 + count];
            panels = new double[MOST_PANELS][1 + count];
        }

        void integrate(Operands operands, double[] result) {
            if (operands.integer(axis) == 0) {
                evaluate(operands, 0.5, result);
                return;
            }
            measure(operands, 0, 0, 1);
            for (int used = 1; used < MOST_PANELS; used++) {
                add(panels, used, result);
                int worst = 0;
                for (int i = 1; i < used; i++) {
                    worst = logErrors[i] > logErrors[worst] ? i : worst;
                }
                // A huge logarithm is itself rounded by more than the tolerance.
                if (!(Math.exp(logErrors[worst] - result[0]) > TOLERANCE + 1e-14 * Math.abs(result[0]))) {
                    return;
                }
                double middle = 0.5 * (from[worst] + to[worst]);
                measure(operands, used, middle, to[worst]);
                measure(operands, worst, from[worst], middle);
            }
            throw new Failure(Check.LIMIT, name + ": the integral did not converge");
        }

        private void measure(Operands operands, int panel, double start, double end) {
            from[panel] = start;
            to[panel] = end;
            double half = 0.5 * (end - start);
            for (int i = 0; i < POINTS; i++) {
                int node = Math.min(i, POINTS - 1 - i);
                evaluate(operands, start + half * (1 + (i == node ? NODES[node] : -NODES[node])), points[i]);
            }
            double largest = largest(points, POINTS);
            double error = 0;
            double momentError = 0;
            double sum = 0;
            Arrays.fill(panels[panel], 0);
            for (int i = 0; i < POINTS; i++) {
                int node = Math.min(i, POINTS - 1 - i);
                double height = Math.exp(points[i][0] - largest);
                double difference = height * (KRONROD[node] - GAUSS[node]);
                error += difference;
                momentError += difference * (i == node ? NODES[node] : -NODES[node]);
                sum += accumulate(height * KRONROD[node], points[i], panels[panel]);
            }
            finish(largest + Math.log(half), sum, panels[panel]);
            // The rules can agree by chance, but hardly on the first moment too.
            logErrors[panel] = largest + Math.log(half * (Math.abs(error) + Math.abs(momentError)));
        }

        private void evaluate(Operands operands, double x, double[] row) {
            Function.Instance f = operands.function(0);
            f.arguments().reals[axis] = x;
            if (inner != null) {
                inner.integrate(operands, row);
                return;
            } else if (operands.isActive(0)) {
                System.arraycopy(f.pullBack(SEED), 2, row, 1, count);
            } else {
                f.call();
            }
            row[0] = f.results().reals[0];
        }

        /** The log of the sum of the rows' exponentials. */
        private void add(double[][] rows, int used, double[] total) {
            double largest = largest(rows, used);
            double sum = 0;
            Arrays.fill(total, 0, 1 + count, 0);
            for (int i = 0; i < used; i++) {
                sum += accumulate(Math.exp(rows[i][0] - largest), rows[i], total);
            }
            finish(largest, sum, total);
        }

        private static double largest(double[][] rows, int used) {
            double largest = -Double.MAX_VALUE;
            for (int i = 0; i < used; i++) {
                largest = Math.max(largest, rows[i][0]);
            }
            return largest;
        }

        private double accumulate(double weight, double[] row, double[] total) {
            for (int k = 1; weight > 0 && k <= count; k++) {
                total[k] += weight * row[k];
            }
            return weight;
        }

        private void finish(double logScale, double sum, double[] total) {
            total[0] = logScale + Math.log(sum);
            for (int k = 1; sum > 0 && k <= count; k++) {
                total[k] /= sum;
            }
        }
    }
}
