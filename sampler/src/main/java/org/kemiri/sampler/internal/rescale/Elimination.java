package org.kemiri.sampler.internal.rescale;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.ejml.data.DMatrixRMaj;
import org.kemiri.sampler.internal.Eigen;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.map.Affine;
import org.kemiri.sampler.internal.map.Composition;
import org.kemiri.sampler.internal.map.Rotation;
import org.kemiri.sampler.internal.map.Scale;
import org.kemiri.sampler.internal.map.Shrinkage;
import org.kemiri.sampler.parts.CoordinateMap;

/**
 * Integrates the effects out of the {@link Evidence} one group at a time, and so finds each one's mean and precision given
 * the groups that are left. The map then draws them in the opposite order.
 *
 * <p>Large groups go first, element by element. Next go the coordinates that share their data, such as an intercept. The
 * small groups go last, each along the axes on which the data's precision is diagonal. The data may say much of one axis
 * and nothing of another: of a contrast, but not of the mean that an intercept absorbs.
 */
final class Elimination {
    /** A dense matrix holds at most so many effects. */
    private static final int MOST_DENSE = 200;

    static final int MOST_COMPANIONS = 64;

    /** In sds. The metric corrects weaker dependence well enough. */
    private static final double NEGLIGIBLE = 0.01;

    private final Evidence evidence;
    private final double[] reference;
    private final double[] sds;
    private final List<List<Effect>> small = new ArrayList<>();
    private final List<List<Effect>> large = new ArrayList<>();

    /** The small groups' coordinates and then their companions, with a column of the precision for each. */
    private final List<Integer> dense = new ArrayList<>();

    private final List<double[]> columns = new ArrayList<>();
    private double[][] precision = {};
    private double[] gradient = {};

    /** From the map that gives residuals to the one that takes the chain's coordinates. */
    private final List<CoordinateMap> maps = new ArrayList<>();

    /** The elements of the next map, the first to be drawn at the front. */
    private final Deque<Shrinkage.Element> pending = new ArrayDeque<>();

    private SpreadTable spreads = new SpreadTable();

    private Elimination(Evidence evidence, List<List<Effect>> groups) {
        this.evidence = evidence;
        reference = evidence.probe.reference;
        sds = evidence.probe.sds;
        for (List<Effect> group :
                groups.stream().sorted(Comparator.comparingInt(List::size)).toList()) {
            boolean fits = dense.size() + group.size() <= MOST_DENSE;
            (fits ? small : large).add(group);
            if (fits) {
                group.forEach(effect -> dense.add(effect.coordinate()));
            }
        }
    }

    /** @param others the coordinates that may be companions, the likeliest first */
    static CoordinateMap of(Evidence evidence, List<List<Effect>> groups, int[] others) throws Probe.Undefined {
        return new Elimination(evidence, groups).run(others);
    }

    private CoordinateMap run(int[] others) throws Probe.Undefined {
        int left = dense.size();
        for (int i : dense) {
            columns.add(evidence.precision(i));
        }
        List<double[]> diagonals = new ArrayList<>();
        for (List<Effect> group : large) {
            diagonals.add(evidence.precision(Hierarchy.coordinates(group)));
        }
        addCompanions(others, diagonals);
        fillDense();
        // Two large groups may explain the same thing, and their share of each other is not known.
        double share = 1.0
                / Math.max(1, large.stream().filter(group -> group.size() > 1).count());
        for (int k = 0; k < large.size(); k++) {
            for (Effect effect : large.get(k)) {
                eliminateSparse(effect, diagonals.get(k)[effect.coordinate()], share);
            }
        }
        for (int k = dense.size() - 1; k >= left; k--) {
            int i = dense.get(k);
            // Where the density is not concave, the curvature may allow far more room than the draws take.
            if (precision[k][k] * sds[i] * sds[i] > 0.3) {
                eliminate(
                        i,
                        List.of(),
                        0,
                        new Direction(reference[i], gradient[k], precision[k][k], Arrays.copyOf(precision[k], k)),
                        1);
            }
        }
        for (int k = small.size() - 1; k >= 0; k--) {
            left -= small.get(k).size();
            eliminateDense(small.get(k), left);
        }
        closeMap();
        return new Composition(maps);
    }

    private void addCompanions(int[] others, List<double[]> diagonals) throws Probe.Undefined {
        List<double[]> ofEffects = new ArrayList<>(columns);
        ofEffects.addAll(diagonals);
        int most = dense.size() + MOST_COMPANIONS;
        for (int i : others) {
            if (dense.size() < most && ofEffects.stream().anyMatch(column -> Math.abs(column[i]) * sds[i] > 1e-5)) {
                dense.add(i);
                columns.add(evidence.precision(i));
            }
        }
    }

