import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.kemiri.*;
import org.kemiri.sampler.*;
import org.kemiri.stan.Stan;

/** Fits a line, reads the draws and predicts. The argument is the path of linear.stan. */
public final class Fitting {
    static final class Line extends Model {
        final Dim n = dim("N");
        final Vec x = data("x", n);
        final Real alpha = param("alpha", normal(0, 2.5));
        final Real beta = param("beta", normal(0, 1));
        final Real sigma = param("sigma", halfNormal(1));
        final Vec mu = derived("mu", x.times(beta).plus(alpha));
        final Vec y = observe("y", n, normal(mu, sigma));
    }

    public static void main(String[] args) {
        double[] xs = {-2, -1.5, -1, -0.7, -0.4, 0, 0.3, 0.5, 1, 1.2, 1.5, 2};
        double[] ys = {-1.3, -1.5, -0.2, -0.6, 0.5, 0.3, 1.2, 0.6, 1.9, 1.4, 2.4, 2.3};
        var rng = new SplittableRandom(1);

        var m = new Line();
        Program program = m.compile();                                      // once; the sizes are still unknown
        Values data = Values.empty().with(m.x, xs).with(m.y, ys);           // N is inferred
        Fit fit = Sampling.defaults().withSeed(42).run(program.bind(data)); // NUTS, 4 chains of 1000 draws

        System.out.println(fit.summary());
        fit.requireReliable();                                              // throws on divergences, R-hat or ESS
        Interval slope = fit.get(m.beta).interval(0.9);
        double[] firstMean = fit.get(m.mu).at(0).toArray();
        double rising = fit.probability(d -> d.get(m.beta) > 0);

        Draws next = fit.predict(Values.empty().with(m.x, 3, 4), rng);      // N changes; nothing recompiles
        Interval band = next.get(m.y).at(1).interval(0.9);                  // with noise; m.mu is the line alone
        Values fake = program.simulate(Values.empty().with(m.x, xs), rng);  // parameters and y, from the prior

        Model stan = Stan.load(Path.of(args[0]));                           // the same type; handles go by name
        Fit stanFit = Sampling.defaults().run(stan.compile().bind(data.with("N", xs.length)));
        double stanSlope = stanFit.get(stan.real("beta")).mean();

        Target bowl = Target.of(2, () -> (q, gradient) -> {                 // a hand-written density, one per chain
            gradient[0] = -q[0];
            gradient[1] = -4 * q[1];
            return -0.5 * q[0] * q[0] - 2 * q[1] * q[1];
        });
        for (Sampler s : List.<Sampler>of(Nuts.defaults().withTargetAccept(0.95), Hmc.ofSteps(16))) {
            System.out.println(s + ": " + Sampling.defaults().withSampler(s).run(bowl).essPerGradient());
        }

        System.out.println("slope " + slope.lower() + " " + slope.upper() + " " + stanSlope + " " + rising);
        System.out.println("band " + band.lower() + " " + band.upper());
        System.out.println("sizes " + firstMean.length + " " + fake.get(m.y).length);
    }
}
