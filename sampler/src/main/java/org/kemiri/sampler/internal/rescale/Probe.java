package org.kemiri.sampler.internal.rescale;

import java.util.Arrays;
import org.kemiri.Layout;
import org.kemiri.LogDensity;
import org.kemiri.ModelException;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.map.MappedDensity;
import org.kemiri.sampler.internal.optimize.Iterate;
import org.kemiri.sampler.parts.CoordinateMap;

/** Gradients at and around the mean of some draws. */
final class Probe {
    /** The density has no gradient at a point that was asked about. */
    static final class Undefined extends Exception {
        Undefined() {
            super(null, null, false, false);
        }
    }

    /** A finite difference's step, in the draws' sds. */
    private static final double NUDGE = 1e-4;

    final double[] reference;
    final double[] sds;
    private final LogDensity density;

    Probe(LogDensity density, double[][] draws) {
        this.density = density;
        double[][] columns = Vectors.transposed(draws);
        reference = new double[columns.length];
        sds = new double[columns.length];
        for (int i = 0; i < columns.length; i++) {
            reference[i] = Vectors.mean(columns[i], 0, draws.length);
            sds[i] = Math.sqrt(Vectors.variance(columns[i], 0, draws.length));
        }
    }

    /** The same density and draws, in the coordinates that {@code map} takes to the present ones. */
    static Probe through(CoordinateMap map, LogDensity density, double[][] draws) {
        MappedDensity mapped = new MappedDensity(density, draws[0].length);
        mapped.change(map);
        double[][] moved = Vectors.copy(draws);
        for (double[] draw : moved) {
            map.inverse(draw);
        }
        return new Probe(mapped, moved);
    }

    /** A probe may lie where no chain would go, so even a fatal error there says nothing of the posterior. */
    Iterate at(double[] point) throws Undefined {
        try {
            Iterate at = Iterate.at(point, density);
            if (at.isFinite()) {
                return at;
            }
        } catch (ModelException farOut) {
            throw new Undefined();
        }
        throw new Undefined();
    }

    double[] gradient(double[] point) throws Undefined {
        return at(point).gradient();
    }

    double nudge(int coordinate) {
        return NUDGE * sds[coordinate];
    }

    /** The reference, with every element of a variable moved. */
    double[] shifted(Layout.Entry variable, double shift) {
        double[] point = reference.clone();
        for (int k = 0; k < variable.length(); k++) {
            point[variable.offset() + k] += shift;
        }
        return point;
    }

    /** The reference, with every element of a variable set. */
    double[] with(Layout.Entry variable, double value) {
        double[] point = reference.clone();
        Arrays.fill(point, variable.offset(), variable.offset() + variable.length(), value);
        return point;
    }

    static boolean belongs(int coordinate, Layout.Entry variable) {
        return coordinate >= variable.offset() && coordinate < variable.offset() + variable.length();
    }
}
