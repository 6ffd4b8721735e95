package org.kemiri.io.draws;

import java.util.List;
import java.util.SplittableRandom;
import org.kemiri.Layout;
import org.kemiri.Posterior;
import org.kemiri.Values;
import org.kemiri.sampler.Statistic;

/**
 * The log density of a fit's first draw, as it was saved and as a posterior has it now. Other data of the same sizes, or
 * another prior, shows in it. Either is NaN if it is not known, and then the two are neither the same nor different.
 *
 * @param isExact false for another program's draws, which are rounded
 */
record SavedDensity(double saved, double now, boolean isExact) {
    /** @throws org.kemiri.DataException if the draws are not of the posterior's parameters */
    static SavedDensity of(SavedFit fit, Posterior posterior) {
        String column = Statistic.LOG_DENSITY.column();
        double[] first =
                new SavedPositions(fit.chains().get(0), posterior).first().orElse(null);
        if (first == null || !fit.has(column) || hasUnitVector(posterior, first)) {
            return new SavedDensity(Double.NaN, Double.NaN, false);
        }
        return new SavedDensity(
                fit.columns(List.of(column)).get(0)[0],
                posterior.newLogDensityValue().applyAsDouble(first),
                fit.layout().isPresent());
    }

    boolean isSame() {
        return Math.abs(now - saved) <= (isExact ? 1e-9 : 1e-4) * (1 + Math.abs(saved));
    }

    /** By more than a draw near a bound can lose on its way back to coordinates. */
    boolean isDifferent() {
        return isExact && Double.isFinite(now) && Math.abs(now - saved) > 1e-3 + 1e-6 * Math.abs(saved);
    }

    /** A unit vector's coordinates have a length that the density reads, but that the draws do not keep. */
    private static boolean hasUnitVector(Posterior posterior, double[] position) {
        Values before = record(posterior, position);
        for (Layout.Entry entry : posterior.coordinates().entries()) {
            double[] longer = position.clone();
            for (int i = entry.offset(); i < entry.offset() + entry.length(); i++) {
                longer[i] *= 2;
            }
            if (entry.length() > 0 && record(posterior, longer).equals(before)) {
                return true;
            }
        }
        return false;
    }

    private static Values record(Posterior posterior, double[] position) {
        return posterior.layout().values(posterior.row(position, new SplittableRandom(0)));
    }
}
