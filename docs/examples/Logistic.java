import org.kemiri.*;

/** Logistic regression: whether a household switched to another well. */
public final class Logistic extends Model {
    public final Dim households = dim("N"), features = dim("K");
    public final Mat x = data("X", households, features);
    public final Real alpha = param("alpha", normal(0, 2.5));
    public final Vec beta = param("beta", features, normal(0, 2.5));
    public final Ints switched = observe("switched", households, bernoulliLogit(x.times(beta).plus(alpha)));
}
