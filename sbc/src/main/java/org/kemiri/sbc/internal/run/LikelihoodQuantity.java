package org.kemiri.sbc.internal.run;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.sbc.RunInfo;
import org.kemiri.sbc.internal.run.BoundScenario.Point;

/**
 * The quantity that exposes a posterior which ignores data, though every parameter's ranks are uniform.
 * It is taken from the source that owes least to the model's own density.
 *
 * @param evaluator gives NaN where the point does not fix the value; null if there is no such quantity
 * @param note says which source was used
 */
record LikelihoodQuantity(@Nullable Function<BoundScenario, ToDoubleFunction<Point>> evaluator, String note) {
    static final String POINTWISE = "log_lik";

    static LikelihoodQuantity choose(
            Settings settings, Scenarios scenarios, RankedElements columns, BoundScenario pilot) {
        if (settings.quantities.containsKey(RunInfo.LOG_LIKELIHOOD)) {
            return new LikelihoodQuantity(null, "log_likelihood is your own quantity.");
        }
        if (settings.excluded.contains(RunInfo.LOG_LIKELIHOOD)) return absent("it is excluded");
        for (String name : List.of(POINTWISE, RunInfo.LOG_LIKELIHOOD)) {
            if (columns.known().contains(name) && settings.program != null && scenarios.conditioning() == null) {
                return new LikelihoodQuantity(
                        binding -> sum(binding, name), "log_likelihood is the sum of the model's " + name + ".");
            }
        }
        if (settings.generatorProgram != null
                && scenarios.conditioning() == null
                && settings.given.names().isEmpty()) {
            try {
                return ofDraws(settings.generatorProgram, scenarios, columns, pilot);
            } catch (KemiriException underivable) {
                // The model's own terms are the next best, and the note says that they were used.
            }
        }
        if (settings.program == null) return absent("there is no model");
        if (!columns.knowsAllParameters()) return absent("an excluded parameter has no true value");
        try {
            Conditioning conditioning = scenarios.conditioning();
            if (conditioning != null) {
                return new LikelihoodQuantity(
                        binding -> {
                            ToDoubleFunction<double[]> density = conditioning.logLikelihood(
                                    binding.scenario().data());
                            return point ->
                                    point.position() == null ? Double.NaN : density.applyAsDouble(point.position());
                        },
                        "log_likelihood is the model's own terms.");
            }
            Program likelihood =
                    settings.program.likelihood(scenarios.simulated()).varying(scenarios.simulated());
            return new LikelihoodQuantity(
                    binding -> terms(likelihood, binding), "log_likelihood is the model's own terms.");
        } catch (KemiriException inseparable) {
            return absent(
                    String.valueOf(inseparable.getMessage()).lines().findFirst().orElse(""));
        }
    }

    private static LikelihoodQuantity absent(String reason) {
        return new LikelihoodQuantity(
                null, "log_likelihood is not ranked (" + reason + "), so a posterior that leaves data out may pass.");
    }

    private static ToDoubleFunction<Point> sum(BoundScenario binding, String name) {
        Layout.Entry entry = binding.layout().find(name).orElseThrow();
        int from = entry.offset();
        int to = from + entry.length();
        return point -> {
            double sum = 0;
            for (int i = from; i < to; i++) sum += point.row()[i];
            return sum;
        };
    }

    private static ToDoubleFunction<Point> terms(Program likelihood, BoundScenario binding) {
        ToDoubleFunction<double[]> density = likelihood
                .bind(binding.scenario().data(), binding.scenario().bindSeed())
                .newLogDensityValue();
        return point -> point.position() == null ? Double.NaN : density.applyAsDouble(point.position());
    }

    private static LikelihoodQuantity ofDraws(
            Program generator, Scenarios scenarios, RankedElements columns, BoundScenario pilot) {
        Map<String, String> modelNames = new HashMap<>();
        for (String name : columns.known()) {
            if (pilot.scenario().truth().find(name).isPresent()) modelNames.put(scenarios.outputName(name), name);
        }
        Set<String> data =
                scenarios.simulated().stream().map(scenarios::outputName).collect(Collectors.toSet());
        Program draws = generator.drawDensity(data, modelNames.keySet()).varying(data);
        Function<BoundScenario, ToDoubleFunction<Point>> evaluator = binding -> {
            Posterior target = draws.bind(
                    scenarios.asGeneratorData(binding.scenario()),
                    Purpose.BIND_GENERATOR.seed(binding.scenario().bindSeed(), 0));
            int[] sources = new int[target.dimension()];
            int next = 0;
            for (Layout.Entry entry : target.layout().entries()) {
                if (entry.role() != Layout.Role.PARAMETER) continue;
                int offset = binding.layout()
                        .find(modelNames.getOrDefault(entry.name(), ""))
                        .orElseThrow()
                        .offset();
                for (int i = 0, length = entry.length(); i < length; i++) sources[next++] = offset + i;
            }
            ToDoubleFunction<double[]> density = target.newLogDensityValue();
            double[] values = new double[sources.length];
            return point -> {
                for (int i = 0; i < values.length; i++) values[i] = point.row()[sources[i]];
                return density.applyAsDouble(values);
            };
        };
        ToDoubleFunction<Point> unused = evaluator.apply(pilot); // throws if it cannot be compiled or bound
        return new LikelihoodQuantity(evaluator, "log_likelihood is the density of the generator's draws.");
    }
}
