package org.kemiri.internal.data;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Measures labels that spell numbers or times, and spells those that lie between them. */
interface Ruler {
    /** Null if the label is not of this kind. */
    @Nullable
    BigDecimal measure(String label);

    String spell(BigDecimal measure);

    /** What one step would usually be, such as a day. */
    BigDecimal unit();

    /** A ruler that measures all the labels, if there is one. */
    static @Nullable Ruler of(List<String> labels) {
        Ruler times = labels.isEmpty() ? null : TimeRuler.of(labels);
        return times != null || labels.isEmpty() ? times : NumberRuler.of(labels);
    }
}
