package org.kemiri.sampler.internal.adapt;

import org.kemiri.sampler.internal.hamiltonian.Point;
import org.kemiri.sampler.internal.map.Maps;
import org.kemiri.sampler.parts.CoordinateMap;

/** The latest warm-up draws with their gradients, in a ring whose rows are reused. */
final class History {
    private final double[][] positions;
    private final double[][] gradients;
    private final double[] logDensities;
    private int added;

    History(int capacity) {
        positions = new double[capacity][];
        gradients = new double[capacity][];
        logDensities = new double[capacity];
    }

    void add(Point point) {
        int slot = added % positions.length;
        if (added++ < positions.length) {
            positions[slot] = point.position.clone();
            gradients[slot] = point.gradient.clone();
        } else {
            System.arraycopy(point.position, 0, positions[slot], 0, point.position.length);
            System.arraycopy(point.gradient, 0, gradients[slot], 0, point.gradient.length);
        }
        logDensities[slot] = point.logDensity;
    }

    /** Takes the draws to the coordinates that {@code map} takes to the present ones. */
    void carry(CoordinateMap map) {
        for (int slot = 0; slot < held(); slot++) {
            logDensities[slot] += Maps.carry(map, positions[slot], gradients[slot]);
        }
    }

    /** All the draws ever added, held or not. */
    int added() {
        return added;
    }

    int held() {
        return Math.min(added, positions.length);
    }

    double[][] positions(int latest) {
        return latest(positions, latest);
    }

    double[][] gradients(int latest) {
        return latest(gradients, latest);
    }

    /**
     * How many of the latest draws come after the climb: counted from the first whose log density is as high as the
     * mean of the last third.
     */
    int sinceArrival() {
        int held = held();
        int recent = (held + 2) / 3;
        double sum = 0;
        for (int age = 1; age <= recent; age++) {
            sum += logDensities[(added - age) % logDensities.length];
        }
        int age = held;
        while (age > 1 && logDensities[(added - age) % logDensities.length] < sum / recent) {
            age--;
        }
        return age;
    }

    private double[][] latest(double[][] ring, int count) {
        double[][] rows = new double[count][];
        int first = (added - count) % ring.length;
        int beforeEnd = Math.min(count, ring.length - first);
        System.arraycopy(ring, first, rows, 0, beforeEnd);
        System.arraycopy(ring, 0, rows, beforeEnd, count - beforeEnd);
        return rows;
    }
}
