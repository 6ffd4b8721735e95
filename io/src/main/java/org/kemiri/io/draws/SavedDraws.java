package org.kemiri.io.draws;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.kemiri.DataException;
import org.kemiri.Layout;
import org.kemiri.Posterior;
import org.kemiri.sampler.Draws;
import org.kemiri.sampler.FittedModel;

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
        if (fit.layout().isPresent()) {
            SavedDensity density = SavedDensity.of(fit, posterior);
            if (density.isDifferent()) {
                throw new DataException("the draws in " + paths + " are not of " + posterior.name()
                        + " with this data: the" + " first had the log density " + density.saved() + ", and now has "
                        + density.now() + ". Give the data of the fit");
            }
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
}
