import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.kemiri.Values;
import org.kemiri.sbc.Generator;

public final class OvenGenerator implements Generator {
    @Override
    public Values generate(Values design, RandomGenerator rng) {
        double bias = rng.nextGaussian(0, 5), drift = rng.nextGaussian(0, 2);
        double noise = 2 * rng.nextExponential(); // 2 degrees on average
        double[] error = Arrays.stream(design.get("dial").toDoubles())
                .map(dial -> rng.nextGaussian(bias + drift * (dial - 200) / 50, noise))
                .toArray();
        return Values.empty().with("bias", bias).with("drift", drift).with("noise", noise).with("error", error);
    }
}
