package org.kemiri.internal.ir;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A public static method of a public class, for generated code to call. Its scalar parameters and its result are
 * {@code double} or {@code int}. Any others come first: the generator of a random draw, the arrays of a kernel.
 */
public final class StaticMethod {
    private final Class<?> owner;
    private final String name;
    private final List<Class<?>> parameters;
    private volatile @Nullable Method method;

    private StaticMethod(Class<?> owner, String name, List<Class<?>> parameters) {
        this.owner = owner;
        this.name = name;
        this.parameters = parameters;
    }

    /** The method is looked up on first use. Its parameter types are needed only if its name is overloaded. */
    public static StaticMethod of(Class<?> owner, String name, Class<?>... parameters) {
        return new StaticMethod(owner, name, List.of(parameters));
    }

    public String name() {
        return name;
    }

    public Method reflect() {
        Method found = method;
        if (found == null) {
            List<Method> matches = new ArrayList<>();
            for (Method candidate : owner.getMethods()) {
                if (candidate.getName().equals(name)
                        && (parameters.isEmpty() || parameters.equals(List.of(candidate.getParameterTypes())))) {
                    matches.add(candidate);
                }
            }
            if (matches.size() != 1) {
                throw new IllegalStateException(matches.size() + " methods match " + owner.getName() + "." + name);
            }
            found = matches.get(0);
            method = found;
        }
        return found;
    }

    public Type resultType() {
        return reflect().getReturnType() == int.class ? Type.INT : Type.REAL;
    }

    /** Converts the scalar arguments to the method's types. */
    List<Node> convert(List<Node> arguments) {
        Class<?>[] types = reflect().getParameterTypes();
        int first = types.length - arguments.size();
        if (first < 0 || (first > 0 && types[first - 1].isPrimitive())) {
            throw new IllegalArgumentException(name + " does not take " + arguments.size() + " scalars");
        }
        List<Node> converted = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            converted.add(arguments.get(i).as(types[first + i] == int.class ? Type.INT : Type.REAL));
        }
        return converted;
    }

    /** Calls the method by reflection. A method with no result gives 0. */
    public double evaluate(double[] scalars, Object... leading) {
        Class<?>[] types = reflect().getParameterTypes();
        Object[] boxed = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            if (i < leading.length) {
                boxed[i] = leading[i];
            } else if (types[i] == int.class) {
                boxed[i] = (int) scalars[i - leading.length];
            } else {
                boxed[i] = scalars[i - leading.length];
            }
        }
        try {
            return reflect().invoke(null, boxed) instanceof Number result ? result.doubleValue() : 0;
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        }
    }
}
