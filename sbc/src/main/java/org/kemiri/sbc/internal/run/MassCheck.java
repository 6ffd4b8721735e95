package org.kemiri.sbc.internal.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.internal.audit.Derived;
import org.kemiri.internal.audit.Mass;
import org.kemiri.sampler.Draws;
import org.kemiri.util.internal.Decimals;
import org.kemiri.util.internal.Quantiles;

/**
 * Finds a likelihood whose total mass depends on the parameters, by how far dividing by that mass would move a posterior.
 * To first order, a parameter's mean moves by its covariance with the log of the mass.
 */
public final class MassCheck {
    /** In posterior sds. A declared bound may be a mere sanity check, so it must matter more. */
    private static final double TERMS_SHIFT = 0.01;

    private static final double BOUNDED_SHIFT = 0.1;

    private static final int DRAWS = 16;
    private static final int DRAWS_FOR_BOUNDS = 100;
    private static final int SIMULATED_FITS = 7;
    private static final int MOST_TRIALS = 50;

    /** Parameters that leave less of the mass within the bounds are a vague prior's, which nobody expects. */
    private static final double LEAST_KEPT = 0.01;

    private MassCheck() {}

    /** The message of the first mass that moves these draws, unless declared bounds are its cause. */
    static Optional<String> ofTerms(Derived generator, Values data, Draws draws) {
        return shifts(generator, data, draws, false).entrySet().stream()
                .filter(shift -> shift.getValue() > TERMS_SHIFT)
                .map(shift -> shift.getKey().message())
                .findFirst();
    }

    /** The same for declared bounds: on the real data if there are any, and else on most of a few simulated sets. */
    public static Optional<String> ofBounds(Settings settings, Scenarios scenarios) {
        Derived generator = scenarios.derived().orElse(null);
        if (generator == null
                || generator.weigh(List.of(), true).keySet().stream()
                        .noneMatch(mass -> mass.kind() == Mass.Kind.BOUNDED)) {
            return Optional.empty();
        }
        List<Values> sets = Fallback.hasRealData(settings, scenarios.simulated())
                ? List.of(settings.design)
                : truncatedSets(settings, scenarios.simulated(), generator);
        Map<Mass, List<Double>> shifts = new LinkedHashMap<>();
        for (Values data : sets) {
            Posterior posterior = Objects.requireNonNull(settings.program).bind(data, settings.seed);
            Draws draws = settings.sampling(Purpose.PROBE.seed(settings.seed, 0))
                    .withDraws(DRAWS_FOR_BOUNDS)
                    .run(posterior)
                    .draws();
            shifts(generator, Derived.forReplica(data, scenarios.simulated()), draws, true)
                    .forEach((mass, shift) -> shifts.computeIfAbsent(mass, unused -> new ArrayList<>())
                            .add(shift));
        }
        for (Map.Entry<Mass, List<Double>> entry : shifts.entrySet()) {
            double shift = Quantiles.median(
                    entry.getValue().stream().mapToDouble(x -> x).toArray());
            if (entry.getKey().kind() == Mass.Kind.BOUNDED && shift > BOUNDED_SHIFT) {
                return Optional.of(entry.getKey().message() + "\n  Truncating it would move the posterior by roughly "
                        + Decimals.significant(shift, 1) + " sd.");
            }
        }
        return Optional.empty();
    }

    /**
     * Data as they would be if the bounds did truncate them. The model's own simulations would not do: they keep to the
     * parameters at which the bounds cut nothing off.
     */
    private static List<Values> truncatedSets(Settings settings, Set<String> simulated, Derived generator) {
        Program truncating = ((Derived) Objects.requireNonNull(settings.program)).truncating(simulated);
        List<Values> sets = new ArrayList<>();
        for (int trial = 1; trial <= MOST_TRIALS && sets.size() < SIMULATED_FITS; trial++) {
            Values draw;
            try {
                draw = Simulator.run(
                        truncating, settings.design, settings.seed, Purpose.PROBE.rng(settings.seed, trial));
            } catch (KemiriException pastTheArithmetic) {
                continue;
            }
            Values data = settings.design;
            for (String name : simulated) data = data.with(name, draw.get(name));
            int elements =
                    simulated.stream().mapToInt(name -> draw.get(name).length()).sum();
            if (generator.weigh(List.of(data.withAll(draw)), true).values().stream()
                    .allMatch(mass -> mass[0] > elements * Math.log(LEAST_KEPT))) {
                sets.add(data);
            }
        }
        return sets;
    }

    private static Map<Mass, Double> shifts(Derived generator, Values data, Draws draws, boolean withBounds) {
        int count = Math.min(draws.size(), withBounds ? DRAWS_FOR_BOUNDS : DRAWS);
        List<Layout.Entry> parameters = draws.layout().entries().stream()
                .filter(entry -> entry.role() == Layout.Role.PARAMETER)
                .toList();
        List<Values> points = IntStream.range(0, count)
                .mapToObj(
                        i -> draws.draw((int) ((long) i * draws.size() / count)).withAll(data))
                .toList();
        Map<Mass, Double> shifts = new LinkedHashMap<>();
        generator.weigh(points, withBounds).forEach((mass, logMasses) -> {
            double largest = 0;
            for (Layout.Entry entry : parameters) {
                for (int i = 0; i < entry.length(); i++) {
                    int element = i;
                    double shift = shift(
                            points.stream()
                                    .mapToDouble(
                                            point -> point.get(entry.name()).get(element))
                                    .toArray(),
                            logMasses);
                    largest = shift > largest ? shift : largest;
                }
            }
            shifts.put(mass, largest);
        });
        return shifts;
    }

    /** NaN for a constant. Points at which the mass could not be found are left out. */
    private static double shift(double[] values, double[] logMasses) {
        int[] known = IntStream.range(0, values.length)
                .filter(i -> Double.isFinite(logMasses[i]))
                .toArray();
        double mean = Arrays.stream(known).mapToDouble(i -> values[i]).average().orElse(0);
        double meanMass =
                Arrays.stream(known).mapToDouble(i -> logMasses[i]).average().orElse(0);
        double squares = 0;
        double products = 0;
        for (int i : known) {
            squares += (values[i] - mean) * (values[i] - mean);
            products += (values[i] - mean) * (logMasses[i] - meanMass);
        }
        return Math.abs(products) / Math.sqrt(squares * known.length);
    }
}
