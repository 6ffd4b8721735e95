package org.kemiri.internal.fitted;

import java.util.List;
import org.kemiri.Input;
import org.kemiri.NdArray;
import org.kemiri.Values;
import org.kemiri.internal.data.Keys;

/** Short hashes by which a fit knows its own rows again, without holding them. */
public final class Digests {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private Digests() {}

    /** The name of an input's digest among what a fit remembers. */
    public static String nameOf(Input input) {
        return "digest of " + input.name();
    }

    /** False if the fit has no digest to tell by. A size may be left out of {@code given}. */
    public static boolean agree(List<Input> inputs, Values given, Values fitted) {
        for (Input input : inputs) {
            NdArray now = given.find(input.name()).orElse(null);
            NdArray then = fitted.find(input.rank() == 0 ? input.name() : nameOf(input))
                    .orElse(null);
            if (then != null
                    && (now == null ? input.rank() > 0 : (input.rank() == 0 ? now : of(now)).get(0) != then.get(0))) {
                return false;
            }
        }
        return inputs.stream().anyMatch(input -> fitted.find(nameOf(input)).isPresent());
    }

    /** An index has the same digest however its labels are numbered. It has 52 bits, so that a real holds it. */
    public static NdArray of(NdArray value) {
        long[] ofLabels = new long[value.labels().size()];
        for (int i = 0; i < ofLabels.length; i++) {
            String label = value.labels().get(i);
            boolean isNumber = Keys.couldBePositions(NdArray.of(1).withLabels(List.of(label)));
            ofLabels[i] = isNumber ? Double.doubleToLongBits(Integer.parseInt(label)) : label.hashCode();
        }
        long hash = value.sizes().hashCode();
        for (int i = 0; i < value.length(); i++) {
            double number = value.get(i) + 0.0;
            long bits =
                    ofLabels.length > 0 && number >= 1 ? ofLabels[(int) number - 1] : Double.doubleToLongBits(number);
            hash = Long.rotateLeft((hash ^ bits ^ (bits >>> 32)) * MULTIPLIER, 29);
        }
        return NdArray.of((double) (hash >>> 12));
    }
}