    private void fillDense() {
        int size = dense.size();
        precision = Vectors.zeros(size, size);
        gradient = new double[size];
        for (int j = 0; j < size; j++) {
            gradient[j] = evidence.gradient[dense.get(j)];
            for (int k = 0; k < size; k++) {
                precision[j][k] = (columns.get(j)[dense.get(k)] + columns.get(k)[dense.get(j)]) / 2;
            }
        }
    }

    /**
     * The evidence along one direction, at the reference.
     *
     * @param couplings its precision with each dense coordinate that is left
     */
    private record Direction(double value, double gradient, double precision, double[] couplings) {}

    private void eliminateSparse(Effect effect, double curvature, double share) {
        int i = effect.coordinate();
        double[] couplings = new double[dense.size()];
        Arrays.setAll(couplings, k -> columns.get(k)[i]);
        eliminate(
                i,
                effect.scales(),
                effect.precision(),
                new Direction(reference[i], evidence.gradient[i], curvature, couplings),
                share);
    }

    private void eliminateDense(List<Effect> group, int first) {
        int size = group.size();
        double[] priorSds = new double[size];
        Arrays.setAll(priorSds, k -> 1 / Math.sqrt(group.get(k).precision()));
        DMatrixRMaj scaled = new DMatrixRMaj(size, size);
        for (int j = 0; j < size; j++) {
            for (int k = 0; k < size; k++) {
                scaled.set(j, k, priorSds[j] * precision[first + j][first + k] * priorSds[k]);
            }
        }
        Eigen eigen = isNearlyDiagonal(scaled) ? null : Eigen.of(scaled);
        if (eigen == null) {
            for (int k = first + size - 1; k >= first; k--) {
                Effect effect = group.get(k - first);
                int i = effect.coordinate();
                eliminate(
                        i,
                        effect.scales(),
                        effect.precision(),
                        new Direction(reference[i], gradient[k], precision[k][k], Arrays.copyOf(precision[k], first)),
                        1);
            }
            return;
        }
        closeMap();
        maps.add(new Rotation(Hierarchy.coordinates(group), priorSds, eigen.vectors()));
        for (int k = 0; k < size; k++) {
            double value = 0, slope = 0;
            double[] couplings = new double[first];
            for (int j = 0; j < size; j++) {
                double weight = eigen.vectors()[k][j];
                value += weight * reference[dense.get(first + j)] / priorSds[j];
                slope += weight * priorSds[j] * gradient[first + j];
                Vectors.addScaled(couplings, weight * priorSds[j], precision[first + j]);
            }
            eliminate(
                    group.get(k).coordinate(),
                    group.get(k).scales(),
                    1,
                    new Direction(value, slope, eigen.values()[k], couplings),
                    1);
        }
    }

    private static boolean isNearlyDiagonal(DMatrixRMaj data) {
        for (int j = 0; j < data.numRows; j++) {
            double rest = 0;
            for (int k = 0; k < data.numRows; k++) {
                rest += k == j ? 0 : Math.abs(data.get(j, k));
            }
            if (rest > 0.1 * (1 + data.get(j, j))) {
                return false;
            }
        }
        return true;
    }

    /** Adds an element to the map, and passes a share of its evidence on to the dense coordinates. */
    private void eliminate(int coordinate, List<Scale> scales, double prior, Direction along, double share) {
        double data = Math.max(0, along.precision);
        double total = prior + data;
        double constant = data * along.value + along.gradient;
        SortedMap<Integer, Double> inputs = new TreeMap<>();
        for (int k = 0; k < along.couplings.length; k++) {
            double coupling = along.couplings[k];
            int i = dense.get(k);
            if (Math.abs(coupling) * sds[i] > NEGLIGIBLE * Math.sqrt(total)) {
                inputs.put(i, -coupling);
                constant += coupling * reference[i];
            }
            if (coupling != 0) {
                gradient[k] -= coupling * (along.gradient - prior * along.value) / total;
                for (int j = 0; j < along.couplings.length; j++) {
                    precision[k][j] -= share * coupling * along.couplings[j] / total;
                }
            }
        }
        int spread = spreads.indexOf(scales), noise = spreads.indexOf(evidence.noiseOf(coordinate));
        pending.addFirst(new Shrinkage.Element(coordinate, spread, prior, noise, data, Affine.of(constant, inputs)));
    }

    private void closeMap() {
        if (!pending.isEmpty()) {
            maps.add(new Shrinkage(spreads.at(reference), List.copyOf(pending)));
            pending.clear();
            spreads = new SpreadTable();
        }
    }
}
