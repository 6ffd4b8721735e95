package org.kemiri.sbc.internal.stats;

import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.InverseErfc;

/** The standard normal distribution. */
public final class Normal {
    /** Half the width of a 99% interval, in standard errors. */
    public static final double Z99 = 2.5758293035489004;

    private static final double ROOT_TWO = Math.sqrt(2);

    private Normal() {}

    public static double density(double z) {
        return Math.exp(-0.5 * z * z) / Math.sqrt(2 * Math.PI);
    }

    public static double cdf(double z) {
        return 0.5 * Erfc.value(-z / ROOT_TWO);
    }

    public static double quantile(double p) {
        return -ROOT_TWO * InverseErfc.value(2 * p);
    }
}
