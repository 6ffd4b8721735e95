package org.kemiri.sbc;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;

/**
 * The probability that an ordinary function is right, given the cases that it has passed. Immutable.
 *
 * <p>A function from D inputs to C outputs is one of C^D. If all are equally likely, then after K
 * distinct passing cases it is right with probability C^-(D-K). {@link #withPrior} and {@link
 * #ofBugShare} replace those assumptions with less gloomy ones.
 */
public final class Confidence {
    /** The largest number of inputs or outputs is 2 to this power. */
    public static final int MAX_BITS = 1 << 16;

    private static final double EVEN_ODDS = 0.5;

    private final Bugs bugs;
    private final OptionalDouble prior;
    private final BigInteger passed;
    private final boolean failed;

    private Confidence(Bugs bugs, OptionalDouble prior, BigInteger passed, boolean failed) {
        this.bugs = bugs;
        this.prior = prior;
        this.passed = passed;
        this.failed = failed;
    }

    /** For a function that, if wrong, is equally likely to be any other function on its domain. */
    public static Confidence of(long inputs, long outputs) {
        return of(BigInteger.valueOf(inputs), BigInteger.valueOf(outputs));
    }

    /** As {@link #of(long, long)}, for huge domains. */
    public static Confidence of(BigInteger inputs, BigInteger outputs) {
        requireSize("inputs", inputs, 1);
        requireSize("outputs", outputs, 2);
        return new Confidence(new AnyFunction(inputs, outputs), OptionalDouble.empty(), BigInteger.ZERO, false);
    }

    /** For a function that, if wrong, fails on this share of random inputs. The prior starts at 0.5. */
    public static Confidence ofBugShare(double share) {
        if (!(share > 0 && share <= 1)) {
            throw new KemiriException("the bug's share of inputs must be above 0 and at most 1, but is " + share);
        }
        return new Confidence(new RareBug(share), OptionalDouble.of(EVEN_ODDS), BigInteger.ZERO, false);
    }

    /** For a function whose inputs fall into classes, of which this is the first. */
    public static InputClasses ofClass(String name, double share, long passed) {
        return InputClasses.NONE.withClass(name, share, passed);
    }

    /** Sets the probability, before any test, that the function is right. */
    public Confidence withPrior(double probability) {
        if (!(probability > 0 && probability < 1)) {
            throw new KemiriException("the prior must lie strictly between 0 and 1, but is " + probability);
        }
        return new Confidence(bugs, OptionalDouble.of(probability), passed, failed);
    }

    /** Sets the number of distinct cases that passed. */
    public Confidence withPassed(long cases) {
        return withPassed(BigInteger.valueOf(cases));
    }

    /** As {@link #withPassed(long)}, for huge counts. */
    public Confidence withPassed(BigInteger cases) {
        if (cases.signum() < 0) throw new KemiriException("the number of passing cases is negative: " + cases);
        if (bugs instanceof AnyFunction any && cases.compareTo(any.inputs) > 0) {
            throw new KemiriException(cases + " distinct cases cannot come from " + any.inputs
                    + " inputs. A repeated case adds nothing: count it once.");
        }
        return new Confidence(bugs, prior, cases, failed);
    }

    /** Sets the inputs that passed. Repeats count once, and arrays are compared by content. */
    public Confidence withPassing(Collection<?> inputs) {
        return withPassed(inputs.stream().map(Input::new).distinct().count());
    }

    /** Records that a case failed, which settles the matter. */
    public Confidence withFailure() {
        return new Confidence(bugs, prior, passed, true);
    }

    /** The probability that the function is right on every input. */
    public double probability() {
        if (!failed && prior.isEmpty() && bugs instanceof AnyFunction any) {
            return Math.pow(
                    any.outputs.doubleValue(), passed.subtract(any.inputs).doubleValue()); // exact if it can be
        }
        return Math.exp(logProbability());
    }

    /** The natural log of {@link #probability()}, for domains so large that it underflows. */
    public double logProbability() {
        return failed ? Double.NEGATIVE_INFINITY : logProbabilityAfter(passed);
    }

