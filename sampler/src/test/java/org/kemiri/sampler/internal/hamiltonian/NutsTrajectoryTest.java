package org.kemiri.sampler.internal.hamiltonian;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.junit.jupiter.api.Test;
import org.kemiri.sampler.Targets;
import org.kemiri.sampler.internal.Vectors;

/** Holds the pooled tree against a twin that stores every point. */
class NutsTrajectoryTest {
    private static final int MAX_DEPTH = 7;

    private final SplittableRandom rng = new SplittableRandom(3);
    private final Dynamics dynamics =
            new Dynamics(Targets.funnel(3).newDensity(), DynamicsTest.metrics().get(3), rng);
    private final UTurn rule = new UTurn(3);
    private final NutsTrajectory trajectory = new NutsTrajectory(dynamics, 3, MAX_DEPTH, rule, null);
    private double escapeBar = Double.POSITIVE_INFINITY;
    private double slack;
    private double shortestTime;

    @Test
    void stopsWhereTheRecursiveTreeDoes() {
        Set<String> endings = new HashSet<>();
        for (int trial = 0; trial < 3000; trial++) {
            Point start = randomStart();
            double step = Math.exp(rng.nextDouble(-4, 1));
            long directions = rng.nextLong();
            slack = trial % 2 * 0.4;
            shortestTime = trial % 3 == 0 ? 4 : 0;

            escapeBar = trial % 7 < 3 ? 2 : Double.POSITIVE_INFINITY;
            rule.setEscapeBar(escapeBar);

            rule.setSlack(slack);
            rule.setShortestTime(shortestTime);
            Twin twin = new Twin(start, step, directions);

            grow(start, step, directions);

            assertThat(trajectory.steps()).isEqualTo(twin.points.size() - 1);
            assertThat(trajectory.depth()).isEqualTo(twin.depth);
            assertThat(trajectory.divergent()).isEqualTo(twin.divergent);
            assertThat(trajectory.acceptStat()).isCloseTo(twin.acceptSum / trajectory.steps(), within(1e-12));
            assertThat(twin.chances).containsKey(twin.timeOf(trajectory.current()));
            endings.add(
                    twin.divergent
                            ? "diverged"
                            : twin.depth == MAX_DEPTH
                                    ? "saturated"
                                    : twin.points.size() > twin.chances.size() ? "discarded" : "turned");
        }
        assertThat(endings).hasSize(4);
    }

    /** Fails by chance once in 10,000. The same counts must reject plain multinomial sampling. */
    @Test
    void choosesEachPointWithItsExactProbability() {
        Point start = randomStart();
        Twin twin = new Twin(start, 0.3, 0b0110);
        while (twin.depth != 3
                || twin.chances.values().stream()
                                .filter(chance -> chance > 1e-3)
                                .count()
                        < 7) {
            start = randomStart();
            twin = new Twin(start, 0.3, 0b0110);
        }
        Map<Integer, Long> counts = new HashMap<>();
        for (int trial = 0; trial < 50_000; trial++) {
            grow(start, 0.3, 0b0110);
            counts.merge(twin.timeOf(trajectory.current()), 1L, Long::sum);
        }
        Twin chosen = twin;
        List<Integer> times = twin.chances.keySet().stream()
                .filter(time -> chosen.chances.get(time) > 1e-3)
                .toList();
        long[] observed =
                times.stream().mapToLong(time -> counts.getOrDefault(time, 0L)).toArray();

        assertThat(new ChiSquareTest()
                        .chiSquareTest(
                                times.stream().mapToDouble(twin.chances::get).toArray(), observed))
                .isGreaterThan(1e-4);
        assertThat(new ChiSquareTest()
                        .chiSquareTest(times.stream().mapToDouble(twin::weight).toArray(), observed))
                .isLessThan(1e-4);
    }

    @Test
    void itSaysWhetherItMoved() {
        dynamics.evaluate(trajectory.current());
        for (int trial = 0; trial < 1000; trial++) {
            double step = Math.exp(rng.nextDouble(-4, 1));
            double[] before = trajectory.current().position.clone();
            dynamics.drawMomentum(trajectory.current());
            trajectory.run(step, step, MAX_DEPTH, Bulk.EMPTY);
            assertThat(trajectory.moved()).isNotEqualTo(Arrays.equals(trajectory.current().position, before));
        }
    }

    /** The exact second moment is 1. A right kernel is 4 standard errors off once in 16,000 runs. */
    @Test
    void runningOnlyFromOutsideABulkIsExactIfItDrawsOnlyThere() {
        Bulk bulk = new Bulk(new double[] {1}, Math.sqrt(2));
        assertThat(errorOfSecondMoment(bulk, bulk)).isLessThan(4);
        assertThat(errorOfSecondMoment(bulk, Bulk.EMPTY)).isGreaterThan(4);
    }

