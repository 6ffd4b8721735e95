package org.kemiri.sbc.internal.audit;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import org.kemiri.sbc.internal.stats.Normal;
import org.kemiri.util.internal.Decimals;

/**
 * The strongest sign that some draws do not follow a statement.
 *
 * @param p allows for all the tests that it was chosen from
 */
record Difference(double p, String words) {
    static final Difference NONE = new Difference(1, "");

    /** The least likely of tests that share their chance of a false alarm equally. */
    static Difference strongest(List<Difference> tests) {
        Difference least =
                tests.stream().min(Comparator.comparingDouble(Difference::p)).orElse(NONE);
        return new Difference(Math.min(1, least.p * Math.max(1, tests.size())), least.words);
    }

    static double twoSided(double z) {
        return 2 * Normal.cdf(-Math.abs(z));
    }

    /** A limit on an error, to one digit, rounded up so that it still holds. */
    static String bound(double error) {
        return Double.isFinite(error)
                ? BigDecimal.valueOf(error)
                        .round(new MathContext(1, RoundingMode.UP))
                        .toPlainString()
                : Decimals.significant(error, 1);
    }
}
