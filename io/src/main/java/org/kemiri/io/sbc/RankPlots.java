package org.kemiri.io.sbc;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.kemiri.io.internal.html.Plot;
import org.kemiri.io.internal.html.Plot.Ink;
import org.kemiri.io.internal.html.PlotAxis;
import org.kemiri.sbc.QuantityReport;
import org.kemiri.sbc.QuantityReport.Coverage;
import org.kemiri.sbc.SbcReport;
import org.kemiri.sbc.Simulation.Ranked;
import org.kemiri.sbc.internal.stats.BinomialTails;
import org.kemiri.sbc.internal.stats.EcdfBand;

/** The plots of a calibration report, as SVG. */
final class RankPlots {
    /** The chance that one right quantity leaves a band anywhere. */
    private static final double OUTSIDE = 0.01;

    private static final int MOST_BARS = 20;
    private static final int MOST_POINTS = 400;

    private static final Size WIDE = (description, x, y) -> new Plot(description, x, y, 560, 220);

    private interface Size {
        Plot plot(String description, PlotAxis x, PlotAxis y);
    }

    private final SbcReport report;
    private final int bins;
    private final double[] fractions;
    private final Map<Integer, EcdfBand> bands = new HashMap<>();

    RankPlots(SbcReport report) {
        this.report = report;
        bins = report.info().draws() + 1;
        fractions = series(bins + 1, rank -> (double) rank / bins);
    }

    List<String> of(QuantityReport quantity) {
        Ink ink = quantity.flagged() ? Ink.ALERT : Ink.DATA;
        int column = report.info().quantities().indexOf(quantity.name());
        List<Ranked> fits = report.sample().stream()
                .filter(simulation -> !simulation.quantities().isEmpty())
                .map(simulation -> simulation.quantities().get(column))
                .filter(ranked -> Double.isFinite(ranked.truth() - ranked.mean()))
                .limit(MOST_POINTS)
                .toList();
        double[] difference = ecdfDifference(quantity);
        Plot ecdf = ecdfFrame(quantity.name(), quantity.ranked(), difference, Plot::new)
                .line(fractions, difference, ink);
        return List.of(
                ecdf.svg(),
                histogram(quantity, ink).svg(),
                coverage(quantity, ink).svg(),
                recovery(quantity.name(), fits, ink).svg(),
                contraction(quantity.name(), fits, ink).svg());
    }

    /** Every quantity at once. */
    List<String> overview() {
        List<QuantityReport> all = report.quantities();
        double[] lows = new double[bins + 1];
        double[] highs = new double[bins + 1];
        for (QuantityReport quantity : all) {
            double[] difference = ecdfDifference(quantity);
            Arrays.setAll(lows, rank -> Math.min(lows[rank], difference[rank]));
            Arrays.setAll(highs, rank -> Math.max(highs[rank], difference[rank]));
        }
        double[] reach = series(bins + 1, rank -> Math.max(-lows[rank], highs[rank]));
        Plot envelope =
                ecdfFrame("all quantities", all.get(0).ranked(), reach, WIDE).band(fractions, lows, highs, Ink.DATA);

        double[] biases = series(all.size(), q -> all.get(q).bias().value());
        double[] widths = series(all.size(), q -> all.get(q).width().value());
        PlotAxis x = PlotAxis.around("bias in sd", biases, new double[] {0});
        PlotAxis y = PlotAxis.around("width", widths, new double[] {1});
        int flagged = report.flagged().size();
        Plot errors = WIDE.plot("Bias and width of every quantity", x, y)
                .rule(0, y.low(), 0, y.high())
                .rule(x.low(), 1, x.high(), 1)
                .points(
                        Arrays.copyOfRange(biases, flagged, all.size()),
                        Arrays.copyOfRange(widths, flagged, all.size()),
                        Ink.DATA)
                .points(Arrays.copyOf(biases, flagged), widths, Ink.ALERT);
        return List.of(envelope.svg(), errors.svg());
    }

    private double[] ecdfDifference(QuantityReport quantity) {
        double ranked = quantity.ranked();
        double[] difference = new double[bins + 1];
        for (int rank = 0; rank < bins; rank++) {
            difference[rank + 1] = difference[rank] + quantity.histogram().get(rank) / ranked - 1.0 / bins;
        }
        return difference;
    }

    /** The simultaneous band, on axes that also hold {@code difference}. */
    private Plot ecdfFrame(String name, int ranked, double[] difference, Size size) {
        EcdfBand band = bands.computeIfAbsent(ranked, n -> EcdfBand.simultaneous(n, bins, OUTSIDE));
        double[] lows = series(bins + 1, rank -> (double) band.lower(rank) / ranked - fractions[rank]);
        double[] highs = series(bins + 1, rank -> (double) band.upper(rank) / ranked - fractions[rank]);
        PlotAxis y = symmetric("ECDF − uniform", lows, difference);
        return size.plot("ECDF difference of " + name, new PlotAxis("fractional rank", 0, 1), y)
                .band(fractions, lows, highs, Ink.GUIDE);
    }

