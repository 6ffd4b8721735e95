package org.kemiri.sbc.study;

import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import org.kemiri.Layout;
import org.kemiri.Values;
import org.kemiri.util.internal.Decimals;

/** A claim about one quantity, which is reached when the posterior gives it enough probability. Immutable. */
public final class Decision {
    /** A lower or an upper limit of a claim. It matters whether it is allowed for a count, or an effect that can be exactly 0. */
    record Limit(double value, boolean isAllowed) {
        static final Limit LOWEST = new Limit(Double.NEGATIVE_INFINITY, true);
        static final Limit HIGHEST = new Limit(Double.POSITIVE_INFINITY, true);

        boolean admitsAbove(double x) {
            return x > value || (isAllowed && x == value);
        }

        boolean admitsBelow(double x) {
            return x < value || (isAllowed && x == value);
        }
    }

    private final String text;
    private final String quantity;
    private final Function<Layout, ToDoubleFunction<double[]>> reader;
    private final Limit low;
    private final Limit high;
    private final double probability;

    /** The claim is that the quantity lies between the limits, or if they are one forbidden value that it differs from that. */
    Decision(
            String text,
            String quantity,
            Function<Layout, ToDoubleFunction<double[]>> reader,
            Limit low,
            Limit high,
            double probability) {
        this.text = text;
        this.quantity = quantity;
        this.reader = reader;
        this.low = low;
        this.high = high;
        this.probability = probability;
    }

    /**
     * Reads a claim such as {@code mu > 0}, {@code count >= 3}, {@code b[2] - b[1] < 0.5}, {@code -0.1 < effect[north] < 0.1} or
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
                text,
                name,
                layout -> row -> quantity.applyAsDouble(layout.values(row)),
                new Limit(low, Double.isInfinite(low)),
                new Limit(high, Double.isInfinite(high)),
                DecisionText.USUAL);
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
        return isDifference() || high.value == Double.POSITIVE_INFINITY
                ? low.value
                : low.value == Double.NEGATIVE_INFINITY ? high.value : Double.NaN;
    }

    private boolean isDifference() {
        return low.value == high.value && !low.isAllowed;
    }

    /** The posterior probability of the claim, from draws whose weights sum to 1. For a difference, that of the widest central interval that shows it. */
    double support(double[] draws, IntToDoubleFunction weight) {
        double above = 0;
        double below = 0;
        double inside = 0;
        for (int i = 0; i < draws.length; i++) {
            boolean isAbove = low.admitsAbove(draws[i]);
            boolean isBelow = high.admitsBelow(draws[i]);
            if (isAbove && isBelow) inside += weight.applyAsDouble(i);
            else if (isAbove) above += weight.applyAsDouble(i);
            else if (isBelow) below += weight.applyAsDouble(i);
        }
        return isDifference() ? Math.max(0, 2 * Math.max(above, below) - 1) : inside;
    }

    boolean holds(double truth) {
        return support(new double[] {truth}, i -> 1) == 1;
    }

    /** Whether a study that reached the decision erred: the claim is false, or a difference was found on the wrong side. */
    boolean isWrong(double truth, double estimate) {
        return !holds(truth) || (isDifference() && low.admitsAbove(truth) != low.admitsAbove(estimate));
    }

    /** Allows for the rounding of a sum of weights, since a share of the draws may equal the threshold. */
    boolean isReached(double support) {
        return support >= probability - 1e-9;
    }
}
