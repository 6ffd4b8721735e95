import org.kemiri.*;

/** Whether a species lives at each site, from visits that may miss it. */
public final class Occupancy extends Model {
    public final Dim visits = dim("N"), sites = dim("S");
    public final Index site = index("site", visits, sites);
    public final Vec forest = data("forest", sites), wind = data("wind", visits);
    public final Real base = param("base", normal(0, 1)), byForest = param("by_forest", normal(0, 1));
    public final Real ease = param("ease", normal(0, 1)), byWind = param("by_wind", normal(0, 1));
    public final Ints present = param("present", sites, bernoulliLogit(forest.times(byForest).plus(base)));
    public final Vec chance = where(present.at(site), wind.times(byWind).plus(ease).invLogit(), 0);
    public final Ints seen = observe("seen", visits, bernoulli(chance));
    public final Real occupied = derived("occupied", present.toVec().sum());
}
