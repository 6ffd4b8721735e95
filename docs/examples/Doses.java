import org.kemiri.*;

/** A regression in which both the predictor and the outcome may be missing. */
public final class Doses extends Model {
    public final Dim n = dim("N");
    public final Real typical = param("typical", normal(0, 2)), spread = param("spread", lognormal(0, 0.5));
    public final Vec dose = observe("dose", n, normal(typical, spread).allowMissing());
    public final Real slope = param("slope", normal(0, 2)), sigma = param("sigma", lognormal(-1, 0.5));
    public final Vec response = observe("response", n, normal(dose.times(slope), sigma).allowMissing());
}