    /** Bars and band are counts over expected counts, so bars of unequal width stay comparable. */
    private Plot histogram(QuantityReport quantity, Ink ink) {
        int n = quantity.ranked();
        int bars = Math.min(bins, n >= 10 * MOST_BARS ? MOST_BARS : n >= 5 * MOST_BARS ? MOST_BARS / 2 : MOST_BARS / 4);
        int[] edges =
                IntStream.rangeClosed(0, bars).map(bar -> bar * bins / bars).toArray();
        double logTail = Math.log(OUTSIDE / (2 * bars));
        double[] heights = new double[bars];
        double[] lows = new double[2 * bars];
        double[] highs = new double[2 * bars];
        for (int bar = 0; bar < bars; bar++) {
            double share = (double) (edges[bar + 1] - edges[bar]) / bins;
            heights[bar] = quantity.count(edges[bar], edges[bar + 1]) / (n * share);
            Arrays.fill(lows, 2 * bar, 2 * bar + 2, BinomialTails.leastCountAbove(logTail, n, share, 0) / (n * share));
            Arrays.fill(
                    highs,
                    2 * bar,
                    2 * bar + 2,
                    (n - BinomialTails.leastCountAbove(logTail, n, 1 - share, 0)) / (n * share));
        }
        PlotAxis y = new PlotAxis(
                "count / expected",
                0,
                PlotAxis.around("", heights, highs, new double[] {0}).high());
        return new Plot("Rank histogram of " + quantity.name(), new PlotAxis("rank", 0, bins), y)
                .bars(series(bars + 1, bar -> edges[bar]), heights, ink)
                .band(series(2 * bars, corner -> edges[(corner + 1) / 2]), lows, highs, Ink.GUIDE);
    }

    private static Plot coverage(QuantityReport quantity, Ink ink) {
        List<Coverage> levels = IntStream.rangeClosed(1, 49)
                .mapToObj(i -> quantity.coverage(i / 50.0))
                .toList();
        double[] nominal = series(levels.size(), i -> levels.get(i).nominal());
        double[] lows = series(levels.size(), i -> levels.get(i).observed().lower() - nominal[i]);
        double[] highs = series(levels.size(), i -> levels.get(i).observed().upper() - nominal[i]);
        PlotAxis y = symmetric("coverage − nominal", lows, highs);
        return new Plot("Coverage of " + quantity.name(), new PlotAxis("central interval", 0, 1), y)
                .band(nominal, lows, highs, ink)
                .rule(0, 0, 1, 0)
                .line(
                        nominal,
                        series(levels.size(), i -> levels.get(i).observed().value() - nominal[i]),
                        ink);
    }

    private static Plot recovery(String name, List<Ranked> fits, Ink ink) {
        double[] truths = series(fits.size(), i -> fits.get(i).truth());
        double[] means = series(fits.size(), i -> fits.get(i).mean());
        PlotAxis x = PlotAxis.around("true value", truths, means);
        return new Plot("Estimate against truth for " + name, x, new PlotAxis("posterior mean", x.low(), x.high()))
                .rule(x.low(), x.low(), x.high(), x.high())
                .points(truths, means, ink);
    }

    private static Plot contraction(String name, List<Ranked> fits, Ink ink) {
        double centre = fits.stream().mapToDouble(Ranked::truth).average().orElse(0);
        double priorVariance = fits.stream()
                        .mapToDouble(fit -> Math.pow(fit.truth() - centre, 2))
                        .sum()
                / (fits.size() - 1);
        double[] contractions =
                series(fits.size(), i -> 1 - Math.pow(fits.get(i).sd(), 2) / priorVariance);
        double[] scores = series(fits.size(), i -> fits.get(i).zScore());
        PlotAxis x = new PlotAxis(
                "contraction",
                Math.max(-1, PlotAxis.around("", contractions, new double[] {0}).low()),
                1.03);
        return new Plot("Contraction against z-score for " + name, x, symmetric("z-score", scores, new double[] {3}))
                .rule(x.low(), 0, x.high(), 0)
                .points(contractions, scores, ink);
    }

    private static PlotAxis symmetric(String label, double[]... series) {
        PlotAxis around = PlotAxis.around(label, series);
        double reach = Math.max(-around.low(), around.high());
        return new PlotAxis(label, -reach, reach);
    }

    private static double[] series(int length, IntToDoubleFunction value) {
        double[] values = new double[length];
        Arrays.setAll(values, value);
        return values;
    }
}
