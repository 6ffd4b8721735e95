import org.kemiri.sampler.*;
import org.kemiri.sampler.parts.*;

/** NUTS that stops as soon as the momenta at the two ends oppose each other. */
public final class EarlyStop implements Sampler {
    private final Nuts nuts = Nuts.defaults().withStoppingRule(EarlyStop::opposed);

    static boolean opposed(PhasePoint earlier, PhasePoint later, double time) {
        double product = 0;
        for (int i = 0; i < earlier.momentum().length; i++) {
            product += earlier.momentum()[i] * later.velocity()[i];
        }
        return product < 0;
    }

    @Override
    public Kernel newKernel(Kernel.Setup setup) {
        return nuts.newKernel(setup);
    }

    @Override
    public int defaultWarmup(int dimension) {
        return nuts.defaultWarmup(dimension);
    }
}
