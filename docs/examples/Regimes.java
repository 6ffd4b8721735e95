import org.kemiri.*;

/** A series that moves between three hidden regimes, each with a level of its own. */
public final class Regimes extends Model {
    public final Dim days = dim("T"), kinds = dim("K", 3);
    public final Vec usual = data("usual", kinds);
    public final Mat habit = data("habit", kinds, kinds);
    public final Vec level = param("level", kinds, normal(usual, 0.5));
    public final Real noise = param("noise", lognormal(0, 0.2));
    public final Vec first = param("first", kinds, dirichlet(3));
    public final Mat moves = param("moves", kinds, kinds, dirichlet(habit));
    public final Index regime = param("regime", days, markov(first, moves));
    public final Vec y = observe("y", days, normal(level.at(regime), noise));
}
