package org.kemiri.sampler.internal.rescale;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.kemiri.sampler.internal.map.Scale;
import org.kemiri.sampler.internal.map.Spreads;

/** Numbers the distinct products of scales that one map needs. */
final class SpreadTable {
    private final Map<List<Scale>, Integer> indices = new LinkedHashMap<>();

    int indexOf(List<Scale> product) {
        return indices.computeIfAbsent(product, unseen -> indices.size());
    }

    Spreads at(double[] reference) {
        return new Spreads(List.copyOf(indices.keySet()), reference);
    }
}
