import java.util.Arrays;
import org.kemiri.sbc.Sbc;
import org.kemiri.sbc.Setup;

/** Test quantities and a rejection rule for Linear.java or linear.stan, to pass to {@code --setup}. */
public final class LinearSetup implements Setup {
    @Override
    public Sbc configure(Sbc sbc) {
        return sbc.withQuantity("alpha*beta", d -> d.get("alpha").get(0) * d.get("beta").get(0))
                .withQuantity("rising", d -> d.get("beta").get(0) > 0 ? 1 : 0)
                .rejectingIf(data -> Arrays.stream(data.get("y").toDoubles()).anyMatch(y -> Math.abs(y) > 10));
    }
}
