package org.kemiri.internal.dist.multivariate;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.dist.Definition;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Structure;

/** The signatures and mathematics of one {@link Multivariate} family. */
public interface MultivariateFamily {
    /** Each as {@link Definition} describes it. */
    record Types(String operands, String draws, Structure home) {
        Types(String operands, String draws) {
            this(operands, draws, Structure.NONE);
        }
    }

    Types types();

    /** The family whose density is the lower or upper tail of this one, if it has tails. */
    default @Nullable MultivariateFamily tail(boolean lower) {
        return null;
    }

    void logDensity(Density density, Tensor y, List<Tensor> arguments);

    /** The result may be a recipe that draws when it is read, since the caller stores it. */
    default Tensor draw(Arguments call, List<Tensor> arguments) {
        throw new IllegalStateException(call.name() + " has no random draws");
    }
}
