package org.kemiri.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.within;

import java.lang.reflect.Method;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.DoubleAccumulator;
import java.util.function.DoubleConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.Model;
import org.kemiri.Table;
import org.kemiri.Values;
import org.kemiri.io.DataFiles;
import org.kemiri.sampler.Fit;
import org.kemiri.sampler.Interval;
import org.kemiri.sampler.Sampling;
import org.kemiri.stan.Stan;

class ExamplesTest {
    @Test
    void fittingReadsPredictsAndAgreesWithStan() throws Exception {
        String output = Examples.run("Fitting", Examples.FOLDER.resolve("linear.stan"));
        double[] slope = Examples.figures(output, "slope");
        assertThat(slope[2]).isBetween(slope[0], slope[1]).isCloseTo(1, within(0.1));
        assertThat(slope[3]).isGreaterThan(0.99);
        double[] band = Examples.figures(output, "band");
        assertThat(4.5).isBetween(band[0], band[1]);
        assertThat(Examples.figures(output, "sizes")).containsExactly(4000, 12);
    }

    @Test
    void approximatingFindsTheSlope() throws Exception {
        String output = Examples.run("Approximating", Examples.FOLDER.resolve("linear.json"));
        assertThat(Examples.figures(output, "slope")[0]).isCloseTo(1.213, within(0.01));
        assertThat(output).contains("20 simulations");
    }

    @Test
    void questionsAreAnswered() throws Exception {
        assertThat(Examples.run("Questions", Examples.FOLDER.resolve("trial.csv")))
                .contains("assurance", "No prior of Trial conflicts", "over 40 observations, by folds");
    }

    @Test
    void pricingReportsProgressAndASlope() throws Exception {
        Values data = DataFiles.read(Examples.FOLDER.resolve("linear.json"));
        Class<?> pricing = Examples.type("Pricing");
        DoubleAccumulator progress = new DoubleAccumulator(Math::max, 0);
        Interval slope = (Interval)
                pricing.getMethod("elasticity", double[].class, double[].class, long.class, DoubleConsumer.class)
                        .invoke(
                                pricing.getConstructor(Executor.class).newInstance(ForkJoinPool.commonPool()),
                                data.get("x").toDoubles(),
                                data.get("y").toDoubles(),
                                1L,
                                (DoubleConsumer) progress::accumulate);
        assertThat(1.2).isBetween(slope.lower(), slope.upper());
        assertThat(progress.get()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"acceptsItsData", "agreesWithItsGenerator", "runs", "recoversKnownValues", "isCalibrated"})
    void theUnitTestsPass(String name) throws Exception {
        Class<?> tests = Examples.type("LinearTest");
        Method test = tests.getMethod(name);
        assertThatCode(() -> test.invoke(tests.getConstructor().newInstance())).doesNotThrowAnyException();
    }

    @Test
    void calibratingCatchesAWrongGeneratorAndAWrongBackend() throws Exception {
        assertThat(Examples.run(
                        "Calibrating", Examples.FOLDER.resolve("linear.stan"), Examples.FOLDER.resolve("linear.json")))
                .contains(
                        "wrong generator: MISCALIBRATED",
                        "prior as posterior: MISCALIBRATED",
                        "flagged: log_likelihood");
    }

    @Test
    void linearHasTheGradientOfItsStanTwin() throws Exception {
        Values data = DataFiles.read(Examples.FOLDER.resolve("linear.json"));
        double[] position = {0.3, -0.2, 0.5};
        double[] java = new double[3];
        double[] stan = new double[3];
        assertThat(Examples.model("Linear").compile().bind(data).newDensity().evaluate(position, java))
                .isCloseTo(
                        Stan.load(Examples.FOLDER.resolve("linear.stan"))
                                .compile()
                                .bind(data)
                                .newDensity()
                                .evaluate(position, stan),
                        within(1e-9));
        assertThat(java).containsExactly(stan, within(1e-9));
    }

    @Test
    void aMissingPredictorIsInferredFromItsOutcome() throws Exception {
        Model doses = Examples.model("Doses");
        Values complete = doses.compile()
                .simulate(
                        Values.empty()
                                .with("N", 60)
                                .with(doses.real("slope"), 3)
                                .with(doses.real("sigma"), 0.3),
                        new Random(1));
        double[] dose = complete.get(doses.vec("dose"));
        double[] response = complete.get(doses.vec("response"));
        double lostDose = dose[0];
        dose[0] = Double.NaN;
        response[1] = Double.NaN;
        Fit fit = Sampling.defaults()
                .run(doses.compile().bind(Table.empty().with("dose", dose).with("response", response)))
                .requireReliable();
        assertThat(fit.real("dose_missing[1]").mean()).isCloseTo(lostDose, within(0.5));
        assertThat(fit.real("dose_missing[1]").sd()).isCloseTo(0.1, within(0.05));
        assertThat(fit.real("response[2]").mean()).isCloseTo(3 * dose[1], within(0.3));
        assertThat(fit.real("response[2]").sd()).isCloseTo(0.3, within(0.12));
    }
}
