import org.kemiri.*;

/** Radon in homes, with a level and a slope for each county. */
public final class VaryingSlopes extends Model {
    public final Dim homes = dim("N"), counties = dim("J");
    public final Index county = index("county", homes, counties);
    public final Vec aboveBasement = data("above_basement", homes);
    public final Real muLevel = param("mu_level", normal(0, 5));
    public final Real muSlope = param("mu_slope", normal(0, 5));
    public final Real tauLevel = param("tau_level", halfNormal(1));
    public final Real tauSlope = param("tau_slope", halfNormal(1));
    public final Real sigma = param("sigma", halfNormal(1));
    public final Vec level = param("level", counties, normal(muLevel, tauLevel).nonCentred("z_level"));
    public final Vec slope = param("slope", counties, normal(muSlope, tauSlope).nonCentred("z_slope"));
    public final Vec logRadon = observe(
            "log_radon", homes, normal(level.at(county).plus(slope.at(county).times(aboveBasement)), sigma));
}
