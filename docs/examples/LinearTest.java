import static org.kemiri.sbc.ModelAssertions.assertAgrees;
import static org.kemiri.sbc.ModelAssertions.assertCalibrated;
import static org.kemiri.sbc.ModelAssertions.assertDataContract;
import static org.kemiri.sbc.ModelAssertions.assertRecovers;
import static org.kemiri.sbc.ModelAssertions.assertRuns;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.kemiri.Values;
import org.kemiri.sbc.Audit;
import org.kemiri.sbc.Sbc;

/** Calibration as a unit test. */
public class LinearTest {
    final Linear m = new Linear();
    final double[] xs = {-2, -1, -0.5, 0, 0.5, 1, 1.5, 2};
    final Values design = Values.empty().with(m.x, xs);
    final Values data = design.with(m.y, -1.1, 0.2, 0.4, 1.0, 1.2, 2.1, 2.3, 3.2);

    /** The prior a second time, sharing no code with the model. */
    Values generate(RandomGenerator rng) {
        double a = rng.nextGaussian(0, 2.5), b = rng.nextGaussian(), s = Math.abs(rng.nextGaussian());
        double[] ys = Arrays.stream(xs).map(x -> rng.nextGaussian(a + b * x, s)).toArray();
        return design.with(m.alpha, a).with(m.beta, b).with(m.sigma, s).with(m.y, ys);
    }

    @Test
    public void acceptsItsData() {
        assertDataContract(m, data);
    }

    @Test
    public void runs() {
        assertRuns(m, data);
    }

    @Test
    public void agreesWithItsGenerator() {
        assertAgrees(Audit.of(m, design).withGenerator(this::generate));
    }

    @Test
    public void recoversKnownValues() {
        assertRecovers(m, design.with(m.alpha, 1.0).with(m.beta, -0.5).with(m.sigma, 0.3));
    }

    @Test
    @Tag("slow")
    public void isCalibrated() {
        assertCalibrated(Sbc.of(m, design).withGenerator(this::generate).withSimulations(500).withSeed(1)
                .withQuantity("alpha*beta", d -> d.get(m.alpha) * d.get(m.beta))
                .withQuantity("miss", d -> Math.abs(d.get(m.y)[0] - d.get(m.alpha) - d.get(m.beta) * xs[0])));
    }
}
