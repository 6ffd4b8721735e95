package org.kemiri.sbc.internal.audit;

import java.util.List;
import java.util.function.IntFunction;
import org.apache.commons.numbers.gamma.RegularizedGamma;
import org.kemiri.util.internal.Decimals;

/** Sums of numbers that should be independent standard normals, with exact tests of their mean and their spread. */
final class NormalScores {
    /** A wrong mean or spread is worded by its size up to here. Beyond, the limit on each score distorts it. */
    private static final double GROSS = 2;

    private long count;
    private double sum;
    private double squares;

    void add(double score) {
        count++;
        sum += score;
        squares += score * score;
    }

    long count() {
        return count;
    }

    double mean() {
        return sum / count;
    }

    /** About the mean that they should have. */
    double spread() {
        return Math.sqrt(squares / count);
    }

    double pOfMean() {
        return count == 0 ? 1 : Difference.twoSided(sum / Math.sqrt((double) count));
    }

    double pOfSpread() {
        if (count == 0) return 1;
        double shape = count / 2.0;
        return Math.min(
                1,
                2
                        * Math.min(
                                RegularizedGamma.P.value(shape, squares / 2),
                                RegularizedGamma.Q.value(shape, squares / 2)));
    }

    /**
     * What is most wrong with them, as in "lie 0.4 sd higher than it says".
     *
     * @param withSize false for the scores of ranks, whose scale is not that of the draws
     */
    String describe(boolean withSize) {
        double sd = Math.sqrt(Math.max(0, squares / count - mean() * mean()));
        if (Math.abs(mean()) > Math.sqrt(2) * Math.abs(sd - 1)) {
            String size = Math.abs(mean()) > GROSS ? "far" : Decimals.significant(Math.abs(mean()), 2) + " sd";
            return "lie " + (withSize ? size + " " : "") + (mean() > 0 ? "higher" : "lower") + " than it says";
        }
        String size = sd > GROSS ? "far" : Decimals.significant(100 * Math.abs(sd - 1), 2) + "%";
        return "vary " + (withSize ? size + " " : "") + (sd > 1 ? "more" : "less") + " than it says";
    }

    /** The test of the one of many groups that is least likely. {@code subject} words a group's draws. */
    static Difference strongest(List<NormalScores> groups, boolean withSize, IntFunction<String> subject) {
        int worst = 0;
        int tests = 0;
        double least = 1;
        for (int i = 0; i < groups.size(); i++) {
            NormalScores group = groups.get(i);
            double p = Math.min(group.pOfMean(), group.pOfSpread());
            tests += group.count > 0 ? 2 : 0;
            if (p < least) {
                least = p;
                worst = i;
            }
        }
        return least == 1
                ? Difference.NONE
                : new Difference(
                        least * tests,
                        subject.apply(worst) + " " + groups.get(worst).describe(withSize));
    }
}
