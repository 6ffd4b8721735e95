package org.kemiri.sampler.internal.map;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.kemiri.sampler.Targets;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.optimize.Iterate;
import org.kemiri.sampler.parts.CoordinateMap;

/** Holds each map's inverse, determinant and adjoint against finite differences of the map itself. */
class CoordinateMapsTest {
    private static final int SIZE = 8;
    private static final double STEP = 1e-6;

    /** Coordinates 0 and 1 are scales. */
    private static Spreads spreads() {
        Scale sd = new Scale(0, 1, false), boundedPrecision = new Scale(1, -0.5, true);
        return new Spreads(
                List.of(List.of(), List.of(sd), List.of(sd, boundedPrecision), List.of(new Scale(1, 1, true))),
                Vectors.filled(SIZE, 0.2));
    }

    private static Affine affine(double constant, int first, int second) {
        return new Affine(constant, new int[] {first, second}, new double[] {0.7, -0.4});
    }

    static List<Named<CoordinateMap>> maps() {
        List<Named<CoordinateMap>> maps = new ArrayList<>(parts());
        maps.add(Named.of(
                "composition",
                new Composition(parts().stream().map(Named::getPayload).toList())));
        return maps;
    }

    private static List<Named<CoordinateMap>> parts() {
        return List.of(
                Named.of("centring", new Centring(spreads(), new int[] {3, 4, 6}, new int[] {1, 2, 1})),
                Named.of("residuals", new Residuals(new int[] {4, 5}, new Affine[] {affine(1, 2, 3), affine(-2, 4, 2)
                })),
                Named.of("rotation", new Rotation(new int[] {5, 2}, new double[] {0.5, 2}, new double[][] {
                    {0.6, 0.8}, {0.8, -0.6}
                })),
                Named.of(
                        "shrinkage",
                        new Shrinkage(
                                spreads(),
                                List.of(
                                        new Shrinkage.Element(4, 1, 1.5, 3, 0.8, affine(0.3, 2, 3)),
                                        new Shrinkage.Element(5, 2, 0.7, 0, 0, Affine.constant(0.1)),
                                        new Shrinkage.Element(7, 0, 0, 3, 2, affine(-1, 4, 5))))),
                Named.of(
                        "smoother",
                        new Smoother(
                                spreads(),
                                List.of(
                                        new Smoother.Step(
                                                new Shrinkage.Element(4, 0, 0, 3, 1.2, Affine.constant(0.5)),
                                                -1,
                                                0,
                                                Affine.constant(0)),
                                        new Smoother.Step(
                                                new Shrinkage.Element(5, 1, 2, 3, 0.6, affine(0.2, 2, 3)),
                                                0,
                                                0.9,
                                                affine(0.1, 3, 2)),
                                        new Smoother.Step(
                                                new Shrinkage.Element(6, 1, 3, 0, 0, Affine.constant(0)),
                                                1,
                                                -0.5,
                                                Affine.constant(1)),
                                        new Smoother.Step(
                                                new Shrinkage.Element(7, 2, 1, 3, 2, Affine.constant(-1)),
                                                1,
                                                1,
                                                affine(0, 2, 3))))),
                Named.of("bend", new Bend(3, 2, 0.4, -0.3, 0.5)),
                Named.of("warp", new Warp(2, 1, 0.4, -0.3, 0.7)));
    }

    private static List<double[]> points() {
        var rng = new SplittableRandom(1);
        return Stream.generate(() -> rng.doubles(SIZE, -1.5, 1.5).toArray())
                .limit(10)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("maps")
    void theInverseUndoesIt(CoordinateMap map) {
        for (double[] point : points()) {
            double[] moved = point.clone();
            map.forward(moved);
            assertThat(moved).isNotEqualTo(point);
            map.inverse(moved);
            assertThat(moved).containsExactly(point, within(1e-10));
        }
    }

    @ParameterizedTest
    @MethodSource("maps")
    void theLogDeterminantIsTheJacobiansUpToAConstant(CoordinateMap map) {
        double[] gaps = points().stream()
                .mapToDouble(point -> {
                    double[][] columns = new double[SIZE][];
                    for (int i = 0; i < SIZE; i++) {
                        double[] up = nudged(point, i, STEP), down = nudged(point, i, -STEP);
                        map.forward(up);
                        map.forward(down);
                        columns[i] = Vectors.difference(up, down);
                    }
                    return Math.log(Math.abs(CommonOps_DDRM.det(new DMatrixRMaj(columns))))
                            - map.forward(point.clone());
                })
                .toArray();
        assertThat(gaps).containsExactly(Vectors.filled(gaps.length, gaps[0]), within(1e-6));
    }

    @ParameterizedTest
    @MethodSource("maps")
    void theGradientIsThatOfTheMappedDensity(CoordinateMap map) {
        MappedDensity density = new MappedDensity(Targets.chain(SIZE, 0.5, 1.1).newDensity(), SIZE);
        density.change(map);
        double[] ignored = new double[SIZE];
        for (double[] point : points()) {
            double[] gradient = Iterate.at(point, density).gradient();
            for (int i = 0; i < SIZE; i++) {
                double rise = density.evaluate(nudged(point, i, STEP), ignored)
                        - density.evaluate(nudged(point, i, -STEP), ignored);
                assertThat(gradient[i]).isCloseTo(rise / (2 * STEP), within(1e-6 * (1 + Vectors.norm(gradient))));
            }
        }
    }

    private static double[] nudged(double[] point, int coordinate, double step) {
        double[] moved = point.clone();
        moved[coordinate] += step;
        return moved;
    }
}
