package org.kemiri.sbc.internal.run;

import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.random.RandomGenerator;
import org.kemiri.DataException;
import org.kemiri.Layout;
import org.kemiri.LogDensity;
import org.kemiri.NdArray;
import org.kemiri.Target;
import org.kemiri.Values;
import org.kemiri.sbc.Backend;

/** Stands in for a model when there is only a backend: a position is a draw's values laid end to end. */
record DrawSpace(Layout layout) implements Target {
    /** Learns the variables from the first draw that the backend manages. */
    static DrawSpace of(Backend backend, List<Scenario> pilots, RandomGenerator rng) {
        UserCode.Failure first = null;
        for (Scenario pilot : pilots) {
            try {
                return of(
                        UserCode.call(
                                "the backend",
                                pilot.number(),
                                () -> backend.sample(pilot.data(), rng).next()),
                        pilot);
            } catch (UserCode.Failure e) {
                if (first == null) first = e;
            }
        }
        throw Objects.requireNonNull(first);
    }

    private static DrawSpace of(Values draw, Scenario pilot) {
        Layout.Builder layout = new Layout.Builder();
        for (String name : new TreeSet<>(draw.names())) {
            if (pilot.data().find(name).isPresent()) continue;
            layout.add(
                    name,
                    Layout.Role.PARAMETER,
                    draw.get(name).isInteger(),
                    draw.get(name).sizes());
        }
        return new DrawSpace(layout.build());
    }

    @Override
    public int dimension() {
        return layout.width();
    }

    @Override
    public LogDensity newDensity() {
        throw new UnsupportedOperationException("a backend has no density");
    }

    @Override
    public double[] unconstrain(Values values, double[] fallback) {
        double[] position = fallback.clone();
        for (Layout.Entry entry : layout.entries()) {
            NdArray value = values.find(entry.name()).orElse(null);
            if (value == null) continue;
            if (!value.sizes().equals(entry.sizes())) {
                throw new DataException(entry.name() + " has sizes " + value.sizes() + ", but had " + entry.sizes());
            }
            System.arraycopy(value.toDoubles(), 0, position, entry.offset(), entry.length());
        }
        return position;
    }
}
