package org.kemiri.internal.dist.multivariate;

import java.util.List;
import org.kemiri.internal.tensor.Tensor;

/** The mathematics of one {@link Multivariate} family. */
interface Law {
    void logDensity(Density density, Tensor y, List<Tensor> arguments);

    /** The result may be a recipe that draws when it is read, since the caller stores it. */
    default Tensor draw(Arguments call, List<Tensor> arguments) {
        throw new IllegalStateException(call.name() + " has no random draws");
    }
}
