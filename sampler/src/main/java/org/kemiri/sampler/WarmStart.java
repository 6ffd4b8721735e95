package org.kemiri.sampler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.DataException;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Values;
import org.kemiri.sampler.internal.Vectors;

/** Carries the end of one fit over to the start of another, whose groups may differ. */
final class WarmStart {
    /** An approximation has no chains, so this many of its draws serve as their ends. */
    private static final int APPROXIMATE_STARTS = 16;

    private final Fit earlier;
    private final Posterior next;
    private final Layout before;

    WarmStart(Fit earlier, Posterior next) {
        if (earlier.draws().size() == 0) {
            throw new KemiriException("the earlier fit kept no draws to start from");
        }
        this.earlier = earlier;
        this.next = next;
        before = earlier.draws().layout();
    }

    List<Init> inits() {
        Draws draws = earlier.draws();
        if (earlier.chains().isEmpty()) {
            return IntStream.range(0, Math.min(draws.size(), APPROXIMATE_STARTS))
                    .mapToObj(draw -> Init.of(parameters(draws.draw(draw))))
                    .toList();
        }
        return IntStream.rangeClosed(1, draws.chains())
                .mapToObj(chain -> Init.of(parameters(draws.draw(chain * draws.drawsPerChain() - 1))))
                .toList();
    }

    List<Sampler> samplers(Sampler sampler) {
        Layout coordinates = earlier.model().coordinates();
        List<Sampler> samplers = new ArrayList<>();
        for (ChainReport chain : earlier.chains()) {
            Tuning tuning = chain.tuning().orElse(null);
            boolean usable = tuning != null && coordinates != null && next.dimension() > 0;
            samplers.add(
                    usable
                                    && sampler instanceof HamiltonianSampler<?> hamiltonian
                                    && hamiltonian.metric() != MetricKind.UNIT
                            ? hamiltonian.withTuning(
                                    carry(Objects.requireNonNull(tuning), Objects.requireNonNull(coordinates)))
                            : sampler);
        }
        return samplers.isEmpty() ? List.of(sampler) : samplers;
    }

    /** A parameter is left to chance if its old value is not valid now, as for a simplex that has grown. */
    private Values parameters(Values draw) {
        Values values = Values.empty();
        for (Layout.Entry entry : next.layout().entries()) {
            int[] origins = entry.role() == Layout.Role.PARAMETER ? origins(entry) : null;
            if (origins != null) {
                double[] elements = spread(draw.get(entry.name()).toDoubles(), origins);
                Values more = values.with(entry.name(), NdArray.of(entry.sizes(), elements, false));
                values = isValid(more) ? more : values;
            }
        }
        return values;
    }

    private boolean isValid(Values parameters) {
        try {
            return Vectors.isFinite(next.unconstrain(parameters, Vectors.filled(next.dimension(), 0.1)));
        } catch (DataException outsideItsSupport) {
            return false;
        }
    }

    /** A metric with correlations survives only if no coordinate has changed. */
    private Tuning carry(Tuning tuning, Layout coordinates) {
        double[] old = tuning.inverseMetric().variances();
        double[] variances = Vectors.filled(next.dimension(), 1);
        boolean unchanged = old.length == variances.length;
        for (Layout.Entry free : next.coordinates().entries()) {
            Layout.Entry was = coordinates.find(free.name()).orElse(null);
            int[] origins = next.layout().find(free.name()).map(this::origins).orElse(null);
            if (was == null || origins == null || was.length() == 0) {
                unchanged &= free.length() == 0;
                continue;
            }
            boolean same = was.sizes().equals(free.sizes())
                    && Arrays.equals(origins, IntStream.range(0, origins.length).toArray());
            unchanged &= same && was.offset() == free.offset();
            // Only in a vector of free elements is it certain which coordinate belongs to which label.
            boolean oneToOne = free.sizes().size() == 1 && origins.length == free.length();
            int[] places = IntStream.range(0, free.length())
                    .map(i -> same ? i : oneToOne ? origins[i] : -1)
                    .toArray();
            double[] moved = spread(Arrays.copyOfRange(old, was.offset(), was.offset() + was.length()), places);
            System.arraycopy(moved, 0, variances, free.offset(), moved.length);
        }
        return unchanged ? tuning : new Tuning(tuning.stepSize(), new InverseMetric.Diagonal(variances));
    }

    /** For each element, the earlier one with the same labels or positions, or -1. Null if there is no such variable. */
    private int @Nullable [] origins(Layout.Entry entry) {
        Layout.Entry old = before.find(entry.name()).orElse(null);
        if (old == null || old.sizes().size() != entry.sizes().size() || old.length() == 0) {
            return null;
        }
        Map<String, Integer> places = new HashMap<>();
        for (int element = 0, length = old.length(); element < length; element++) {
            places.put(before.labelledName(old, element), element);
        }
        return IntStream.range(0, entry.length())
                .map(element -> places.getOrDefault(next.layout().labelledName(entry, element), -1))
                .toArray();
    }

    private static double[] spread(double[] old, int[] origins) {
        double mean = Vectors.mean(old, 0, old.length);
        return Arrays.stream(origins)
                .mapToDouble(origin -> origin < 0 || origin >= old.length ? mean : old[origin])
                .toArray();
    }
}
