import org.kemiri.*;

/** Daily returns whose variance reacts to the day before. */
public final class Garch extends Model {
    public final Dim days = dim("T");
    public final Real firstSd = data("first_sd");
    public final Real mu = param("mu", normal(0, 10)), omega = param("omega", halfNormal(5));
    public final Real react = param("react", beta(2, 2));
    public final Real persist = param("persist", beta(2, 2).below(react.oneMinus()));
    public final Vec y = observe("y", days, recurrence(firstSd.square(), // the state: today's variance
            v -> normal(mu, v.sqrt()),                                   // today's return, given the state
            (v, today) -> omega.plus(react.times(today.minus(mu).square())).plus(persist.times(v))));
}
