import java.util.random.RandomGenerator;
import org.kemiri.sampler.Kernel;
import org.kemiri.sampler.Sampler;

/** Random-walk Metropolis: about the least that a sampler of your own needs. */
public final class RandomWalk implements Sampler {
    @Override
    public Kernel newKernel(Kernel.Setup setup) {
        RandomGenerator rng = setup.rng();
        return new Kernel() {
            double[] position = setup.position();
            double logDensity = setup.logDensity();
            double scale = 1;
            double accept;
            int adapted;

            @Override
            public void step() {
                double[] proposal = position.clone();
                for (int i = 0; i < proposal.length; i++) {
                    proposal[i] += scale * rng.nextGaussian();
                }
                double proposed = setup.density().evaluate(proposal, setup.gradient());
                accept = Double.isFinite(proposed) ? Math.min(1, Math.exp(proposed - logDensity)) : 0;
                if (rng.nextDouble() < accept) {
                    position = proposal;
                    logDensity = proposed;
                }
            }

            @Override
            public void warmUp() {
                step();
                scale *= Math.exp((accept - 0.25) / Math.sqrt(++adapted));
            }

            @Override
            public double[] position() {
                return position;
            }

            @Override
            public double logDensity() {
                return logDensity;
            }

            @Override
            public void moveTo(double[] destination) {
                position = destination.clone();
                logDensity = setup.density().evaluate(position, setup.gradient());
            }
        };
    }
}
