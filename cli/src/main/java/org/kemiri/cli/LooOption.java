package org.kemiri.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.Posterior;
import org.kemiri.internal.fitted.Observations;
import org.kemiri.internal.fitted.Predictor;
import org.kemiri.internal.fitted.Reweighting;
import org.kemiri.io.draws.ElpdFile;
import org.kemiri.sampler.Elpd;
import org.kemiri.sampler.Fit;
import org.kemiri.sbc.study.CrossValidation;
import picocli.CommandLine.Option;

/** Whether a fit's folder gets the scores that {@code compare} reads. */
final class LooOption {
    /** Keeps {@code compare} from falling back on the draws' log_lik, which would let the future inform the past. */
    static final Elpd UNSCORED_SERIES = new Elpd(List.of(), 0, "", new Elpd.Method(Elpd.Scheme.OBSERVATIONS_OF_SERIES));

    /** Observations times draws: about half a second of work. */
    private static final double CHEAP = 1e7;

    /** The floating-point operations that refits may take unasked, and those of a step for each coordinate and of a score. */
    private static final double REFITTING = 5e8;

    private static final int STEP = 50;
    private static final int SCORE = 50;
    private static final int MOST_REFITS = 30;

    /** Few series are scored in fewer. */
    private static final int SERIES_REFITS = 10;

    /** Fewer draws are a trial run, which is not worth refits. */
    private static final int FULL_FIT = 1000;

    @Option(
            names = "--loo",
            negatable = true,
            description = "Cross-validate, and write the scores for compare (default: as far as that is quick).")
    @Nullable
    Boolean wanted;

    /** Whether the scores must be written, so that the draws must stay in memory. */
    boolean isRequired() {
        return Boolean.TRUE.equals(wanted);
    }

    /** For the draws of an approximation, which exact refits would not match. */
    void write(Fit fit, Posterior posterior, Path folder, PrintWriter err) {
        write(fit, posterior, null, folder, err);
    }

    /** @param study sets how refits are run, or is null if there are to be none */
    void write(
            Fit fit,
            Posterior posterior,
            @Nullable UnaryOperator<CrossValidation> study,
            Path folder,
            PrintWriter err) {
        try {
            markSeries(posterior, folder);
            if (Boolean.FALSE.equals(wanted) || (wanted == null && !isQuick(fit, posterior))) return;
            ElpdFile.write(score(fit, posterior, study), folder);
        } catch (KemiriException e) {
            // The draws are safe, and their summary is still to come.
            err.println("No scores were written for compare: " + e.getMessage());
        }
    }

    private static void markSeries(Posterior posterior, Path folder) {
        posterior.layout().find(Reweighting.LOG_LIKELIHOOD).ifPresent(entry -> {
            Layout scores = new Layout.Builder()
                    .add(entry.name(), entry.role(), false, entry.sizes())
                    .build();
            if (new Observations(posterior, scores).time().isPresent()) ElpdFile.write(UNSCORED_SERIES, folder);
        });
    }

    private Elpd score(Fit fit, Posterior posterior, @Nullable UnaryOperator<CrossValidation> configure) {
        CrossValidation study = CrossValidation.of(posterior, fit.draws());
        if (configure != null) study = configure.apply(study);
        if (isRequired() && configure != null) return StudyOptions.run(study, "Refitting", CrossValidation::run);
        double refit = (double) fit.gradients() * (posterior.gradientCost() + STEP * (posterior.dimension() + 10.0))
                + (double) SCORE
                        * fit.draws().size()
                        * study.logLikelihood().draws().layout().width();
        int affordable = configure == null
                        || fit.draws().size() < FULL_FIT
                        || !fit.summary().isReliable()
                ? 0
                : (int) Math.min(MOST_REFITS, REFITTING / refit);
        if (study.time().isEmpty()) return study.withMostRefits(affordable).run();
        try {
            return affordable < SERIES_REFITS
                    ? UNSCORED_SERIES
                    : study.withMostRefits(affordable).run();
        } catch (KemiriException needsMore) {
            return UNSCORED_SERIES;
        }
    }

    private static boolean isQuick(Fit fit, Posterior posterior) {
        double count = Predictor.of(posterior.program()).countScored(posterior);
        return count > 0 && fit.draws().size() > 1 && count * fit.draws().size() <= CHEAP;
    }
}
