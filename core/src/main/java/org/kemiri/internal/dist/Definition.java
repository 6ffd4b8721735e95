package org.kemiri.internal.dist;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.transform.Structure;

/** What the front ends know of any family. Types are written as in the tables of built-in functions. */
public interface Definition {
    /** As Stan spells it. */
    String name();

    /** The types of the variate and then the arguments, such as {@code ints, vector}. Other overloads follow a semicolon. */
    String operands();

    /** The signature of its draws, such as {@code vector => int}; empty if it has none. */
    String draws();

    boolean hasCdf();

    default boolean isDiscrete() {
        return operands().startsWith("int");
    }

    /** Whether the density repeats on each turn of a circle, of which the support is one. */
    default boolean isPeriodic() {
        return false;
    }

    /** The rank of one variate, and then of what each argument gives to one variate. */
    default List<Integer> ranks() {
        List<Integer> ranks = new ArrayList<>();
        for (String type : operands().split(";", 2)[0].split(",", -1)) {
            ranks.add(type.contains("matrix") ? 2 : type.contains("vector") || type.contains("[]") ? 1 : 0);
        }
        return ranks;
    }

    /** The kind of parameter on which it has a density, if that needs a special one. */
    default Structure home() {
        return Structure.NONE;
    }

    /** Whether a draw's first argument is the order of its matrix, which the density reads off the variate. */
    default boolean drawTakesOrder() {
        return draws().startsWith("int,");
    }

    /** Whether a draw's last argument is its total count, likewise. */
    default boolean drawTakesTotal() {
        return draws().endsWith(", int => int[]");
    }
}
