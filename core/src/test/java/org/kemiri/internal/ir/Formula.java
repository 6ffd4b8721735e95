package org.kemiri.internal.ir;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import org.kemiri.Input;
import org.kemiri.Layout;
import org.kemiri.LogDensity;
import org.kemiri.Posterior;
import org.kemiri.Recorder;
import org.kemiri.Values;
import org.kemiri.internal.program.CompiledProgram;
import org.kemiri.internal.tensor.Outputs;
import org.kemiri.internal.tensor.Tensor;

/** A compiled scalar function of a few reals: as a log density for its gradient, and as an output for its draws. */
public final class Formula {
    private final Posterior posterior;
    private final LogDensity density;

    public Formula(int size, BiFunction<Builder, Node[], Node> body) {
        posterior = CompiledProgram.of(new Wrapper(size, body)).bind(Values.empty());
        density = posterior.newDensity();
    }

    public double value(double... point) {
        return density.evaluate(point, new double[point.length]);
    }

    public double[] gradient(double... point) {
        double[] gradient = new double[point.length];
        density.evaluate(point, gradient);
        return gradient;
    }

    /** A fourth-order central difference. */
    public double difference(int position, double step, double... point) {
        double sum = 0;
        for (int offset : new int[] {-2, -1, 1, 2}) {
            double[] moved = point.clone();
            moved[position] += offset * step;
            sum += value(moved) * (Math.abs(offset) == 1 ? 8 * offset : -offset / 2.0);
        }
        return sum / (12 * step);
    }

    public String explain(double... point) {
        return posterior.explain(point).orElse("");
    }

    public double[] draws(int count, long seed, double... point) {
        Recorder recorder = posterior.newRecorder();
        var random = new SplittableRandom(seed);
        double[] row = new double[1];
        double[] draws = new double[count];
        for (int i = 0; i < count; i++) {
            recorder.record(point, random, row);
            draws[i] = row[0];
        }
        return draws;
    }

    private record Wrapper(int size, BiFunction<Builder, Node[], Node> body) implements Source {
        @Override
        public String name() {
            return "formula";
        }

        @Override
        public List<Input> inputs() {
            return List.of();
        }

        @Override
        public String fingerprint() {
            return name();
        }

        @Override
        public Bound bind(Builder binder) {
            Outputs outputs = new Outputs(binder);
            Tensor point = outputs.coordinates("x", List.of(Node.of(size)), 0);
            Tensor result = outputs.declare("result", Layout.Role.GENERATED, Type.REAL, List.of());
            return new Bound() {
                private Node emit(Builder builder) {
                    Node[] x = new Node[size];
                    Arrays.setAll(x, i -> point.at(builder, Node.of(i)));
                    return body.apply(builder, x);
                }

                @Override
                public void density(Builder builder, boolean jacobian) {
                    builder.add(Variable.TARGET, emit(builder));
                }

                @Override
                public void record(Builder builder) {
                    result.set(builder, List.of(), emit(builder));
                }

                @Override
                public void unconstrain(Builder builder) {}
            };
        }
    }
}
