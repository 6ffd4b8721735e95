package org.kemiri;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.kemiri.Fitted.assertShare;
import static org.kemiri.Fitted.first;
import static org.kemiri.Model.constant;
import static org.kemiri.Model.current;
import static org.kemiri.Model.exponential;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.PoissonDistribution;
import org.junit.jupiter.api.Test;

/**
 * Holds users' distributions against the built-in ones that they spell out. Shares of draws are allowed 5 standard errors,
 * so the class raises a false alarm for under one seed in 20,000.
 */
class CustomDistributionTest {
    /** Weibull with the shape 2, by its density alone. */
    private static class Bare extends CustomContinuous {
        final Real scale;

        Bare(Expr scale) {
            this.scale = current(scale);
            require(this.scale.greaterThan(0), "its scale is positive");
        }

        @Override
        protected Real lower() {
            return constant(0);
        }

        @Override
        protected Real logDensity(Real y) {
            return y.times(2).div(scale.square()).log().minus(y.div(scale).square());
        }
    }

    private static final class Full extends Bare {
        Full(Expr scale) {
            super(scale);
        }

        @Override
        protected Real logCcdf(Real y) {
            return y.div(scale).square().negate();
        }

        @Override
        protected Real draw() {
            return random(exponential(1)).sqrt().times(scale);
        }
    }

    private static final class Counts extends CustomDiscrete {
        private final Real mean;

        Counts(Expr mean) {
            this.mean = current(mean);
        }

        @Override
        protected Real logDensity(Real y) {
            return y.times(mean.log()).minus(mean).minus(y.plus(1).logGamma());
        }
    }

    private abstract static class Base extends Model {
        final Dim n = dim("N"), k = dim("K", 2);
        final Vec x = data("x", n);
        final Real a = param("a", normal(0, 1));
        final Vec scale = x.times(a.exp());
    }

    private static final class Reals extends Base {
        Reals(Function<Expr, Continuous> family) {
            Real b = param("b", family.apply(a.exp()));
            observe("plain", n, family.apply(scale));
            observe("cut", n, family.apply(scale).above(0.4).below(b.plus(3)));
            observe("clipped", n, family.apply(scale).censoredAbove(2).censoredBelow(0.5));
            observe("mixed", n, mixture(vector(k, constant(0.3), constant(0.7)), family.apply(vector(k, b, a.exp()))));
            observe("hurdled", n, family.apply(scale).hurdle(a.invLogit()));
        }
    }

    private static final class Integers extends Base {
        Integers(Function<Expr, Discrete> family) {
            Real z = param("z", family.apply(a.exp()).below(3));
            observe("plain", n, family.apply(scale.plus(z)));
            observe("cut", n, family.apply(scale).above(14));
            observe("hurdled", n, family.apply(scale).hurdle(0.2));
        }
    }

    private static final Values DESIGN = Values.empty().with("x", new double[] {1, 2, 0.5});
    private static final Values TRUTH = Values.empty().with("a", 0.3).with("b", 0.8);

    private static void assertAlike(Model own, Model builtIn, Values data) {
        Fitted one = Fitted.drawn(own, data, TRUTH, 2);
        Fitted other = Fitted.drawn(builtIn, data, TRUTH, 2);
        for (String name : own.compile().observed()) {
            assertThat(first(one.score(), name)).as(name).containsExactly(first(other.score(), name), within(1e-7));
        }
        double[] position = Points.anywhere(one.posterior(), 1);
        double[] gradient = new double[position.length];
        double[] expected = new double[position.length];
        one.posterior().newDensity().evaluate(position, gradient);
        other.posterior().newDensity().evaluate(position, expected);
        assertThat(gradient).containsExactly(expected, within(1e-6));
    }

    @Test
    void realsHaveTheDensityOfTheirBuiltInTwin() {
        double[] y = {0.5, 2, 1.2};
        Values data = DESIGN.with("plain", y)
                .with("cut", y)
                .with("clipped", y)
                .with("mixed", y)
                .with("hurdled", new double[] {0, 2, 1});
        Model builtIn = new Reals(scale -> Model.weibull(2, scale));
        assertAlike(new Reals(Full::new), builtIn, data);
        assertAlike(new Reals(Bare::new), builtIn, data);
        double[] scores = first(Fitted.drawn(builtIn, data, TRUTH, 2).score(), "hurdled");
        assertThat(scores[0]).isCloseTo(-Math.log1p(Math.exp(-0.3)), within(1e-12));
        assertThat(scores[1]).isCloseTo(-Math.log1p(Math.exp(0.3)) - 0.6 - Math.exp(-0.6), within(1e-12));
    }

