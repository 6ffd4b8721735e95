import org.kemiri.*;

/** Hierarchical logistic regression. */
public final class Clinics extends Model {
    public final Dim patients = dim("N"), clinics = dim("J"), features = dim("K");
    public final Mat x = data("x", patients, features);
    public final Index clinic = index("clinic", patients, clinics);
    public final Real base = param("base", normal(0, 1.5));
    public final Real tau = param("tau", studentT(4, 0, 1).above(0));
    public final Vec effect = param("effect", clinics, normal(base, tau).nonCentred());
    public final Vec slope = param("slope", features, normal(0, 1));
    public final Ints cured = observe("cured", patients, bernoulliLogit(x.times(slope).plus(effect.at(clinic))));
}
