package org.kemiri.stan.internal.lower;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.kemiri.Posterior;
import org.kemiri.Values;
import org.kemiri.stan.Stan;

/** Runs small programs, both interpreted and compiled, and insists that the two agree. */
final class Runs {
    private Runs() {}

    static Posterior bind(String program) {
        return bind(program, Values.empty());
    }

    static Posterior bind(String program, Values data) {
        return Stan.parse(program).compile().bind(data);
    }

    /** The outputs of a generated quantities block. */
    static Values generate(String statements) {
        return generate("", statements);
    }

    /** The block can use {@code one} and {@code three}, which are data, and so hidden from constant folding. */
    static Values generate(String functions, String statements) {
        String program =
                "functions {" + functions + "} data { int one, three; } generated quantities {" + statements + "}";
        return draw(bind(program, Values.empty().with("one", 1).with("three", 3)));
    }

    static Values draw(Posterior posterior, double... position) {
        double[] row = new double[posterior.layout().width()];
        double[] plain = row.clone();
        posterior.newRecorder().record(position, new SplittableRandom(1), row);
        posterior.interpreted().newRecorder().record(position, new SplittableRandom(1), plain);
        assertThat(row).containsExactly(plain, within(1e-12));
        return posterior.layout().values(row);
    }

    /** The log density, followed by its gradient. */
    static double[] density(Posterior posterior, double... position) {
        double[] result = evaluate(posterior, position);
        double[] plain = evaluate(posterior.interpreted(), position);
        assertThat(result).containsExactly(plain, within(1e-9));
        return result;
    }

    static double[] evaluate(Posterior posterior, double[] position) {
        double[] gradient = new double[position.length];
        double[] result = new double[1 + position.length];
        result[0] = posterior.newDensity().evaluate(position, gradient);
        if (Double.isFinite(result[0])) {
            System.arraycopy(gradient, 0, result, 1, gradient.length);
        }
        return result;
    }

    static void assertDensity(String program, double[] position, double... valueAndGradient) {
        assertThat(density(bind(program), position)).containsExactly(valueAndGradient, within(1e-9));
    }

    /** Elements are listed with the first index running fastest. */
    static void assertHolds(Values values, String name, double... elements) {
        assertThat(values.get(name).toDoubles()).as(name).containsExactly(elements, within(1e-9));
    }

    static double[] at(double... position) {
        return position;
    }
}
