package org.kemiri.internal.model.builtin;

import org.kemiri.internal.dist.Family;
import org.kemiri.internal.dist.Univariate;
import org.kemiri.internal.dist.Vectorised;
import org.kemiri.internal.dist.registry.Families;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/** The density, the three distribution functions and the random draws of each univariate family. */
final class UnivariateDistributions implements Section {
    /** Ends the name of {@link Builtin#argumentChecks}. */
    static final String CHECKS = "__checks";

    @Override
    public Tensor value(Call call) {
        Builder builder = call.builder();
        if (call.name().endsWith(CHECKS)) {
            checkArguments(call);
            return Tensor.scalar(Node.of(0.0));
        }
        Family family = family(call);
        if (call.suffix().equals("rng")) {
            return Vectorised.draw(builder, family, call.arguments());
        }
        Tensor y = call.get(0);
        return Tensor.scalar(
                switch (call.suffix()) {
                    case "cdf" ->
                        Vectorised.logCdf(builder, family, y, call.rest()).exp();
                    case "lcdf" -> Vectorised.logCdf(builder, family, y, call.rest());
                    case "lccdf" -> Vectorised.logCcdf(builder, family, y, call.rest());
                    default -> Vectorised.logDensity(builder, family, y, call.rest(), call.droppable());
                });
    }

    @Override
    public void addTo(Variable cell, Call call) {
        Vectorised.addLogDensity(call.builder(), cell, family(call), call.get(0), call.rest(), call.droppable());
    }

    private static void checkArguments(Call call) {
        Builder builder = call.builder();
        Family family = Families.univariate(call.name().replace(CHECKS, ""));
        Node count = call.arguments().stream()
                .filter(argument -> argument.rank() > 0)
                .map(argument -> argument.size(0))
                .reduce(Node::min)
                .orElse(Node.of(1));
        builder.loop(
                count,
                i -> Univariate.checked(
                        builder,
                        family,
                        call.arguments().stream()
                                .map(argument -> argument.rank() == 0 ? argument.at(builder) : argument.at(builder, i))
                                .toList()));
    }

    private static Family family(Call call) {
        return Families.univariate(call.stem());
    }
}
