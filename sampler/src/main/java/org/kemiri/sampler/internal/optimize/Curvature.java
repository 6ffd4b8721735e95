package org.kemiri.sampler.internal.optimize;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.sampler.internal.Vectors;

/** The inverse of the negative Hessian, as the latest few steps imply it (Nocedal and Wright, algorithm 7.4). */
public final class Curvature {
    private record Pair(double[] step, double[] gradientFall, double product) {}

    private final int capacity;
    private final List<Pair> pairs = new ArrayList<>();

    public Curvature(int capacity) {
        this.capacity = capacity;
    }

    /** Ignores a step along which the density is not concave. */
    public void add(double[] step, double[] gradientFall) {
        double product = Vectors.dot(step, gradientFall);
        if (product > 0 && Double.isFinite(product)) {
            if (pairs.size() == capacity) {
                pairs.remove(0);
            }
            pairs.add(new Pair(step, gradientFall, product));
        }
    }

    public boolean isEmpty() {
        return pairs.isEmpty();
    }

    public void clear() {
        pairs.clear();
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
        Pair latest = pairs.get(pairs.size() - 1);
        Vectors.scale(direction, latest.product / Vectors.dot(latest.gradientFall, latest.gradientFall));
        for (int i = 0; i < pairs.size(); i++) {
            Pair pair = pairs.get(i);
            Vectors.addScaled(
                    direction, weights[i] - Vectors.dot(pair.gradientFall, direction) / pair.product, pair.step);
        }
        return direction;
    }
}
