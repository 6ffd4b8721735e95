package org.kemiri.internal.math;

import static org.kemiri.internal.math.Elementary.ROUNDOFF;
import static org.kemiri.internal.math.Gammas.digamma;
import static org.kemiri.internal.math.Gammas.digammaChange;
import static org.kemiri.internal.math.Gammas.logBetaMoment;

/**
 * Log tails of the beta negative binomial distribution, which also give those of the beta-binomial.
 * A tail is accurate as a probability: where it is near 1, take the complement of the other.
 *
 * <p>The last argument picks the result: 0 for the value, and 1, 2 or 3 for the derivative in r,
 * alpha or beta.
 */
public final class BetaNegativeBinomialTail {
    private static final double MAX_FINITE_TERMS = 2e7;
    private static final double MAX_SERIES_TERMS = 1e6;

    private BetaNegativeBinomialTail() {}

    /** log P(N <= n). */
    public static double logLower(double n, double r, double alpha, double beta, double part) {
        if (!inDomain(n, r, alpha, beta)) {
            return Double.NaN;
        }
        if (n < MAX_FINITE_TERMS) {
            return logSum(0, n + 1, r, alpha, beta, (int) part);
        }
        double upper = logUpper(n, r, alpha, beta, 0);
        return upper < -1e-6 ? complement(upper, logUpper(n, r, alpha, beta, part), part) : Double.NaN;
    }

    /** log P(N > n). */
    public static double logUpper(double n, double r, double alpha, double beta, double part) {
        if (!inDomain(n, r, alpha, beta)) {
            return Double.NaN;
        }
        double lower = n < MAX_FINITE_TERMS ? logLower(n, r, alpha, beta, 0) : 0;
        // The finite sum's rounding is in proportion to the log of its first mass.
        double noise = 1e-16 * Math.sqrt(n + 1) * Math.min(-logBetaMoment(alpha, beta, r), 100);
        if (lower < -1e12 * noise) {
            return complement(lower, logLower(n, r, alpha, beta, part), part);
        }
        // The tail is P(Beta(n + 1, r) < Beta(beta, alpha)), so n + 1 and alpha may change places. The terms fall as a
        // power of whichever stands second.
        double series = alpha > n + 1
                ? logSum(n + 1, Double.POSITIVE_INFINITY, r, alpha, beta, (int) part)
                : logSum(alpha, Double.POSITIVE_INFINITY, r, n + 1, beta, part == 2 ? 4 : (int) part);
        return Double.isNaN(series) && lower < -1e7 * noise
                ? complement(lower, logLower(n, r, alpha, beta, part), part)
                : series;
    }

    private static boolean inDomain(double n, double r, double alpha, double beta) {
        return n >= 0 && r > 0 && alpha > 0 && beta > 0 && Double.isFinite(n + r + alpha + beta);
    }

    private static double complement(double logOther, double otherPart, double part) {
        return part == 0 ? Elementary.log1mExp(logOther) : -otherPart / Math.expm1(-logOther);
    }

    /** The log of the sum of count masses from start on. Part 4 is the derivative in start. */
    private static double logSum(double start, double count, double r, double alpha, double beta, int part) {
        double total = r + alpha + beta;
        double logMultisets = start == 0 ? 0 : -Gammas.lbeta(r, start) - Math.log(start);
        double logScale = logMultisets + logBetaMoment(alpha, beta, r) + logBetaMoment(beta, alpha + r, start);
        double score = switch (part) {
            case 1 -> digammaChange(r, start) - digammaChange(alpha + r, beta + start);
            case 2 -> Gammas.logBetaMomentSlope(alpha, beta, r) - digammaChange(total, start);
            case 3 -> digammaChange(beta, start) - digammaChange(alpha + beta, r + start);
            case 4 -> digamma(r + start) - digamma(1 + start) - digammaChange(beta + start, alpha + r);
            default -> 0;
        };
        boolean endless = Double.isInfinite(count);
        double terms = endless ? MAX_SERIES_TERMS : count;
        double term = 1;
        double first = 1; // kept apart, for the digits of a sum that is almost that term
        double sum = 0;
        double slope = 0;
        for (int i = 0; i < terms; i++) {
            double k = start + i;
            sum += i > 0 ? term : 0;
            slope += term * score;
            double ratio = (r + k) / (k + 1) * (beta + k) / (total + k);
            term *= ratio;
            score += switch (part) {
                case 1 -> (alpha + beta) / (total + k) / (r + k);
                case 2 -> -1 / (total + k);
                case 3 -> (alpha + r) / (total + k) / (beta + k);
                case 4 -> (1 - r) / (r + k) / (k + 1) + (alpha + r) / (total + k) / (beta + k);
                default -> 0;
            };
            if (term > 0x1p300) {
                logScale += 300 * Elementary.LOG_TWO;
                term *= 0x1p-300;
                first *= 0x1p-300;
                sum *= 0x1p-300;
                slope *= 0x1p-300;
            }
            if (endless && ratio < 1) {
                // What is left, if the terms go on falling as a power of k.
                double rest = term / (1 - ratio) * (1 + 1 / alpha);
                boolean asymptotic = i + 1 >= terms && k > 100 * total && rest < 1e-4 * (first + sum);
                if (rest < ROUNDOFF * (first + sum) || asymptotic) {
                    sum += rest;
                    slope += rest * (score - (part == 2 ? 1 / alpha : 0));
                    endless = false;
                    break;
                }
            }
        }
        if (endless) {
            return Double.NaN;
        }
        return part == 0 ? logScale + (first == 1 ? Math.log1p(sum) : Math.log(first + sum)) : slope / (first + sum);
    }
}
