package org.kemiri.sbc.internal.stats;

/**
 * Whether one quantity's ranks are uniform, judged beside all the others.
 *
 * @param logGamma the log of the gamma statistic
 * @param adjustedP the least of its three p-values, adjusted over every test of every quantity
 */
public record Uniformity(double logGamma, double adjustedP) {
    /** Tests each histogram, all with the same number of bins, by gamma and by the two score tests. */
    public static Uniformity[] of(int[][] histograms) {
        return of(histograms, 0);
    }

    /**
     * The same, if each histogram lacks {@code unknown} ranks that were not lost at random. Each test takes them to lie
     * where they speak most for uniformity, so its false alarms stay within their rate whichever were lost.
     */
    public static Uniformity[] of(int[][] histograms, int unknown) {
        Uniformity[] results = new Uniformity[histograms.length];
        if (histograms.length == 0) return results;
        int bins = histograms[0].length;
        ScoreTest location = ScoreTest.ofLocation(bins);
        ScoreTest spread = ScoreTest.ofSpread(bins);
        double[] logGammas = new double[histograms.length];
        double[] pValues = new double[3 * histograms.length];
        for (int q = 0; q < histograms.length; q++) {
            logGammas[q] = GammaTest.logGamma(histograms[q]);
            pValues[3 * q] = GammaTest.pValue(
                    GammaTest.logGamma(histograms[q], unknown), Ranks.total(histograms[q]) + unknown, bins);
            pValues[3 * q + 1] = location.pValue(histograms[q], unknown);
            pValues[3 * q + 2] = spread.pValue(histograms[q], unknown);
        }
        double[] adjusted = Holm.adjust(pValues);
        for (int q = 0; q < histograms.length; q++) {
            double least = Math.min(adjusted[3 * q], Math.min(adjusted[3 * q + 1], adjusted[3 * q + 2]));
            results[q] = new Uniformity(logGammas[q], least);
        }
        return results;
    }
}
