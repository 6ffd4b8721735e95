package org.kemiri.sbc.internal.stats;

import org.apache.commons.numbers.gamma.LogGamma;

/** Binomial tails in logs, which stay finite where a gross error puts a count hundreds of sds out. */
public final class BinomialTails {
    private BinomialTails() {}

    /** log P(X <= count) for a count below the mean. Any other count lies in no lower tail and gives 0. */
    public static double logLowerTail(int count, int trials, double p) {
        if (count >= trials * p) return 0;
        double odds = (1 - p) / p;
        double sum = 1;
        double term = 1;
        for (int k = count; k > 0 && term > 1e-17 * sum; k--) {
            term *= odds * k / (trials - k + 1);
            sum += term;
        }
        double logChoices = logFactorial(trials) - logFactorial(count) - logFactorial(trials - count);
        return logChoices + count * Math.log(p) + (trials - count) * Math.log1p(-p) + Math.log(sum);
    }

    /** The least count, from {@code from} on, whose {@link #logLowerTail} exceeds a negative {@code logTail}. */
    public static int leastCountAbove(double logTail, int trials, double p, int from) {
        int low = from;
        int high = (int) Math.ceil(trials * p);
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (logLowerTail(middle, trials, p) > logTail) high = middle;
            else low = middle + 1;
        }
        return low;
    }

    static double logFactorial(int n) {
        return LogGamma.value(n + 1.0);
    }
}
