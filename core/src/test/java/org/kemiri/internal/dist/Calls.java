package org.kemiri.internal.dist;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.kemiri.internal.dist.registry.Families;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Formula;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.tensor.Tensor;

/** A family's functions of one point: the variate, then the arguments. */
final class Calls {
    enum Kind {
        DENSITY,
        LOWER,
        UPPER
    }

    private Calls() {}

    static Formula of(String name, Kind kind) {
        Family family = Families.univariate(name);
        return new Formula(size(family), (builder, x) -> emit(builder, family, kind, scalars(family, x)));
    }

    static int size(Family family) {
        return 1 + family.parameters().size();
    }

    static boolean isInteger(Family family, int position) {
        return position == 0
                ? family.isDiscrete()
                : family.parameters().get(position - 1).isInteger();
    }

    static List<Node> typed(Family family, Node[] x) {
        List<Node> values = new ArrayList<>();
        for (int i = 0; i < size(family); i++) {
            values.add(isInteger(family, i) ? x[i].toInt() : x[i]);
        }
        return values;
    }

    static List<Tensor> scalars(Family family, Node[] x) {
        return typed(family, x).stream().map(Tensor::scalar).toList();
    }

    static Univariate distribution(Builder builder, Family family, Node[] x) {
        return Univariate.checked(builder, family, typed(family, x).subList(1, size(family)));
    }

    static Node emit(Builder builder, Family family, Kind kind, List<Tensor> operands) {
        List<Tensor> arguments = operands.subList(1, operands.size());
        return switch (kind) {
            case DENSITY -> Vectorised.logDensity(builder, family, operands.get(0), arguments, null);
            case LOWER -> Vectorised.logCdf(builder, family, operands.get(0), arguments);
            case UPPER -> Vectorised.logCcdf(builder, family, operands.get(0), arguments);
        };
    }

    static double[] numbers(String text) {
        return Arrays.stream(text.trim().split(" +"))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }
}
