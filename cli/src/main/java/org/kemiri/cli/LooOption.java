package org.kemiri.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.Posterior;
import org.kemiri.internal.fitted.Predictor;
import org.kemiri.io.draws.ElpdFile;
import org.kemiri.sampler.Fit;
import picocli.CommandLine.Option;

/** Whether a fit's folder gets the scores that {@code compare} reads. */
final class LooOption {
    /** Observations times draws: about half a second of work. */
    private static final double CHEAP = 1e7;

    @Option(
            names = "--loo",
            negatable = true,
            description = "Write PSIS-LOO scores for compare (default: if that is quick).")
    @Nullable
    Boolean wanted;

    /** Whether the scores must be written, so that the draws must stay in memory. */
    boolean isRequired() {
        return Boolean.TRUE.equals(wanted);
    }

    void write(Fit fit, Posterior posterior, Path folder, PrintWriter err) {
        if (Boolean.FALSE.equals(wanted) || (wanted == null && !isQuick(fit, posterior))) {
            return;
        }
        try {
            ElpdFile.write(fit.loo(), folder);
        } catch (KemiriException e) {
            // The draws are safe, and their summary is still to come.
            err.println("No scores were written for compare: " + e.getMessage());
        }
    }

    private static boolean isQuick(Fit fit, Posterior posterior) {
        double count = Predictor.of(posterior.program()).countScored(posterior);
        return count > 0 && fit.draws().size() > 1 && count * fit.draws().size() <= CHEAP;
    }
}
