package org.kemiri.internal.model.builtin;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.model.tree.Type;

/** Stan's rule for applying a function of scalars to containers. */
final class Elementwise {
    private Elementwise() {}

    /** Containers must have one shape, except that an array of ints may go with any container of its rank. */
    static @Nullable Builtin match(
            String name, List<String> scalars, List<Type> arguments, Type result, Section section) {
        List<Type> parameters = new ArrayList<>();
        Type shape = Type.INT;
        for (int i = 0; i < scalars.size(); i++) {
            boolean wantsComplex = scalars.get(i).equals("complex");
            Type argument = wantsComplex ? arguments.get(i).realPart() : arguments.get(i);
            boolean wantsInt = scalars.get(i).equals("int");
            if (!argument.isNumeric() || (wantsInt && !argument.isIntegral())) {
                return null;
            }
            Type parameter = wantsInt ? argument : argument.asReal();
            parameters.add(wantsComplex ? parameter.asComplex() : parameter);
            if (parameter.isScalar()) {
                continue;
            } else if (shape.isScalar() || (shape.isIntegral() && shape.rank() == parameter.rank())) {
                shape = parameter;
            } else if (wantsInt ? shape.rank() != parameter.rank() : !parameter.promotesTo(shape)) {
                return null;
            }
        }
        Type whole = result == Type.INT ? shape : result == Type.REAL ? shape.asReal() : shape.asComplex();
        return new Builtin(name, parameters, List.of(), whole, section);
    }
}
