package org.kemiri.io.draws;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.kemiri.DataException;
import org.kemiri.io.internal.csv.ApproximationComments;
import org.kemiri.sampler.ApproximationReport;

/** Tells whether saved draws are an approximation's, and how far they can be trusted. */
final class SavedApproximation {
    /** For each of CmdStan's methods, the columns with the posterior's log density and the approximation's. */
    private static final Map<String, List<String>> DENSITIES = Map.of(
            "laplace",
            List.of("log_p__", "log_q__"),
            "variational",
            List.of("log_p__", "log_g__"),
            "pathfinder",
            List.of("lp__", "lp_approx__"));

    private SavedApproximation() {}

    static Optional<ApproximationReport> of(SavedFit fit) {
        List<Optional<ApproximationReport>> reports =
                fit.chains().stream().map(SavedApproximation::of).toList();
        for (int file = 0; file < reports.size() && reports.size() > 1; file++) {
            if (reports.get(file).isPresent()) {
                throw new DataException(fit.chains().get(file).file()
                        + " holds the draws of an approximation, not a chain. Give that file alone");
            }
        }
        return reports.get(0);
    }

    private static Optional<ApproximationReport> of(StanCsv csv) {
        String method = csv.setting("method").orElse("");
        List<String> densities = DENSITIES.get(method);
        return ApproximationComments.read(csv::setting, csv.file())
                .or(() -> Optional.ofNullable(densities)
                        .map(columns -> ApproximationReport.ofLogRatios(method, logRatios(csv, columns))));
    }

    /** None if resampling has hidden them. */
    private static double[] logRatios(StanCsv csv, List<String> densities) {
        DoubleStream.Builder ratios = DoubleStream.builder();
        boolean resampled = csv.count("num_paths", 1) > 1
                && !Set.of("false", "0").contains(csv.setting("psis_resample").orElse(""));
        if (!resampled && csv.columns().containsAll(densities)) {
            csv.forEachDraw(
                    densities.stream().mapToInt(csv.columns()::indexOf).toArray(),
                    pair -> ratios.add(pair[0] - pair[1]));
        }
        return ratios.build().toArray();
    }
}
