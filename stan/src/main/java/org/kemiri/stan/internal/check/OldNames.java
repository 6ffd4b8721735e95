package org.kemiri.stan.internal.check;

import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.code.Overloads;

/** The functions that Stan has renamed. */
final class OldNames {
    private static final Map<String, String> RENAMED = Map.of(
            "fabs", "abs",
            "cov_exp_quad", "gp_exp_quad_cov",
            "multiply_log", "lmultiply",
            "binomial_coefficient_log", "lchoose",
            "get_lp", "target");

    private OldNames() {}

    /** Today's name for one that no longer exists, or null if it never did. */
    static @Nullable String modern(String name, Overloads overloads) {
        if (RENAMED.containsKey(name)) {
            return RENAMED.get(name);
        }
        return Stream.of(
                        name.replaceFirst("_ccdf_log$", "_lccdf"),
                        name.replaceFirst("_cdf_log$", "_lcdf"),
                        name.replaceFirst("_log$", "_lpdf"),
                        name.replaceFirst("_log$", "_lpmf"))
                .filter(overloads::has)
                .findFirst()
                .orElse(null);
    }
}
