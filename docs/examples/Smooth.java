import org.kemiri.*;

/** The use of electricity, as a curve in the temperature and a yearly cycle. */
public final class Smooth extends Model {
    public final Dim n = dim("N");
    public final Vec day = data("day", n), temperature = data("temperature", n);
    public final Real base = param("base", normal(0, 2)), noise = param("noise", lognormal(0, 0.3));
    public final Real bend = param("bend", lognormal(0, 0.4)), swing = param("swing", lognormal(-1, 0.4));
    public final Vec curve = spline("curve", temperature, 8, bend);
    public final Vec cycle = seasonal("cycle", day, 365.25, 2, swing);
    public final Vec use = observe("use", n, normal(curve.plus(cycle).plus(base), noise));
}
