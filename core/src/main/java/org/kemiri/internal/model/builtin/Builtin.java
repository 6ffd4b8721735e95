package org.kemiri.internal.model.builtin;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.model.tree.Signature;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.tensor.Tensor;

/**
 * One overload of a built-in function or operator, which can emit itself.
 *
 * <p>A Stan value is a {@link Tensor} whose axes are its array dimensions, then its rows and columns. A vector and a row
 * vector have one axis each, and differ only in their Stan type. A complex value is two tensors: its real
 * part, then its imaginary part.
 */
public final class Builtin implements Signature {
    private final String name;
    private final List<Type> parameters;
    private final List<Boolean> dataOnly;
    private final Type result;
    private final Section section;

    Builtin(String name, List<Type> parameters, List<Boolean> dataOnly, Type result, Section section) {
        this.name = name;
        this.parameters = List.copyOf(parameters);
        this.dataOnly = List.copyOf(dataOnly);
        this.result = result;
        this.section = section;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<Type> parameters() {
        return parameters;
    }

    @Override
    public Type result() {
        return result;
    }

    @Override
    public boolean requiresData(int position) {
        return position < dataOnly.size() && dataOnly.get(position);
    }

    /** Whether it is an {@code _lpdf} or an {@code _lpmf}. */
    public boolean isDensity() {
        return name.endsWith("_lpdf") || name.endsWith("_lpmf");
    }

    /** Whether it works on containers element by element, as an operator other than a matrix product does. */
    public boolean isElementwise() {
        return section instanceof Operators
                || section instanceof ScalarFunctions
                || section instanceof CheckedFunctions
                || (section instanceof ComplexExtension extension
                        && extension.real().isElementwise())
                || (section instanceof ComplexFunctions && ComplexFunctions.ELEMENTWISE.contains(name));
    }

    /** The {@code _constrain} twin of a {@code _jacobian} function, which adds nothing to the target; else this. */
    public Builtin withoutJacobian() {
        String twin = name.replace("_jacobian", "_constrain");
        return twin.equals(name) ? this : new Builtin(twin, parameters, dataOnly, result, section);
    }

    /** For a univariate density: a function of all but the variate, which only checks those arguments. Else null. */
    public @Nullable Builtin argumentChecks() {
        if (!isDensity() || !(section instanceof UnivariateDistributions)) {
            return null;
        }
        String checks = Suffix.stem(name) + UnivariateDistributions.CHECKS;
        return new Builtin(checks, parameters.subList(1, parameters.size()), List.of(), result, section);
    }

    /**
     * Emits the checks, random draws and reductions of a call now. A scalar result is a finished value. A container may
     * be a recipe that reads the arguments again, or a view of their memory, so it must be used or copied before they
     * change, and never written to.
     *
     * @param arguments of exactly the types of {@link #parameters}; they may be recipes without effects
     * @param data for each argument, whether Stan counts it as data
     * @param dropConstants whether a density leaves out the terms that depend on data alone
     * @return the result, or the parts of a tuple or a complex value
     */
    public List<Tensor> emit(Builder builder, List<Tensor> arguments, List<Boolean> data, boolean dropConstants) {
        return settled(
                builder, section.emit(new Call(this, builder, settled(builder, arguments), data, dropConstants)));
    }

    /** Like {@link #emit} for a density, but adds each term straight to a cell, such as the target. */
    public void addTo(
            Builder builder, Variable cell, List<Tensor> arguments, List<Boolean> data, boolean dropConstants) {
        section.addTo(cell, new Call(this, builder, settled(builder, arguments), data, dropConstants));
    }

    /** Computes the scalars now. */
    private static List<Tensor> settled(Builder builder, List<Tensor> values) {
        List<Tensor> settled = new ArrayList<>();
        for (Tensor value : values) {
            settled.add(value.rank() == 0 ? value.copy(builder) : value);
        }
        return settled;
    }

    @Override
    public String toString() {
        return name + parameterList();
    }
}
