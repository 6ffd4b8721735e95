import org.kemiri.*;

/** Weekly counts over a hidden autoregressive level, from a shop that is sometimes shut. */
public final class Visits extends Model {
    public final Dim weeks = dim("T");
    public final Real phi = param("phi", uniform(-1, 1)), s = param("s", exponential(2));
    public final Real shut = param("shut", beta(1, 9));
    public final Vec level = param("level", weeks, markov(normal(0, 1), last -> normal(last.times(phi), s)).nonCentred());
    public final Ints count = observe("count", weeks, poissonLog(level).zeroInflated(shut));
}