    @Test
    void whatPassesAHurdleMayBeCapped() {
        var m = new Model() {
            final Real p = param("p", beta(1, 1));
            final Vec y = observe("y", dim("N"), exponential(2).censoredAbove(3).hurdle(p));
        };
        Fitted fit = Fitted.drawn(
                m, Values.empty().with(m.y, 0, 1, 3), Values.empty().with(m.p, 0.25), 2);
        assertThat(first(fit.score(), "y"))
                .containsExactly(new double[] {Math.log(0.25), Math.log(1.5) - 2, Math.log(0.75) - 6}, within(1e-12));
    }

    @Test
    void integersHaveTheMassOfTheirBuiltInTwin() {
        int[] y = {0, 3, 1};
        assertAlike(
                new Integers(Counts::new),
                new Integers(Model::poisson),
                DESIGN.with("plain", y).with("cut", new int[] {14, 16, 15}).with("hurdled", y));
    }

    /** The first element of each observed variable, in many simulations. */
    private static Map<String, double[]> simulate(Model model, Values given) {
        Program program = model.compile();
        Posterior simulator =
                program.generator(program.observed(), given.names()).bind(given.with("x", new double[] {1}));
        Recorder recorder = simulator.newRecorder();
        double[] row = new double[simulator.layout().width()];
        var rng = new SplittableRandom(4);
        Map<String, double[]> draws = new HashMap<>();
        for (int i = 0; i < 1000; i++) {
            recorder.record(new double[0], rng, row);
            for (Layout.Entry entry : simulator.layout().entries()) {
                draws.computeIfAbsent(entry.name(), name -> new double[1000])[i] = row[entry.offset()];
            }
        }
        return draws;
    }

    private static void assertAbove(double[] draws, double point, double chance) {
        assertShare(DoubleStream.of(draws).map(y -> y > point ? 1 : 0).toArray(), 1, chance);
    }

    @Test
    void drawsFollowTheDensityWithOrWithoutAFormula() {
        DoubleUnaryOperator tail = y -> Math.exp(-y * y / Math.exp(0.6));
        for (Model model : List.of(new Reals(Full::new), new Reals(Bare::new))) {
            Map<String, double[]> draws = simulate(model, TRUTH);
            assertAbove(draws.get("plain"), 1, tail.applyAsDouble(1));
            assertAbove(draws.get("cut"), 0.4, 1);
            assertAbove(
                    draws.get("cut"),
                    1,
                    (tail.applyAsDouble(1) - tail.applyAsDouble(3.8))
                            / (tail.applyAsDouble(0.4) - tail.applyAsDouble(3.8)));
            assertShare(draws.get("clipped"), 2, tail.applyAsDouble(2));
            assertShare(draws.get("hurdled"), 0, 1 / (1 + Math.exp(-0.3)));
        }
        Map<String, double[]> counts = simulate(
                new Integers(Counts::new), Values.empty().with("a", 0.3).with("z", 1));
        var poisson = new PoissonDistribution(Math.exp(0.3));
        assertShare(counts.get("plain"), 2, new PoissonDistribution(Math.exp(0.3) + 1).probability(2));
        assertShare(
                counts.get("cut"),
                14,
                poisson.probability(14)
                        / IntStream.range(14, 40)
                                .mapToDouble(poisson::probability)
                                .sum());
        assertShare(counts.get("hurdled"), 1, 0.8 * poisson.probability(1) / (1 - poisson.probability(0)));
    }

    @Test
    void mistakesAreNamed() {
        var m = new Base() {
            final Vec y = observe("y", n, new Bare(x));
        };
        assertThatThrownBy(() -> m.compile().bind(DESIGN.with(m.y, 1, -1, 1)))
                .hasMessageContaining("y[2] (CustomDistributionTest.java:")
                .hasMessageContaining("the value -1.0 is outside the support of Bare");
        assertThatThrownBy(() -> m.compile().bind(Values.empty().with(m.x, 0).with(m.y, 1)))
                .hasMessageContaining("Bare requires that its scale is positive");
        var unnormalised = new Base() {
            final Vec y = observe(
                    "y",
                    n,
                    new Bare(scale) {
                        @Override
                        protected Real logDensity(Real y) {
                            return super.logDensity(y).plus(Math.log(2));
                        }
                    }.above(1));
        };
        assertThat(unnormalised
                        .compile()
                        .bind(DESIGN.with("y", new double[] {2, 2, 2}))
                        .explain(new double[1])
                        .orElseThrow())
                .containsPattern("integrates to (2.0|1.99)\\d*, not 1");
        assertThatThrownBy(() -> new Base() {
                    final Vec y = observe("y", n, new Bare(scale) {
                        @Override
                        protected Real logDensity(Real y) {
                            return random(exponential(1));
                        }
                    });
                })
                .hasMessageContaining("calls random(...), which only draw() may do");
        assertThatThrownBy(() -> new Base() {
                    final Real b = param("b", exponential(1).hurdle(0.5));
                })
                .hasMessageContaining("b is a parameter, so it cannot be exactly 0");
    }
}
