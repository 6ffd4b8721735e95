import org.kemiri.*;

/** A dose goes into the blood, passes to and from the tissues, and is cleared at each subject's own rate. */
public final class Kinetics extends Model {
    public final Dim samples = dim("N"), subjects = dim("J"), parts = dim("C", 2);
    public final Index subject = index("subject", samples, subjects);
    public final Vec hours = data("hours", samples), dose = data("dose", subjects);
    public final Real typical = param("typical", normal(-1.5, 0.3)), spread = param("spread", lognormal(-1.5, 0.3));
    public final Vec clearance = param("clearance", subjects, lognormal(typical, spread).nonCentred());
    public final Real out = param("outflow", lognormal(-0.5, 0.3)), back = param("return_flow", lognormal(-1, 0.3));
    public final Real volume = param("volume", lognormal(2, 0.3)), noise = param("noise", lognormal(-1.5, 0.3));
    public final Mat amount = ode(subject, hours, vector(parts, current(dose), constant(0)), (t, y) -> {
        Real exchange = y.at(0).times(out).minus(y.at(1).times(back));
        return vector(parts, y.at(0).times(current(clearance)).plus(exchange).negate(), exchange);
    });
    public final Vec level = observe("level", samples, lognormal(amount.column(0).div(volume).log(), noise));
}
