package org.kemiri.io.internal.html;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** The label and range of one direction of a {@link Plot}. */
public record PlotAxis(String label, double low, double high, boolean logarithmic) {
    /** Positive values that range over more than this factor suit a logarithmic axis. */
    private static final double WIDE = 30;

    public PlotAxis(String label, double low, double high) {
        this(label, low, high, false);
    }

    /** An empty or unusable range is replaced by one that can be drawn. */
    public PlotAxis {
        if (!Double.isFinite(high - low)) {
            low = 0;
            high = 1;
        }
        double least = Math.max(1e-9 * Math.abs(low), 1e-300);
        if (high - low < least) {
            double margin = low == 0 ? 1 : Math.max(0.1 * Math.abs(low), least);
            low -= margin;
            high += margin;
        }
    }

    /** An axis that holds every finite value, with a small margin. */
    public static PlotAxis around(String label, double[]... series) {
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (double[] values : series) {
            for (double value : values) {
                if (!Double.isFinite(value)) continue;
                low = Math.min(low, value);
                high = Math.max(high, value);
            }
        }
        double margin = 0.04 * (high - low);
        return new PlotAxis(label, low - margin, high + margin);
    }

    /** As {@link #around}, but logarithmic for values that could be a scale's. A funnel's neck shows only so. */
    public static PlotAxis suiting(String label, double[] values) {
        DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
        double ratio = range.getMax() / range.getMin(), margin = Math.pow(ratio, 0.04);
        return range.getMin() / margin > 0 && ratio > WIDE && Double.isFinite(range.getMax() * margin)
                ? new PlotAxis(label, range.getMin() / margin, range.getMax() * margin, true)
                : around(label, values);
    }

    /** Where a value lies, from 0 at the low end to 1 at the high end. Values beyond them are drawn at the edge. */
    double fraction(double value) {
        double share = logarithmic ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
        return Math.max(0, Math.min(1, share));
    }

    /** Round values within the range, at most {@code most} steps apart from end to end. */
    List<BigDecimal> ticks(int most) {
        if (logarithmic) {
            int last = (int) Math.floor(Math.log10(high)), stride = (int) Math.ceil(Math.log10(high / low) / most);
            return IntStream.iterate((int) Math.ceil(Math.log10(low)), power -> power <= last, power -> power + stride)
                    .mapToObj(power -> BigDecimal.valueOf(1, -power))
                    .toList();
        }
        double rough = (high - low) / most;
        int exponent = (int) Math.floor(Math.log10(rough));
        double mantissa = rough / Math.pow(10, exponent);
        int multiple = mantissa <= 1 ? 1 : mantissa <= 2 ? 2 : mantissa <= 5 ? 5 : 10;
        double step = multiple * Math.pow(10, exponent);
        List<BigDecimal> ticks = new ArrayList<>();
        for (long i = (long) Math.ceil(low / step - 1e-9); i <= high / step + 1e-9; i++) {
            ticks.add(BigDecimal.valueOf(i * multiple, -exponent).stripTrailingZeros());
        }
        return ticks;
    }
}
