package org.kemiri.io.draws;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.kemiri.DataException;
import org.kemiri.Layout;
import org.kemiri.Posterior;
import org.kemiri.Values;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.FittedModel;
import org.kemiri.sampler.Statistic;

/** Brings draws back from Stan CSV files. */
public final class SavedDraws {
    private SavedDraws() {}

    /** @throws DataException if the files are not of this model and data */
    public static FittedModel fittedModel(List<Path> paths, Posterior posterior) {
        SavedFit fit = SavedFit.open(paths);
        Layout layout = fit.layout().orElse(posterior.layout());
        List<String> names = new ArrayList<>();
        for (Layout.Entry entry : layout.entries()) {
            for (int element = 0, length = entry.length(); element < length; element++) {
                names.add(layout.labelledName(entry, element));
            }
        }
        FittedModel model = FittedModel.of(posterior, read(fit, layout, names));
        String density = Statistic.LOG_DENSITY.column();
        if (fit.layout().isPresent() && fit.has(density) && fit.drawsPerChain() > 0) {
            requireSameDensity(
                    posterior,
                    model.draws().draw(0),
                    fit.columns(List.of(density)).get(0)[0],
                    paths);
        }
        return model;
    }

    static Draws read(SavedFit fit, Layout layout, List<String> names) {
        int length = fit.drawsPerChain();
        Draws.Builder draws = Draws.builder(layout, fit.chains().size(), length);
        List<double[]> columns = fit.columns(names);
        double[] row = new double[names.size()];
        for (int draw = 0; draw < fit.chains().size() * length; draw++) {
            for (int column = 0; column < row.length; column++) {
                row[column] = columns.get(column)[draw];
            }
            draws.put(draw / length, draw % length, row);
        }
        return draws.build();
    }

    /** Other data of the same sizes, or another prior, shows in the log density of any draw. */
    private static void requireSameDensity(Posterior posterior, Values draw, double saved, List<Path> paths) {
        double[] position = posterior.unconstrainDraw(draw, Posterior.ALL_DIGITS);
        double now = posterior.newDensity().evaluate(position, new double[position.length]);
        boolean differs = Double.isFinite(now) && Math.abs(now - saved) > 1e-3 + 1e-6 * Math.abs(saved);
        if (differs && !hasUnitVector(posterior, position)) {
            throw new DataException("the draws in " + paths + " are not of " + posterior.name() + " with this data: the"
                    + " first had the log density " + saved + ", and now has " + now + ". Give the data of the fit");
        }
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
        double[] row = new double[posterior.layout().width()];
        posterior.newRecorder().record(position, new SplittableRandom(0), row);
        return posterior.layout().values(row);
    }
}
