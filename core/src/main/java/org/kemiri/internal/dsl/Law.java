package org.kemiri.internal.dsl;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Tensor;

/** The distribution of a whole variable, and the code for each thing that is done with one. Immutable. */
public abstract sealed class Law permits ElementLaw, JointLaw {
    /** What constraining a parameter adds to the target. */
    enum Adds {
        NOTHING,
        PRIOR,
        PRIOR_AND_JACOBIAN
    }

    private final String name;
    private final List<Term> arguments;
    private final List<? extends Law> parts;

    /** @param parts the laws that this one is made of */
    Law(String name, List<Term> arguments, List<? extends Law> parts) {
        this.name = name;
        this.arguments = List.copyOf(arguments);
        this.parts = List.copyOf(parts);
    }

    /** Every term that the law reads. */
    final List<Term> terms() {
        List<Term> terms = new ArrayList<>(arguments);
        for (Law part : parts) {
            terms.addAll(part.terms());
        }
        return terms;
    }

    /** This law and all that it is made of. */
    final List<Law> withParts() {
        List<Law> all = new ArrayList<>(List.of(this));
        for (Law part : parts) {
            all.addAll(part.withParts());
        }
        return all;
    }

    /** The terms that a draw reads. */
    List<Term> termsOfDraw() {
        return terms();
    }

    /** Arguments that may be infinite. */
    List<Term> limits() {
        return List.of();
    }

    /** The arguments of a series' lambdas. */
    List<Term> symbols() {
        return List.of();
    }

    /** The axes whose positions the law ties together, so that they must be the same in a prediction. */
    List<Axis> spans(List<Axis> axes) {
        return List.of();
    }

    public Type type() {
        return parts.isEmpty() ? Type.REAL : parts.get(0).type();
    }

    /** The axis whose positions are the law's values. */
    public @Nullable Axis range() {
        return parts.isEmpty() ? null : parts.get(0).range();
    }

    boolean canBeNonCentred() {
        return false;
    }

    /** Throws unless a variable along {@code axes} can have this law. */
    void checkAxes(String variable, List<Axis> axes) {
        for (Term argument : arguments) {
            checkFits(argument, variable, axes);
        }
        for (Law part : parts) {
            part.checkAxes(variable, axes);
        }
    }

    final void checkFits(Term argument, String variable, List<Axis> axes) {
        if (!At.fits(argument.axes(), axes)) {
            throw Mistake.of(variable + (axes.isEmpty() ? " is a single number" : " lies along " + axes) + ", but "
                    + argument + ", an argument of " + name + ", lies along " + argument.axes()
                    + ". To look a group's value up for each row, use at(index)");
        }
    }

    /** The number of trailing axes that make up one observation. */
    abstract int rank();

    /** While binding: checks the arguments that are data, and the observations if they are given. */
    abstract void checkData(Scope scope, Declaration variable, @Nullable Tensor observed);

    abstract List<Node> freeSizes(List<Node> sizes);

    abstract Tensor constrain(Scope scope, Declaration variable, Tensor free, Adds adds);

    /** Checks a value, and gives its coordinates. */
    abstract Tensor unconstrain(Scope scope, Declaration variable, Tensor value);

    /** Adds the log density of data to the target, up to a constant. */
    abstract void observe(Scope scope, Declaration variable, Tensor value);

    /** The log density of each observation, constants included; NaN where it is missing. */
    abstract Tensor pointwise(Scope scope, Declaration variable, Tensor value);

    /** @param kept values to keep, with NaN at each element that is to be drawn */
    abstract Tensor draw(Scope scope, Declaration variable, @Nullable Tensor kept);

    @Override
    public final String toString() {
        StringJoiner text = new StringJoiner(", ", name + "(", ")");
        for (Law part : parts) {
            text.add(part.toString());
        }
        for (Term argument : arguments) {
            text.add(argument.toString());
        }
        return text.toString();
    }
}
