package org.kemiri.sbc.internal.run;

import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import org.kemiri.Layout;
import org.kemiri.NdArray;
import org.kemiri.Values;

/**
 * One simulated world.
 *
 * @param data the design, with the simulated data in place
 * @param truth the generator's other outputs, under the model's names
 * @param bindSeed serves random draws in {@code transformed data}
 */
public record Scenario(int number, Values data, Values truth, long bindSeed, int rejections) {
    /** The generator's value of one of the model's variables, if it gives one. */
    public Optional<NdArray> trueValue(Layout.Entry entry) {
        NdArray value = truth.find(entry.name()).orElse(null);
        if (value == null || value.sizes().equals(entry.sizes())) return Optional.ofNullable(value);
        // R's JSON writers box scalars and unbox arrays of one, so those shapes stand for each other.
        if (value.length() > 1 || value.length() != entry.length()) {
            throw new UserCode.Failure("in simulation " + number + ", the true " + entry.name() + " has sizes "
                    + value.sizes() + ", but the model's has sizes " + entry.sizes());
        }
        return Optional.of(NdArray.of(entry.sizes(), value.toDoubles(), value.isInteger()));
    }

    /** With other values at some elements of one data variable. Elements past its end are skipped. */
    Scenario withElements(String name, int[] elements, IntToDoubleFunction value) {
        NdArray old = data.get(name);
        double[] values = old.toDoubles();
        boolean integer = old.isInteger();
        for (int element : elements) {
            if (element >= values.length) continue;
            values[element] = value.applyAsDouble(element);
            integer &= values[element] == Math.rint(values[element]);
        }
        NdArray changed = NdArray.of(old.sizes(), values, integer).withLabels(old.labels());
        return new Scenario(number, data.with(name, changed), truth, bindSeed, rejections);
    }

    /** Leaves it to the model to compute these variables. */
    Scenario withoutTruths(Set<String> names) {
        Values rest = truth;
        for (String name : names) rest = rest.without(name);
        return new Scenario(number, data, rest, bindSeed, rejections);
    }
}
