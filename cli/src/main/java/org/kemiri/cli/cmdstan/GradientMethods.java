package org.kemiri.cli.cmdstan;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.kemiri.DataException;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.LogDensity;
import org.kemiri.ModelException;
import org.kemiri.NdArray;
import org.kemiri.Posterior;
import org.kemiri.Values;
import org.kemiri.io.DataFiles;
import org.kemiri.io.draws.SavedPositions;
import org.kemiri.io.draws.StanCsv;
import org.kemiri.io.internal.csv.StanCsvWriter;
import org.kemiri.sampler.Chain;
import org.kemiri.sampler.Sampler;
import org.kemiri.sampler.Warmup;

/** {@code method=log_prob} and {@code method=diagnose}, which show the density and its gradient at given points. */
final class GradientMethods {
    private static final String POINTS = "params_r";

    private GradientMethods() {}

    static boolean logProb(MethodStart call) {
        String unconstrained = call.arguments.text("unconstrained_params");
        String constrained = call.arguments.text("constrained_params");
        if (unconstrained.isEmpty() == constrained.isEmpty()) {
            throw new KemiriException(
                    "log_prob needs exactly one of unconstrained_params=FILE and constrained_params=FILE");
        }
        Path file = call.caller.path(unconstrained + constrained);
        call.files.requireDifferent(call.files.output(call.arguments.text("output.file"), 0), file);
        Posterior target = call.arguments.flag("jacobian") ? call.posterior : call.posterior.withoutJacobian();
        LogDensity density = target.newDensity();
        double[] gradient = new double[target.dimension()];
        List<String> header = new ArrayList<>(List.of("lp__"));
        header.addAll(call.coordinates("g_"));
        try (StanCsvWriter csv = call.openOutput(0)) {
            csv.header(header);
            Consumer<double[]> evaluate = position -> {
                double value = density.evaluate(position, gradient);
                if (Double.isNaN(value)) {
                    // Merged rows can make NaN of an overflow that the program as written takes to minus infinity.
                    value = target.interpreted().newDensity().evaluate(position, gradient);
                }
                Optional<String> rejection = Double.isFinite(value) ? Optional.empty() : target.explain(position);
                if (rejection.isPresent()) {
                    throw new ModelException(rejection.get());
                }
                csv.add(value).add(gradient).endRow();
            };
            if (constrained.isEmpty()) {
                forEachUnconstrained(file, target.dimension(), evaluate);
            } else if (constrained.endsWith(".csv")) {
                new SavedPositions(StanCsv.open(file).withWarmup(), target).forEach(evaluate);
            } else {
                evaluate.accept(unconstrain(file, target));
            }
        }
        return true;
    }

    /** Compares the gradient at the initial point with central differences. */
    static boolean diagnose(MethodStart call) {
        double step = call.arguments.real("epsilon");
        double[] position = Chain.start(call.posterior, Sampler.fixed(), call.init(0), Warmup.of(0), call.chainSeed(0))
                .position()
                .clone();
        LogDensity density = call.posterior.newDensity();
        double[] gradient = new double[position.length];
        double[] unused = new double[position.length];
        List<String> lines = new ArrayList<>(List.of(
                "",
                " Log probability=" + Text.number(density.evaluate(position, gradient)),
                "",
                " param idx           value           model     finite diff           error"));
        boolean agree = true;
        for (int i = 0; i < position.length; i++) {
            double value = position[i];
            position[i] = value + step;
            double above = density.evaluate(position, unused);
            position[i] = value - step;
            double difference = (above - density.evaluate(position, unused)) / (2 * step);
            position[i] = value;
            agree &= Math.abs(gradient[i] - difference) <= call.arguments.real("error");
            lines.add(Text.right(i, 10)
                    + Text.right(value, 16)
                    + Text.right(gradient[i], 16)
                    + Text.right(difference, 16)
                    + Text.right(gradient[i] - difference, 16));
        }
        call.out.println("TEST GRADIENT MODE");
        lines.forEach(call.out::println);
        try (StanCsvWriter csv = call.openOutput(0)) {
            csv.comments(lines);
        }
        return agree;
    }

    private static void forEachUnconstrained(Path file, int dimension, Consumer<double[]> action) {
        NdArray points = DataFiles.read(file, POINTS::equals)
                .find(POINTS)
                .orElseThrow(() -> new DataException(file + " has no " + POINTS));
        List<Integer> sizes = points.sizes();
        int count = sizes.size() == 2 ? sizes.get(0) : 1;
        if (sizes.size() > 2 || points.length() != (long) count * dimension) {
            throw new DataException(
                    file + ": " + POINTS + " has sizes " + sizes + ", but a point has " + dimension + " coordinates");
        }
        double[] position = new double[dimension];
        for (int point = 0; point < count; point++) {
            int first = point;
            Arrays.setAll(position, i -> points.get(first + i * count));
            action.accept(position);
        }
    }

    static double[] unconstrain(Path file, Posterior target) {
        Values values = DataFiles.read(file);
        for (Layout.Entry entry : target.layout().entries()) {
            if (entry.role() == Layout.Role.PARAMETER
                    && entry.length() > 0
                    && values.find(entry.name()).isEmpty()) {
                throw new DataException(file + " has no value for the parameter " + entry.name());
            }
        }
        return target.unconstrain(values, new double[target.dimension()]);
    }
}
