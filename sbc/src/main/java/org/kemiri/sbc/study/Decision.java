package org.kemiri.sbc.study;

import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import org.kemiri.Layout;
import org.kemiri.Values;
import org.kemiri.util.internal.Decimals;

/** A claim about one quantity, which is reached when the posterior gives it enough probability. Immutable. */
public final class Decision {
    private final String text;
    private final String quantity;
    private final Function<Layout, ToDoubleFunction<double[]>> reader;
    private final double low;
    private final double high;
    private final double probability;

    /** The claim is that the quantity lies between the limits, or if they are equal that it differs from them. */
    Decision(
            String text,
            String quantity,
            Function<Layout, ToDoubleFunction<double[]>> reader,
            double low,
            double high,
            double probability) {
        this.text = text;
        this.quantity = quantity;
        this.reader = reader;
        this.low = low;
        this.high = high;
        this.probability = probability;
    }

    /**
     * Reads a claim such as {@code mu > 0}, {@code b[2] - b[1] < 0.5}, {@code -0.1 < effect[north] < 0.1} or
     * {@code mu != 0}. The last is reached when the central interval leaves out the value.
     *
     * @throws org.kemiri.KemiriException if the text has no such form
     */
    public static Decision parse(String claim) {
        return new DecisionText(claim).parse();
    }

    /**
     * The claim that a function of one draw lies between two limits, of which one may be infinite. The function may be
     * called from several threads at once.
     */
    public static Decision between(String name, ToDoubleFunction<Values> quantity, double low, double high) {
        Study.require(low < high, "the limits of " + name + " must rise, but are " + low + " and " + high);
        String above = Decimals.significant(low, 15);
        String below = name + " < " + Decimals.significant(high, 15);
        String text = low == Double.NEGATIVE_INFINITY
                ? below
                : high == Double.POSITIVE_INFINITY ? name + " > " + above : above + " < " + below;
        return new Decision(
                text, name, layout -> row -> quantity.applyAsDouble(layout.values(row)), low, high, DecisionText.USUAL);
    }

    /** How much posterior probability reaches the decision; 0.95 by default. */
    public Decision withProbability(double needed) {
        Study.require(
                needed >= 0.5 && needed < 1,
                "the probability of a decision must be at least 0.5 and under 1, but is " + needed);
        return new Decision(text, quantity, reader, low, high, needed);
    }

    public double probability() {
        return probability;
    }

    /** What the claim is about. */
    public String quantity() {
        return quantity;
    }

    /** The claim. */
    @Override
    public String toString() {
        return text;
    }

    /** @throws org.kemiri.KemiriException if the claim names something that the draws lack */
    ToDoubleFunction<double[]> quantityIn(Layout layout) {
        return reader.apply(layout);
    }

    /** The value that the quantity's sign and size are measured from; NaN for a claim with two limits. */
    double reference() {
        return low == high || high == Double.POSITIVE_INFINITY
                ? low
                : low == Double.NEGATIVE_INFINITY ? high : Double.NaN;
    }

    /** The posterior probability of the claim, from draws whose weights sum to 1. */
    double support(double[] draws, IntToDoubleFunction weight) {
        double inside = 0;
        for (int i = 0; i < draws.length; i++) {
            if (draws[i] > low && (low == high || draws[i] < high)) inside += weight.applyAsDouble(i);
        }
        return low == high ? Math.abs(2 * inside - 1) : inside;
    }

    /** Allows for the rounding of a sum of weights, since a share of the draws may equal the threshold. */
    boolean isReached(double support) {
        return support >= probability - 1e-9;
    }
}
