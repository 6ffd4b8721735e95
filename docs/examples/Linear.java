import org.kemiri.*;

/** Straight-line regression. */
public final class Linear extends Model {
    public final Dim n = dim("N");
    public final Vec x = data("x", n);
    public final Real alpha = param("alpha", normal(0, 2.5));
    public final Real beta = param("beta", normal(0, 1));
    public final Real sigma = param("sigma", halfNormal(1));
    public final Vec y = observe("y", n, normal(x.times(beta).plus(alpha), sigma));
}
