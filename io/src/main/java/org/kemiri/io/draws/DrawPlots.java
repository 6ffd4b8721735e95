package org.kemiri.io.draws;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.apache.commons.math3.stat.ranking.NaturalRanking;
import org.kemiri.io.internal.html.Plot;
import org.kemiri.io.internal.html.Plot.Ink;
import org.kemiri.io.internal.html.PlotAxis;
import org.kemiri.util.internal.Quantiles;

/** Pictures of finite draws, which come chain after chain. Each has a bounded size however long the chains are. */
final class DrawPlots {
    private static final int GRID = 120;
    private static final int RANK_BINS = 20;
    private static final int MAX_POINTS = 1000;
    private static final int WIDTH = 380;
    private static final int HEIGHT = 170;

    private final int chains;
    private final int length;
    private final int[] divergent;

    /** @param divergent the positions of the divergent draws */
    DrawPlots(int chains, int length, int[] divergent) {
        this.chains = chains;
        this.length = length;
        this.divergent =
                Arrays.stream(spread(divergent.length)).map(i -> divergent[i]).toArray();
    }

    /** Each chain's kernel density, without the outermost 0.2% of draws, which in a heavy tail would flatten it. */
    String density(String name, double[] draws) {
        double[] cuts = Quantiles.of(draws, 0.001, 0.25, 0.75, 0.999);
        PlotAxis range = new PlotAxis(name, cuts[0], cuts[3]);
        double cell = (range.high() - range.low()) / (GRID - 1);
        double quartiles = (cuts[2] - cuts[1]) / 1.34;
        double spread =
                quartiles > 0 ? Math.min(quartiles, new DescriptiveStatistics(draws).getStandardDeviation()) : 0;
        // Silverman's rule of thumb, in cells of the grid.
        double bandwidth = Math.max(1, 0.9 * spread * Math.pow(length, -0.2) / cell);
        double[][] heights = new double[chains][GRID];
        for (int chain = 0; chain < chains; chain++) {
            double[] shares = new double[GRID];
            for (double draw : chain(draws, chain)) {
                long at = Math.round((draw - range.low()) / cell);
                if (at >= 0 && at < GRID) {
                    shares[(int) at] += 1.0 / length;
                }
            }
            Arrays.setAll(heights[chain], at -> smooth(shares, at, bandwidth) / cell);
        }
        double[] grid = IntStream.range(0, GRID)
                .mapToDouble(at -> range.low() + at * cell)
                .toArray();
        PlotAxis up = new PlotAxis("density", 0, PlotAxis.around("", heights).high());
        return lines(new Plot("Density of " + name + " by chain", range, up, WIDTH, HEIGHT), grid, heights)
                .svg();
    }

    String trace(String name, double[] draws) {
        int[] shown = spread(length);
        double[][] series = new double[chains][];
        Arrays.setAll(series, chain -> pick(chain(draws, chain), shown));
        Plot plot = new Plot(
                "Trace of " + name, new PlotAxis("draw", 0, 1.02 * length), PlotAxis.suiting("", draws), WIDTH, HEIGHT);
        return lines(plot, Arrays.stream(shown).mapToDouble(draw -> draw + 1).toArray(), series)
                .points(
                        Arrays.stream(divergent)
                                .mapToDouble(draw -> draw % length + 1)
                                .toArray(),
                        pick(draws, divergent),
                        Ink.ALERT)
                .svg();
    }

    /** How each chain's draws rank among all of them. The band holds about 95% of the bins of independent draws. */
    String ranks(String name, double[] draws) {
        double[] ranks = new NaturalRanking(new Well19937c(1)).rank(draws);
        double[][] counts = new double[chains][RANK_BINS];
        for (int draw = 0; draw < draws.length; draw++) {
            counts[draw / length][(int) ((ranks[draw] - 1) * RANK_BINS / draws.length)]++;
        }
        double expected = (double) length / RANK_BINS;
        double margin = 2 * Math.sqrt(expected * (1 - 1.0 / RANK_BINS) * (1 - 1.0 / chains));
        PlotAxis up = new PlotAxis(
                "draws", 0, Math.max(2 * expected, PlotAxis.around("", counts).high()));
        Plot plot = new Plot(
                        "Ranks of " + name + " by chain", new PlotAxis("rank, in percent", 0, 100), up, WIDTH, HEIGHT)
                .band(
                        new double[] {0, 100},
                        new double[] {expected - margin, expected - margin},
                        new double[] {expected + margin, expected + margin},
                        Ink.GUIDE);
        return lines(
                        plot,
                        IntStream.range(0, RANK_BINS)
                                .mapToDouble(bin -> (bin + 0.5) * 100 / RANK_BINS)
                                .toArray(),
                        counts)
                .svg();
    }

    String pair(List<String> names, double[] xs, double[] ys) {
        int[] shown = spread(xs.length);
        return new Plot(
                        names.get(1) + " against " + names.get(0),
                        PlotAxis.suiting(names.get(0), xs),
                        PlotAxis.suiting(names.get(1), ys),
                        240,
                        220)
                .points(pick(xs, shown), pick(ys, shown), Ink.DATA)
                .points(pick(xs, divergent), pick(ys, divergent), Ink.ALERT)
                .svg();
    }

    /** The kernel is renormalised over the grid, so that a density does not sag towards a bound. */
    private static double smooth(double[] shares, int at, double bandwidth) {
        double sum = 0;
        double weights = 0;
        for (int other = 0; other < GRID; other++) {
            double distance = (other - at) / bandwidth;
            double weight = Math.exp(-0.5 * distance * distance);
            sum += weight * shares[other];
            weights += weight;
        }
        return sum / weights;
    }

    private static Plot lines(Plot plot, double[] xs, double[][] byChain) {
        for (int chain = 0; chain < byChain.length; chain++) {
            plot.line(xs, byChain[chain], Ink.series(chain));
        }
        return plot;
    }

    private double[] chain(double[] draws, int chain) {
        return Arrays.copyOfRange(draws, chain * length, (chain + 1) * length);
    }

    /** Evenly spaced positions among {@code count}: all of them, if they are few enough to draw. */
    private static int[] spread(int count) {
        int shown = Math.min(count, MAX_POINTS);
        return IntStream.range(0, shown)
                .map(i -> (int) ((long) i * count / shown))
                .toArray();
    }

    private static double[] pick(double[] values, int[] positions) {
        return Arrays.stream(positions)
                .mapToDouble(position -> values[position])
                .toArray();
    }
}