    /** How many distinct passing cases, in all, bring the probability up to {@code target}. */
    public BigInteger casesFor(double target) {
        if (!(target > 0 && target <= 1)) {
            throw new KemiriException("the target must be above 0 and at most 1, but is " + target);
        }
        if (failed) throw new KemiriException("a case has failed, so no number of passing cases reaches " + target);
        if (target == 1) return bugs.casesForCertainty();
        double logTarget = Math.log(target) * (1 + 1e-12);
        BigInteger low = BigInteger.ZERO;
        BigInteger high = bugs instanceof AnyFunction any ? any.inputs : BigInteger.ONE.shiftLeft(1100);
        while (low.compareTo(high) < 0) {
            BigInteger middle = low.add(high).shiftRight(1);
            if (logProbabilityAfter(middle) >= logTarget) high = middle;
            else low = middle.add(BigInteger.ONE);
        }
        return low;
    }

    /** What the probability rests on, a sentence each. */
    public List<String> assumptions() {
        String before = prior.isPresent()
                ? "Before any test, the function was right with probability " + prior.getAsDouble() + "."
                : "Before any test, the right function was no more likely than any other.";
        return List.of(
                before,
                bugs.assumption(),
                "The function is deterministic, the cases are distinct, and their expected outputs are right.");
    }

    @Override
    public String toString() {
        return probability() + " (" + String.join(" ", assumptions()) + ")";
    }

    private double logProbabilityAfter(BigInteger cases) {
        if (prior.isEmpty() && bugs instanceof AnyFunction any) return -any.logFunctionsLeft(cases);
        double right = prior.orElseThrow();
        double logOddsAgainst = Math.log1p(-right) - Math.log(right) + bugs.logChanceOfPassing(cases);
        return -Math.max(logOddsAgainst, 0) - Math.log1p(Math.exp(-Math.abs(logOddsAgainst)));
    }

    private static void requireSize(String name, BigInteger size, int least) {
        if (size.compareTo(BigInteger.valueOf(least)) < 0) {
            throw new KemiriException("the number of " + name + " must be at least " + least + ", but is " + size);
        }
        if (size.subtract(BigInteger.ONE).bitLength() > MAX_BITS) {
            throw new KemiriException("the number of " + name + " must be at most 2^" + MAX_BITS);
        }
    }

    /** What a wrong function looks like. */
    private sealed interface Bugs {
        double logChanceOfPassing(BigInteger cases);

        BigInteger casesForCertainty();

        String assumption();
    }

    private record AnyFunction(BigInteger inputs, BigInteger outputs) implements Bugs {
        /** log C^(D-K) */
        double logFunctionsLeft(BigInteger cases) {
            return inputs.subtract(cases).doubleValue() * logOutputs();
        }

        /** log (C^(D-K) - 1) / (C^D - 1), with the huge powers cancelled on paper. */
        @Override
        public double logChanceOfPassing(BigInteger cases) {
            return Math.log(-Math.expm1(-logFunctionsLeft(cases)))
                    - Math.log(-Math.expm1(-logFunctionsLeft(BigInteger.ZERO)))
                    - cases.doubleValue() * logOutputs();
        }

        private double logOutputs() {
            int dropped = Math.max(0, outputs.bitLength() - Long.SIZE);
            return Math.log(outputs.shiftRight(dropped).doubleValue()) + dropped * Math.log(2);
        }

        @Override
        public BigInteger casesForCertainty() {
            return inputs;
        }

        @Override
        public String assumption() {
            return "Every wrong function is equally likely. Real bugs often hit few inputs, and pass far more cases.";
        }
    }

    private record RareBug(double share) implements Bugs {
        @Override
        public double logChanceOfPassing(BigInteger cases) {
            return cases.signum() == 0 ? 0 : cases.doubleValue() * Math.log1p(-share);
        }

        @Override
        public BigInteger casesForCertainty() {
            if (share == 1) return BigInteger.ONE;
            throw new KemiriException("random cases never give certainty: choose a target below 1");
        }

        @Override
        public String assumption() {
            return "A wrong function fails on a share of " + share
                    + " of the inputs, and the cases were drawn at random.";
        }
    }

    private record Input(@Nullable Object value) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Input input && Objects.deepEquals(value, input.value);
        }

        @Override
        public int hashCode() {
            return Arrays.deepHashCode(new @Nullable Object[] {value});
        }
    }
}
