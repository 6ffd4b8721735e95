package org.kemiri.internal.dist.multivariate;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.dist.Definition;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Structure;

/**
 * A family whose variate or arguments are vectors or matrices, with Stan's name, arguments and checks. Where Stan takes
 * an array of vectors, the tensor has a row for each. Categories count from 1.
 */
public final class Multivariate implements Definition {
    private final String name;
    private final MultivariateFamily family;

    public Multivariate(String name, MultivariateFamily family) {
        this.name = name;
        this.family = family;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String operands() {
        return family.types().operands();
    }

    @Override
    public String draws() {
        return family.types().draws();
    }

    @Override
    public Structure home() {
        return family.types().home();
    }

    @Override
    public boolean hasCdf() {
        return family.tail(true) != null;
    }

    /** The summed log of P(Y <= y), or else of P(Y > y). */
    public Node logTail(Builder builder, boolean lower, Tensor y, List<Tensor> arguments) {
        return new Multivariate(name + (lower ? "_lcdf" : "_lccdf"), Objects.requireNonNull(family.tail(lower)))
                .logDensity(builder, y, arguments);
    }

    /** The summed log density, with every constant. */
    public Node logDensity(Builder builder, Tensor y, List<Tensor> arguments) {
        Variable sum = builder.cell("sum", Node.of(0.0));
        addLogDensity(builder, sum, y, arguments, null);
        return builder.get(sum);
    }

    /**
     * Adds each term of the log density to a cell, such as the target.
     *
     * @param isData for y and then each argument; terms that read only those are dropped. Null drops nothing.
     */
    public void addLogDensity(
            Builder builder, Variable cell, Tensor y, List<Tensor> arguments, @Nullable List<Boolean> isData) {
        Arguments checks = new Arguments(builder, name);
        family.logDensity(new Density(checks, cell, isData), y, arguments);
    }

    /**
     * A draw, or one for each row of a vectorised argument. As in Stan, the LKJ families take the order of the matrix
     * first, and the multinomial ones take the total count last.
     */
    public Tensor draw(Builder builder, List<Tensor> arguments) {
        Tensor draw = family.draw(new Arguments(builder, name), arguments);
        return draw.stored(builder);
    }
}
