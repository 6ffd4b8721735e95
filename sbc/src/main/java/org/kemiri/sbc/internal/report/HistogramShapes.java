package org.kemiri.sbc.internal.report;

import java.util.Arrays;
import org.kemiri.sbc.Shape;
import org.kemiri.sbc.internal.stats.RankModel;
import org.kemiri.sbc.internal.stats.Ranks;

/** Names the error that best explains a histogram already known not to be flat. */
public final class HistogramShapes {
    private HistogramShapes() {}

    public static Shape of(int[] counts, ErrorFit fit) {
        if (spikeGain(counts) > fit.gain() + 1) return Shape.SPIKE;
        // The Kullback-Leibler divergence between two normals is a term in the bias plus a term in the width.
        double bias = fit.bias().value();
        double width = fit.width().value();
        if (bias * bias / 2 >= (1 / (width * width) - 1) / 2 + Math.log(width)) {
            return bias > 0 ? Shape.OVERESTIMATES : Shape.UNDERESTIMATES;
        }
        return width < 1 ? Shape.TOO_NARROW : Shape.TOO_WIDE;
    }

    /** The log likelihood gained if a minority of ranks is piled in the end bins and the rest is uniform. */
    private static double spikeGain(int[] counts) {
        int bins = counts.length;
        double total = Ranks.total(counts);
        double first = Math.max(counts[0] / total, 1.0 / bins);
        double last = Math.max(counts[bins - 1] / total, 1.0 / bins);
        if (bins < 3 || first + last > 0.5) return 0;
        double[] chances = new double[bins];
        Arrays.fill(chances, (1 - first - last) / (bins - 2));
        chances[0] = first;
        chances[bins - 1] = last;
        return RankModel.logRatio(counts, chances);
    }
}
