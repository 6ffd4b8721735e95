package org.kemiri.sampler.internal.map;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.parts.CoordinateMap;

/** Straightens a curved ridge: one coordinate is measured from a parabola in another. */
public final class Bend implements CoordinateMap {
    private final int coordinate;
    private final int along;
    private final double centre;
    private final double slope;
    private final double curve;
    private double latestSlope;

    public Bend(int coordinate, int along, double centre, double slope, double curve) {
        this.coordinate = coordinate;
        this.along = along;
        this.centre = centre;
        this.slope = slope;
        this.curve = curve;
    }

    /**
     * Regresses the coordinate's gradient on itself and a parabola in one of the others. The ridge is where that is zero.
     * Null unless the square term leaves under the share {@code gain} of what a line does not explain.
     */
    public static @Nullable Bend fit(
            int coordinate, List<Integer> others, double[][] draws, double[][] gradients, double gain) {
        Bend best = null;
        double least = gain;
        double[] own = centred(Vectors.column(draws, coordinate));
        for (int along : others) {
            double[] line = Vectors.column(draws, along);
            double centre = Vectors.mean(line, 0, line.length);
            centred(line);
            double[] square = new double[line.length];
            Arrays.setAll(square, n -> line[n] * line[n]);
            centred(square);
            // Gram-Schmidt, which also gives what each term explains.
            double[] rest = centred(Vectors.column(gradients, coordinate));
            double lineOnOwn = remove(line, own),
                    squareOnOwn = remove(square, own),
                    squareOnLine = remove(square, line);
            double onOwn = remove(rest, own), onLine = remove(rest, line);
            double before = Vectors.dot(rest, rest);
            double ofSquare = remove(rest, square);
            double ofLine = onLine - ofSquare * squareOnLine;
            double precision = ofLine * lineOnOwn + ofSquare * squareOnOwn - onOwn;
            if (along != coordinate && precision > 0 && Vectors.dot(rest, rest) < least * before) {
                least = Vectors.dot(rest, rest) / before;
                best = new Bend(coordinate, along, centre, ofLine / precision, ofSquare / precision);
            }
        }
        return best;
    }

    private static double[] centred(double[] column) {
        double mean = Vectors.mean(column, 0, column.length);
        Arrays.setAll(column, n -> column[n] - mean);
        return column;
    }

    /** Takes the projection on {@code basis} out of a column, and returns its coefficient. */
    private static double remove(double[] column, double[] basis) {
        double coefficient = Vectors.dot(column, basis) / Vectors.dot(basis, basis);
        Vectors.addScaled(column, -coefficient, basis);
        return coefficient;
    }

    @Override
    public double forward(double[] point) {
        latestSlope = slope + 2 * curve * (point[along] - centre);
        point[coordinate] += ridge(point);
        return 0;
    }

    private double ridge(double[] point) {
        double offset = point[along] - centre;
        return offset * (slope + curve * offset);
    }

    @Override
    public void pullBack(double[] gradient) {
        gradient[along] += latestSlope * gradient[coordinate];
    }

    @Override
    public void inverse(double[] point) {
        point[coordinate] -= ridge(point);
    }
}
