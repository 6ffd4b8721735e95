import static org.kemiri.Model.*;

import org.kemiri.*;

/** How many months customers stay. One who is still there has stayed for as long as they were watched. */
public final class Churn extends Model {
    public final Dim customers = dim("N");
    public final Vec discount = data("discount", customers), watched = data("watched", customers);
    public final Real base = param("base", normal(2, 0.5)), effect = param("effect", normal(0, 0.5));
    public final Real ageing = param("ageing", lognormal(0.3, 0.3)), tail = param("tail", lognormal(0, 0.3));
    public final Vec logScale = discount.times(effect).plus(base);
    public final Vec stay = observe("stay", customers, new Burr(logScale, ageing, tail).censoredAbove(watched));
}

/** Weibull lifetimes whose rates vary as a gamma. A share (1 + (t / scale)^power)^-tail outlasts t. */
final class Burr extends CustomContinuous {
    private final Real logScale, power, tail;

    Burr(Expr logScale, Expr power, Expr tail) {
        this.logScale = current(logScale);
        this.power = current(power);
        this.tail = current(tail);
        require(this.power.min(this.tail).greaterThan(0), "its power and its tail are positive");
    }

    private Real logOdds(Real t) {
        return t.log().minus(logScale).times(power);
    }

    @Override
    protected Real lower() {
        return constant(0);
    }

    @Override
    protected Real logDensity(Real t) {
        return power.times(tail).log().minus(t.log()).plus(logOdds(t)).minus(logOdds(t).softplus().times(tail.plus(1)));
    }

    @Override
    protected Real logCcdf(Real t) {
        return logOdds(t).softplus().times(tail).negate();
    }

    @Override
    protected Real draw() {
        return random(exponential(tail)).expm1().log().div(power).plus(logScale).exp();
    }
}
