package org.kemiri;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An immutable map from variable to value: data, a simulated truth or a single draw. Arrays are copied in. */
public final class Values {
    private static final Values EMPTY = new Values(Map.of());

    private final Map<String, NdArray> byName;

    private Values(Map<String, NdArray> byName) {
        this.byName = Collections.unmodifiableMap(byName);
    }

    public static Values empty() {
        return EMPTY;
    }

    public static Values of(Map<String, NdArray> byName) {
        return new Values(new LinkedHashMap<>(byName));
    }

    public Values with(String name, NdArray value) {
        return withAll(new Values(Map.of(name, value)));
    }

    /** These values and {@code others}, which win where both have a name. */
    public Values withAll(Values others) {
        Map<String, NdArray> merged = new LinkedHashMap<>(byName);
        merged.putAll(others.byName);
        return new Values(merged);
    }

    public Set<String> names() {
        return byName.keySet();
    }

    public Optional<NdArray> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** @throws DataException if there is no such value */
    public NdArray get(String name) {
        return find(name).orElseThrow(() -> new DataException("there is no value named " + name + " among " + names()));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Values that && byName.equals(that.byName);
    }

    @Override
    public int hashCode() {
        return byName.hashCode();
    }

    @Override
    public String toString() {
        return byName.toString();
    }
}
