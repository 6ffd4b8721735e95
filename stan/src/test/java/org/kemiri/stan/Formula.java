package org.kemiri.stan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.kemiri.Posterior;
import org.kemiri.Values;

/** A Stan expression in one parameter, p, as a log density. */
record Formula(Posterior posterior) {
    static Formula of(String functions, String expression) {
        String text = "functions { " + functions + " } parameters { real p; } model { target += " + expression + "; }";
        return new Formula(Stan.parse(text).compile().bind(Values.empty()));
    }

    /** The tolerance is relative, or absolute for an expected 0. */
    void has(double p, double value, double derivative, double tolerance) {
        double[] gradient = new double[1];
        assertThat(posterior.newDensity().evaluate(new double[] {p}, gradient))
                .as(() -> posterior.explain(new double[] {p}).orElse("the value"))
                .isCloseTo(value, within(tolerance * (value == 0 ? 1 : Math.abs(value))));
        assertThat(gradient[0])
                .as("the derivative")
                .isCloseTo(derivative, within(tolerance * (derivative == 0 ? 1 : Math.abs(derivative))));
    }

    /** Equals another formula, in value and derivative. */
    void matches(Formula other, double p, double tolerance) {
        double[] gradient = new double[1];
        double value = other.posterior.newDensity().evaluate(new double[] {p}, gradient);
        assertThat(new double[] {value, gradient[0]}).doesNotContain(Double.NEGATIVE_INFINITY, Double.NaN);
        has(p, value, gradient[0], tolerance);
    }

    void rejects(double p, String message) {
        assertThat(posterior.newDensity().evaluate(new double[] {p}, new double[1]))
                .isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(posterior.explain(new double[] {p}).orElseThrow()).contains(message);
    }
}
