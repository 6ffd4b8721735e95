package org.kemiri.sampler.internal.map;

import java.util.Map;
import java.util.SortedMap;

/** A constant plus a weighted sum of some coordinates. */
public record Affine(double constant, int[] coordinates, double[] weights) {
    public static Affine of(double constant, SortedMap<Integer, Double> weights) {
        Affine sum = new Affine(constant, new int[weights.size()], new double[weights.size()]);
        int next = 0;
        for (Map.Entry<Integer, Double> term : weights.entrySet()) {
            sum.coordinates[next] = term.getKey();
            sum.weights[next++] = term.getValue();
        }
        return sum;
    }

    public static Affine constant(double value) {
        return new Affine(value, new int[0], new double[0]);
    }

    public double at(double[] point) {
        double sum = constant;
        for (int k = 0; k < coordinates.length; k++) {
            sum += weights[k] * point[coordinates[k]];
        }
        return sum;
    }

    void pullBack(double adjoint, double[] gradient) {
        for (int k = 0; k < coordinates.length; k++) {
            gradient[coordinates[k]] += weights[k] * adjoint;
        }
    }
}
