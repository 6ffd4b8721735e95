package org.kemiri.sbc.internal.run;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kemiri.Input;
import org.kemiri.KemiriException;
import org.kemiri.NdArray;
import org.kemiri.Program;
import org.kemiri.internal.audit.Derived;
import org.kemiri.sbc.internal.report.Blame;
import org.kemiri.util.internal.Quantiles;

/** Finds whose fault it is that a simulation failed, and gives the reason with that {@link Blame}. */
public record Mishaps(@Nullable Program program, Scenarios scenarios) {
    /** Whether a model, as it simulated itself, met a bug of its own and not a limit of the derivation. */
    static boolean isCrash(KemiriException failure) {
        return failure.isFatalError() && !String.valueOf(failure.getMessage()).contains(Derived.REFUSAL);
    }

    String ofGenerator(KemiriException failure) {
        String reason = String.valueOf(failure.getMessage());
        return (!scenarios.origin().isIndependent() && isCrash(failure) ? Blame.CRASH : Blame.GENERATOR).mark(reason);
    }

    /** Whether binding failed because the model's declarations refuse sound data. */
    public boolean isRefusal(KemiriException failure, Scenario scenario) {
        return scenarios.origin().isIndependent()
                && !failure.isFatalError()
                && !failure.isLimit()
                && isFinite(scenario)
                && !isRounding(scenario);
    }

    String ofBinding(KemiriException failure, Scenario scenario) {
        return isRefusal(failure, scenario)
                ? Blame.REFUSAL.mark(String.valueOf(failure.getMessage()))
                : ofFit(failure, scenario);
    }

    String ofFit(KemiriException failure, Scenario scenario) {
        String reason = String.valueOf(failure.getMessage());
        Optional<String> broken = inputs().stream()
                .filter(input -> !input.allowsMissing() && scenarios.simulated().contains(input.name()))
                .map(Input::name)
                .filter(name ->
                        Arrays.stream(scenario.data().get(name).toDoubles()).anyMatch(Double::isNaN))
                .findFirst();
        if (broken.isPresent()) return Blame.GENERATOR.mark("it made NaN in " + broken.get());
        return (failure.isFatalError() ? Blame.CRASH : Blame.NOBODY).mark(reason);
    }

    private List<Input> inputs() {
        return program == null ? List.of() : program.inputs();
    }

    /** A right generator with wide priors may overflow. */
    private boolean isFinite(Scenario scenario) {
        return scenarios.simulated().stream()
                .flatMapToDouble(name -> Arrays.stream(scenario.data().get(name).toDoubles()))
                .allMatch(Double::isFinite);
    }

    /** Whether the model accepts data that differ from these only by rounding. */
    private boolean isRounding(Scenario scenario) {
        return inputs().stream()
                .filter(input -> !input.integer() && scenarios.simulated().contains(input.name()))
                .map(Input::name)
                .anyMatch(name -> RoundedCopies.neighbours(scenario.data().get(name), usualSize(name))
                        .anyMatch(neighbour -> accepts(scenario, name, neighbour)));
    }

    /** The median, over the pilots, of the largest magnitude. */
    private double usualSize(String name) {
        double[] sizes = scenarios.pilots().stream()
                .mapToDouble(pilot -> Arrays.stream(pilot.data().get(name).toDoubles())
                        .map(Math::abs)
                        .max()
                        .orElse(0))
                .toArray();
        return Quantiles.median(sizes);
    }

    private boolean accepts(Scenario scenario, String name, NdArray value) {
        try {
            Objects.requireNonNull(program).bind(scenario.data().with(name, value), scenario.bindSeed());
            return true;
        } catch (KemiriException stillRefused) {
            return false;
        }
    }
}
