package org.kemiri.stan.internal.syntax;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kemiri.internal.model.tree.Constraint.Structure;
import org.kemiri.internal.model.tree.Type;

/** The words that Stan keeps for itself. */
final class Keywords {
    /** The keyword of each scalar, vector and matrix type, constrained or not. */
    static final Map<String, Type> TYPES = new HashMap<>();

    static final Map<String, Structure> STRUCTURES = new HashMap<>();

    /** Reserved today, but names in programs written before. */
    static final Set<String> RESERVED_SINCE =
            Set.of("array", "tuple", "lower", "upper", "offset", "multiplier", "jacobian", "profile");

    private static final Set<String> RESERVED =
            Set.of(("functions data transformed parameters model generated quantities if then else for in"
                            + " while repeat until break continue return print reject fatal_error target void"
                            + " true false struct typedef export auto extern var static")
                    .split(" ", -1));

    static {
        for (Type type : List.of(Type.INT, Type.REAL, Type.VECTOR, Type.ROW_VECTOR, Type.MATRIX)) {
            TYPES.put(type.toString(), type);
            TYPES.put(type.asComplex().toString(), type.asComplex());
        }
        for (Structure structure : EnumSet.complementOf(EnumSet.of(Structure.NONE))) {
            String keyword = structure.keyword();
            boolean isMatrix = keyword.endsWith("matrix") || keyword.startsWith("cholesky");
            TYPES.put(keyword, isMatrix ? Type.MATRIX : Type.VECTOR);
            STRUCTURES.put(keyword, structure);
        }
    }

    private Keywords() {}

    static boolean isReserved(String word) {
        return RESERVED.contains(word) || TYPES.containsKey(word);
    }
}