    private double errorOfSecondMoment(Bulk skipped, Bulk notDrawn) {
        var line = new Dynamics(Targets.standardNormal(1).newDensity(), LowRankMetric.ofScales(new double[] {1}), rng);
        var nuts = new NutsTrajectory(line, 1, MAX_DEPTH, new UTurn(1), null);
        int draws = 200_000;
        double sum = 0;
        for (int draw = 0; draw < draws; draw++) {
            nuts.current().position[0] = rng.nextGaussian();
            line.evaluate(nuts.current());
            if (line.drawMomentum(nuts.current(), skipped)) {
                nuts.run(0.7, 0.7, MAX_DEPTH, notDrawn);
            }
            sum += nuts.current().position[0] * nuts.current().position[0] - 1;
        }
        return Math.abs(sum) / Math.sqrt(2.0 * draws);
    }

    private Point randomStart() {
        Point start = new Point(3);
        Arrays.setAll(start.position, i -> rng.nextGaussian());
        dynamics.evaluate(start);
        dynamics.drawMomentum(start);
        return start;
    }

    private void grow(Point start, double step, long directions) {
        dynamics.step(start, trajectory.current(), 0);
        trajectory.grow(step, directions, MAX_DEPTH);
    }

    private final class Twin {
        final Map<Integer, Point> points = new HashMap<>();
        final Map<Integer, Double> chances = new TreeMap<>(Map.of(0, 1.0));
        final double step;
        int depth;
        boolean divergent;
        double acceptSum;

        Twin(Point start, double step, long directions) {
            this.step = step;
            points.put(0, new Point(3));
            dynamics.step(start, points.get(0), 0);
            int low = 0;
            int high = 0;
            while (depth < MAX_DEPTH) {
                int size = 1 << depth;
                int sign = (directions >> depth & 1) == 1 ? 1 : -1;
                if (!build(sign > 0 ? high + 1 : low - 1, sign, size)) {
                    return;
                }
                int from = sign > 0 ? high + 1 : low - size;
                double fresh = IntStream.range(from, from + size)
                        .mapToDouble(this::weight)
                        .sum();
                double jump = Math.min(
                        1,
                        fresh
                                / IntStream.rangeClosed(low, high)
                                        .mapToDouble(this::weight)
                                        .sum());
                chances.replaceAll((time, chance) -> chance * (1 - jump));
                IntStream.range(from, from + size).forEach(time -> chances.put(time, jump * weight(time) / fresh));
                low = Math.min(low, from);
                high = low + 2 * size - 1;
                depth++;
                if (spanTurns(low, 2 * size)) {
                    return;
                }
            }
        }

        private boolean build(int first, int sign, int size) {
            if (size > 1) {
                return build(first, sign, size / 2)
                        && build(first + sign * size / 2, sign, size / 2)
                        && !spanTurns(Math.min(first, first + sign * (size - 1)), size);
            }
            points.put(first, new Point(3));
            dynamics.step(points.get(first - sign), points.get(first), sign * step);
            divergent = !(points.get(first).energy() - points.get(0).energy() <= 1000);
            acceptSum += divergent ? 0 : Math.min(1, weight(first));
            return !divergent;
        }

        private boolean spanTurns(int low, int size) {
            int high = low + size - 1;
            return (turns(low, high) || turns(low, low + size / 2) || turns(high - size / 2, high));
        }

        private boolean turns(int early, int late) {
            double[] distance = points.get(late).position.clone();
            Vectors.addScaled(distance, -1, points.get(early).position);
            double[] unexplained = Vectors.difference(points.get(late).acceleration, points.get(early).acceleration);
            Vectors.addScaled(unexplained, 1, distance);
            double escape = Vectors.dot(unexplained, points.get(early).momentum)
                    + Vectors.dot(unexplained, points.get(late).momentum);
            if (escape > escapeBar || (late - early) * step < shortestTime) {
                return false;
            }
            return Stream.of(points.get(early), points.get(late))
                    .anyMatch(end -> Vectors.dot(distance, end.momentum)
                            <= slack * (late - early) * step * Vectors.dot(end.velocity, end.momentum));
        }

        double weight(int time) {
            return Math.exp(points.get(0).energy() - points.get(time).energy());
        }

        int timeOf(Point point) {
            return points.keySet().stream()
                    .filter(time -> Arrays.equals(points.get(time).position, point.position))
                    .findAny()
                    .orElseThrow();
        }
    }
}
