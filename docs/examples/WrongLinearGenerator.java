import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.kemiri.Values;
import org.kemiri.sbc.Generator;

/** Linear's prior and likelihood written a second time, with one disagreement for calibration to find. */
public final class WrongLinearGenerator implements Generator {
    @Override
    public Values generate(Values design, RandomGenerator rng) {
        double alpha = rng.nextGaussian(0, 2.5);
        double beta = rng.nextGaussian(0, 1);
        double sigma = Math.abs(rng.nextGaussian(0, 3)); // the model's scale is 1
        double[] y = Arrays.stream(design.get("x").toDoubles())
                .map(x -> rng.nextGaussian(alpha + beta * x, sigma))
                .toArray();
        return Values.empty().with("alpha", alpha).with("beta", beta).with("sigma", sigma).with("y", y);
    }
}
