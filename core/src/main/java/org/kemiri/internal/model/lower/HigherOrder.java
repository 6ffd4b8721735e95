package org.kemiri.internal.model.lower;

import java.util.List;
import org.kemiri.internal.model.tree.Signature;
import org.kemiri.internal.model.tree.Type;

/**
 * One overload of a built-in that takes a user's function.
 *
 * @param firstSetting the position of the first of its tolerances and limits
 * @param settings how many of those it has
 */
record HigherOrder(String name, Kind kind, List<Type> parameters, Type result, int firstSetting, int settings)
        implements Signature {
    /** The families. The older ones hand the function a fixed list of arguments, and have their settings last. */
    enum Kind {
        ODE(false),
        OLD_ODE(true),
        ROOT(false),
        OLD_ROOT(true),
        INTEGRAL(false),
        OLD_INTEGRAL(true),
        REDUCTION(false),
        MAP(true);

        final boolean isFixed;

        Kind(boolean isFixed) {
            this.isFixed = isFixed;
        }
    }

    /** The position of the first argument that is handed on to the function. */
    int firstPassed() {
        return kind.isFixed ? firstSetting - (kind == Kind.MAP ? 4 : 3) : firstSetting + settings;
    }

    int endOfPassed() {
        return kind.isFixed ? firstSetting : parameters.size();
    }

    @Override
    public boolean requiresData(int position) {
        if (position < firstPassed() || position >= endOfPassed()) {
            return position >= firstSetting;
        } else if (kind.isFixed) {
            return position >= endOfPassed() - 2;
        }
        Signature function = ((Type.Function) parameters.get(0)).signature();
        return function.requiresData(function.parameters().size() - (endOfPassed() - position));
    }
}
