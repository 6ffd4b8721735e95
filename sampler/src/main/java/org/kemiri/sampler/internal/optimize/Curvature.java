package org.kemiri.sampler.internal.optimize;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.kemiri.sampler.internal.Vectors;

/** The inverse of the negative Hessian, as the latest few steps imply it (Nocedal and Wright, algorithm 7.4). */
public final class Curvature {
    /** A step, the fall of the gradient over it, and their dot product. The arrays never change. */
    public record Pair(double[] step, double[] gradientFall, double product) {}

    private final int capacity;
    private final List<Pair> pairs = new ArrayList<>();

    /** The estimate before any pair is applied. */
    private final double[] diagonal;

    public Curvature(int dimension, int capacity) {
        this.capacity = capacity;
        diagonal = Vectors.filled(dimension, 1);
    }

    /** Ignores a step along which the density is not concave. */
    public void add(double[] step, double[] gradientFall) {
        double product = Vectors.dot(step, gradientFall);
        if (product > 0 && Double.isFinite(product)) {
            if (pairs.size() == capacity) {
                pairs.remove(0);
            }
            pairs.add(new Pair(step, gradientFall, product));
            updateDiagonal(step, gradientFall, product);
        }
    }

    /** Gilbert and Lemaréchal's scaled diagonal update, which learns parameters of very different sizes. */
    private void updateDiagonal(double[] step, double[] gradientFall, double product) {
        double fallNorm = 0;
        double stepNorm = 0;
        for (int i = 0; i < diagonal.length; i++) {
            fallNorm += gradientFall[i] * gradientFall[i] * diagonal[i];
            stepNorm += step[i] * step[i] / diagonal[i];
        }
        for (int i = 0; i < diagonal.length; i++) {
            double unseen = 1 - step[i] * step[i] / diagonal[i] / stepNorm;
            double updated = product / (fallNorm * unseen / diagonal[i] + gradientFall[i] * gradientFall[i]);
            diagonal[i] = updated > 0 && Double.isFinite(updated) ? updated : diagonal[i];
        }
    }

    /** A copy that later steps leave as it is. */
    Curvature copy() {
        Curvature copy = new Curvature(diagonal.length, capacity);
        copy.pairs.addAll(pairs);
        System.arraycopy(diagonal, 0, copy.diagonal, 0, diagonal.length);
        return copy;
    }

    /** Oldest first. */
    public List<Pair> pairs() {
        return List.copyOf(pairs);
    }

    /** A copy of the estimate before any pair is applied. */
    public double[] diagonal() {
        return diagonal.clone();
    }

    public boolean isEmpty() {
        return pairs.isEmpty();
    }

    public void clear() {
        pairs.clear();
        Arrays.fill(diagonal, 1);
    }

    /** The Newton step for {@code gradient}. */
    public double[] direction(double[] gradient) {
        double[] direction = gradient.clone();
        if (pairs.isEmpty()) {
            return direction;
        }
        double[] weights = new double[pairs.size()];
        for (int i = pairs.size() - 1; i >= 0; i--) {
            Pair pair = pairs.get(i);
            weights[i] = Vectors.dot(pair.step, direction) / pair.product;
            Vectors.addScaled(direction, -weights[i], pair.gradientFall);
        }
        for (int i = 0; i < direction.length; i++) {
            direction[i] *= diagonal[i];
        }
        for (int i = 0; i < pairs.size(); i++) {
            Pair pair = pairs.get(i);
            Vectors.addScaled(
                    direction, weights[i] - Vectors.dot(pair.gradientFall, direction) / pair.product, pair.step);
        }
        return direction;
    }
}
