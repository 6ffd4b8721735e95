package org.kemiri;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.kemiri.internal.fitted.Predictor;

/** A fit whose continuous parameters are the same in all draws, so that its predictions have a known distribution. */
record Fitted(Posterior posterior, Predictor predictor, Predictor.Memory memory, Predictor.Columns draws) {
    static final int DRAWS = 20_000;

    static Fitted of(Model model, Values data, Values parameters) {
        Posterior posterior = model.compile().bind(data);
        return of(posterior, Points.repeated(posterior, parameters, DRAWS));
    }

    /** The discrete unknowns are drawn anew each time. */
    static Fitted drawn(Model model, Values data, Values parameters, int count) {
        Posterior posterior = model.compile().bind(data);
        double[] position = Points.position(posterior, parameters);
        double[] row = new double[posterior.layout().width()];
        double[][] arrays = new double[row.length][count];
        Recorder recorder = posterior.newRecorder();
        var rng = new SplittableRandom(2);
        for (int draw = 0; draw < count; draw++) {
            recorder.record(position, rng, row);
            for (int column = 0; column < row.length; column++) {
                arrays[column][draw] = row[column];
            }
        }
        return of(posterior, new Predictor.Columns(posterior.layout(), count, arrays));
    }

    private static Fitted of(Posterior posterior, Predictor.Columns draws) {
        Predictor predictor = Predictor.of(posterior.program());
        return new Fitted(posterior, predictor, predictor.remember(posterior, draws), draws);
    }

    Predictor.Columns predict(Values data) {
        return predictor.predict(memory, draws, data, new SplittableRandom(3));
    }

    Predictor.Columns score(Values data) {
        return predictor.score(memory, draws, data, new SplittableRandom(3)).logLikelihood();
    }

    /** Of the fitted observations. */
    Predictor.Columns score() {
        return predictor.score(posterior, draws).logLikelihood();
    }

    static double[] column(Predictor.Columns columns, String name, int element) {
        return columns.arrays()[columns.layout().find(name).orElseThrow().offset() + element];
    }

    /** Each element of a variable, in the first draw. */
    static double[] first(Predictor.Columns columns, String name) {
        return IntStream.range(0, columns.layout().find(name).orElseThrow().length())
                .mapToDouble(element -> column(columns, name, element)[0])
                .toArray();
    }

    /** Each moment is allowed 5 standard errors. */
    static void assertNormal(double[] draws, double mean, double variance) {
        assertThat(StatUtils.mean(draws)).isCloseTo(mean, within(5 * Math.sqrt(variance / draws.length)));
        assertThat(StatUtils.variance(draws)).isCloseTo(variance, within(5 * variance * Math.sqrt(2.0 / draws.length)));
    }

    /** Likewise for the share of draws that have a value. */
    static void assertShare(double[] draws, double value, double chance) {
        double share = DoubleStream.of(draws).filter(draw -> draw == value).count() / (double) draws.length;
        // The second term allows for the skew of a rare count.
        double slack =
                chance == 0 ? 0 : 5 * Math.sqrt(chance * Math.abs(1 - chance) / draws.length) + 4.0 / draws.length;
        assertThat(share).isCloseTo(chance, within(slack));
    }
}
