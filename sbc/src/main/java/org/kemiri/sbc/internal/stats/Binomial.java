package org.kemiri.sbc.internal.stats;

import org.apache.commons.numbers.gamma.LogGamma;
import org.kemiri.sbc.Estimate;

/** Binomial tails in logs, which stay finite where a gross error puts a count hundreds of sds out. */
public final class Binomial {
    private Binomial() {}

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

    /** A share with Wilson's 99% interval. */
    public static Estimate share(int count, int trials) {
        if (trials == 0) return new Estimate(Double.NaN, 0, 1);
        double zz = Normal.Z99 * Normal.Z99;
        double centre = (count + zz / 2) / (trials + zz);
        double reach = Normal.Z99 * Math.sqrt((double) count * (trials - count) / trials + zz / 4) / (trials + zz);
        return new Estimate((double) count / trials, Math.max(0, centre - reach), Math.min(1, centre + reach));
    }

    static double logFactorial(int n) {
        return LogGamma.value(n + 1.0);
    }
}
