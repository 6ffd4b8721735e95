package org.kemiri.internal.dist.multivariate;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.dist.Family;
import org.kemiri.internal.dist.Vectorised;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.linalg.Products;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;

/**
 * A univariate family with a linear predictor among its arguments. In its place stand a design matrix (or one row for
 * all observations), an intercept and the coefficients.
 */
public record Glm(Family family) implements MultivariateFamily {
    @Override
    public Types types() {
        String operands = switch (family.name()) {
            case "normal" ->
                "real|vector, matrix, real|vector, vector, real|vector; "
                        + "vector, row_vector, real|vector, vector, real|vector";
            case "binomial_logit" ->
                "ints, ints, matrix, real|vector, vector; int[], int[], row_vector, real|vector, vector";
            case "neg_binomial_2_log" ->
                "ints, matrix, real|vector, vector, real; int[], row_vector, real|vector, vector, real";
            default -> "ints, matrix, real|vector, vector; int[], row_vector, real|vector, vector";
        };
        return new Types(
                operands, family.name().equals("bernoulli_logit") ? "matrix|row_vector, vector, vector => int[]" : "");
    }

    @Override
    public void logDensity(Density density, Tensor y, List<Tensor> arguments) {
        int design = designPosition();
        int[][] groups = new int[arguments.size() - 1][];
        for (int i = 0; i < groups.length; i++) {
            groups[i] = i == design + 1 ? new int[] {i, i + 1, i + 2} : new int[] {i <= design ? i : i + 2};
        }
        Density plain = density.regrouped(groups);
        List<Tensor> plainArguments = plainArguments(density.call(), arguments);
        boolean adjusted = family.name().equals("neg_binomial_2_log") && !plain.keeps() && plain.keepsAny();
        Tensor variate = adjusted ? y.stored(density.builder()) : y;
        Vectorised.addLogDensity(density.builder(), density.cell(), family, variate, plainArguments, plain.isData());
        if (adjusted) {
            // Stan's GLM drops one constant that its plain family keeps.
            Node dispersion = plainArguments.get(1).at(density.builder());
            density.add(variate.zip(
                    Type.REAL,
                    Shapes.filled(plainArguments.get(0).sizes(), dispersion),
                    (n, phi) -> plain.keeps(2)
                            ? Special.LGAMMA.of(n.plus(1.0))
                            : phi.times(phi.log()).negate()));
        }
    }

    @Override
    public Tensor draw(Arguments call, List<Tensor> arguments) {
        return Vectorised.draw(call.builder(), family, plainArguments(call, arguments));
    }

    private List<Tensor> plainArguments(Arguments call, List<Tensor> arguments) {
        int design = designPosition();
        Tensor product =
                Products.multiply(call.builder(), call.name(), arguments.get(design), arguments.get(design + 2));
        Tensor intercept = arguments.get(design + 1);
        Sizes.same(call.builder(), call.name(), product, intercept);
        List<Tensor> plain = new ArrayList<>(arguments.subList(0, design));
        plain.add(intercept.zip(Type.REAL, product, Node::plus));
        plain.addAll(arguments.subList(design + 3, arguments.size()));
        return plain;
    }

    private int designPosition() {
        return family.name().equals("binomial_logit") ? 1 : 0;
    }
}
