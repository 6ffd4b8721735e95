import org.kemiri.*;

/** Sales from two channels. Spending carries over from week to week, and its effect saturates. */
public final class MarketingMix extends Model {
    public final Dim weeks = dim("T");
    public final Vec tv = data("tv", weeks), search = data("search", weeks);
    public final Real base = param("base", normal(5, 1)), noise = param("noise", lognormal(-1, 0.3));
    public final Vec mu = derived("mu", lift("tv", tv).plus(lift("search", search)).plus(base));
    public final Vec sales = observe("sales", weeks, normal(mu, noise));

    private Vec lift(String channel, Vec spend) {
        Real decay = param(channel + "_decay", beta(3, 3)), ceiling = param(channel + "_ceiling", lognormal(0.5, 0.4));
        Real half = param(channel + "_half", lognormal(0.5, 0.3)), slope = param(channel + "_slope", lognormal(0.3, 0.2));
        Vec stock = scan(weeks, 0, last -> spend.plus(last.times(decay)));
        Vec pressure = stock.div(half).pow(slope);
        return pressure.div(pressure.plus(1)).times(ceiling);
    }
}
