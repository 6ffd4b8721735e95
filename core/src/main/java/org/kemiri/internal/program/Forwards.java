package org.kemiri.internal.program;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.LogDensity;
import org.kemiri.ModelException;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Recorder;
import org.kemiri.Values;
import org.kemiri.internal.audit.Derived;
import org.kemiri.internal.audit.Mass;
import org.kemiri.internal.compile.Binding;
import org.kemiri.internal.compile.Compilation;
import org.kemiri.internal.compile.Evaluator;
import org.kemiri.internal.compile.RowWriter;
import org.kemiri.internal.ir.Source;

/** What a derived generator does besides its one procedure: it draws a block by MCMC, and checks the likelihood's mass. */
final class Forwards {
    private static final int TRIALS = 7;

    /** Log masses that differ by more than this differ by more than their numerical error. */
    private static final double SAME_MASS = 0.01;

    private final Source source;

    /** Whether a draw that the model rejects is made again. */
    final boolean redraws;

    // What the last data set showed. Simulations bind the same one many times.
    private @Nullable Values preparedFor;
    private @Nullable BlockPrior block;
    private @Nullable String refusal;

    private @Nullable Scales scales;

    private record Scales(Program program, List<Mass> masses) {}

    Forwards(Source source, boolean redraws) {
        this.source = source;
        this.redraws = redraws;
    }

    /** @throws ModelException if these data show that the generator would be wrong */
    Recorder recorder(
            Binding binding, Values data, boolean interpreted, Consumer<String> printer, Consumer<String> rejections) {
        boolean checksMass =
                source.derivation().filter(Source.Derivation::checksMass).isPresent();
        BlockPrior tuned = binding.dimension() > 0 || checksMass ? prepare(binding, data, checksMass) : null;
        return recorder(binding, tuned, interpreted, printer, rejections);
    }

    private Recorder recorder(
            Binding binding,
            @Nullable BlockPrior tuned,
            boolean interpreted,
            Consumer<String> printer,
            Consumer<String> rejections) {
        var writer = new RowWriter(binding, interpreted, printer, rejections, redraws);
        if (tuned == null) {
            return writer;
        }
        LogDensity density = density(binding);
        return (unused, rng, row) -> writer.record(() -> tuned.draw(density, rng), rng, row);
    }

    private static LogDensity density(Binding binding) {
        return new Evaluator(binding, Compilation.Task.DENSITY, false, line -> {});
    }

    private synchronized @Nullable BlockPrior prepare(Binding binding, Values data, boolean checksMass) {
        if (!Objects.equals(data, preparedFor)) {
            preparedFor = null;
            block = binding.dimension() == 0
                    ? null
                    : BlockPrior.of(density(binding), binding.dimension()).orElse(null);
            refusal = binding.dimension() > 0 && block == null
                    ? unmixed(binding)
                    : checksMass ? imbalance(binding, data) : null;
            preparedFor = data;
        }
        if (refusal != null) {
            throw new ModelException(refusal);
        }
        return block;
    }

    private static String unmixed(Binding binding) {
        String names =
                binding.coordinates().entries().stream().map(Layout.Entry::name).collect(Collectors.joining(", "));
        return Derived.REFUSAL + "MCMC does not converge on the prior of " + names + "\n  It may be improper, or have a"
                + " funnel or several modes. Tighten it, or write a generator and pass it with --generator.";
    }

    /** The message of a mass that differs between a few draws of the prior. The extremes may be past the arithmetic. */
    private @Nullable String imbalance(Binding binding, Values data) {
        List<String> failures = new ArrayList<>();
        Recorder recorder = recorder(binding, block, false, line -> {}, failures::add);
        var rng = new SplittableRandom(0);
        double[] row = new double[binding.layout().width()];
        List<Values> points = new ArrayList<>();
        for (int trial = 0; trial < 3 * TRIALS && points.size() < TRIALS; trial++) {
            failures.clear();
            try {
                recorder.record(new double[0], rng, row);
            } catch (ModelException failed) {
                if (isRefusal(failed)) {
                    return failed.getMessage(); // the draws that pass would pass by chance
                }
                continue; // a crash, which the simulation that meets it reports
            }
            if (failures.isEmpty()) {
                points.add(data.withAll(binding.layout().values(row)));
            }
        }
        for (Map.Entry<Mass, double[]> mass : weigh(points, false).entrySet()) {
            double[] sorted = Arrays.stream(mass.getValue())
                    .filter(Double::isFinite)
                    .sorted()
                    .toArray();
            if (sorted.length > 3 && sorted[sorted.length - 2] - sorted[1] > SAME_MASS) {
                return mass.getKey().message();
            }
        }
        return null;
    }

    /** See {@link Derived#weigh}. */
    synchronized Map<Mass, double[]> weigh(List<Values> points, boolean withBounds) {
        Source.Derivation derivation = source.derivation().orElse(null);
        Map<Mass, double[]> logMasses = new LinkedHashMap<>();
        if (derivation == null || !(withBounds || derivation.hasMasses())) {
            return logMasses;
        } else if (scales == null) {
            Source.Weighing weighing = derivation.weighing().get();
            scales =
                    new Scales(CompiledProgram.of(weighing.source()).varying(weighing.parameters()), weighing.masses());
        }
        scales.masses.stream()
                .filter(mass -> withBounds || mass.kind() != Mass.Kind.BOUNDED)
                .forEach(mass -> logMasses.put(mass, new double[points.size()]));
        for (int i = 0; i < points.size() && !logMasses.isEmpty(); i++) {
            Values outputs = outputs(scales.program, points.get(i));
            for (Map.Entry<Mass, double[]> mass : logMasses.entrySet()) {
                mass.getValue()[i] = outputs.find(mass.getKey().output())
                        .map(value -> value.get(0))
                        .orElse(Double.NaN);
            }
        }
        mergeIfBalanced(logMasses, points.size());
        return logMasses;
    }

    /** One outcome's terms may hold the factor that normalises another's, as those of competing risks do. */
    private static void mergeIfBalanced(Map<Mass, double[]> logMasses, int count) {
        double[] total = new double[count];
        logMasses.forEach((mass, part) -> {
            if (mass.kind() == Mass.Kind.TERMS) {
                Arrays.setAll(total, i -> total[i] + part[i]);
            }
        });
        var range = Arrays.stream(total).filter(Double::isFinite).summaryStatistics();
        if (2 * range.getCount() > count && range.getMax() - range.getMin() < SAME_MASS) {
            logMasses.replaceAll((mass, part) -> mass.kind() == Mass.Kind.TERMS ? total : part);
        }
    }

    /** None if the run fails. Every point gets the same random numbers, since a series is weighed along a draw. */
    private static Values outputs(Program weighing, Values point) {
        try {
            List<String> failures = new ArrayList<>();
            Posterior bound = weighing.bind(point).onRejection(failures::add);
            double[] row = bound.row(new double[0], new SplittableRandom(0));
            return failures.isEmpty() ? bound.layout().values(row) : Values.empty();
        } catch (KemiriException failed) {
            if (isRefusal(failed)) {
                throw failed;
            }
            return Values.empty();
        }
    }

    private static boolean isRefusal(KemiriException failure) {
        return String.valueOf(failure.getMessage()).contains(Derived.REFUSAL);
    }
}
