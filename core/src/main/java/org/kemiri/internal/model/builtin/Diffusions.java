package org.kemiri.internal.model.builtin;

import org.kemiri.internal.dist.multivariate.Multivariate;
import org.kemiri.internal.dist.multivariate.Wiener;
import org.kemiri.internal.tensor.Tensor;

/** The Wiener functions that are not named as a family's are. */
final class Diffusions implements Section {
    @Override
    public String table() {
        return """
            wiener_lcdf_unnorm wiener_lccdf_unnorm: reals, reals, reals, reals, reals => real; reals, reals, reals, reals, reals, data real => real
            wiener_lcdf_unnorm wiener_lccdf_unnorm: reals, reals, reals, reals, reals, reals, reals, reals => real
            wiener_lcdf_unnorm wiener_lccdf_unnorm: reals, reals, reals, reals, reals, reals, reals, reals, data real => real
            wiener_rng: reals, reals, reals, reals => real draws
            """;
    }

    @Override
    public Tensor value(Call call) {
        Multivariate function =
                new Multivariate(call.name(), call.name().contains("lccdf") ? Wiener.UPPER_TAIL : Wiener.LOWER_TAIL);
        return call.name().endsWith("_rng")
                ? function.draw(call.builder(), call.arguments())
                : Tensor.scalar(function.logDensity(call.builder(), call.get(0), call.rest()));
    }
}
