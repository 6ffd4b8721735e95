package org.kemiri.internal.dist.multivariate;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.linalg.Products;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Tensor;

/**
 * Regression on categories. After the design, the ordered form takes coefficients and cut points; the other takes an
 * intercept and a column of coefficients for each category.
 */
public record CategoricalGlm(boolean ordered) implements MultivariateFamily {
    @Override
    public Types types() {
        return new Types("ints, matrix|row_vector, vector, " + (ordered ? "vector" : "matrix"), "");
    }

    @Override
    public void logDensity(Density density, Tensor y, List<Tensor> arguments) {
        Builder builder = density.builder();
        String name = density.call().name();
        Tensor product = Products.multiply(builder, name, arguments.get(0), arguments.get(ordered ? 1 : 2));
        if (ordered) {
            Density plain = density.regrouped(new int[] {0}, new int[] {1, 2}, new int[] {3});
            new Ordinal(true).logDensity(plain, y, List.of(product, arguments.get(2)));
            return;
        }
        Tensor intercepts = arguments.get(1);
        density.call().sameSize("the intercepts", intercepts.size(0), "the categories", Arguments.width(product));
        Tensor repeated = product.rank() == 1 ? intercepts : Shapes.repeat(builder, intercepts, 0, product.size(0));
        Density plain = density.regrouped(new int[] {0}, new int[] {1, 2, 3});
        new Categorical(true).logDensity(plain, y, List.of(product.zip(Type.REAL, repeated, Node::plus)));
    }
}
