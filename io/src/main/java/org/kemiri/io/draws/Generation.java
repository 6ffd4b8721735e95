package org.kemiri.io.draws;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.kemiri.DataException;
import org.kemiri.Layout;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.internal.fitted.Predictor;
import org.kemiri.sampler.Draws;

/** A program run at saved draws: as it stands if its data is that of the fit, and otherwise as a prediction. */
public record Generation(Layout layout, DrawFiles.Rows rows) {
    /**
     * @param bound the program bound to {@code data}, which is asked for only if it may be the fit's
     * @param isStrict whether a group that the fit never saw is an error
     * @throws DataException if the data is new, and the fit does not say enough of its own
     */
    public static Generation of(
            SavedFit fit,
            Program program,
            Values data,
            Supplier<Posterior> bound,
            boolean isStrict,
            SplittableRandom rng) {
        Predictor.Memory memory = FolderMemory.read(fit).orElse(null);
        if (memory == null) {
            String needsRows = Predictor.of(program).whyRowsAreKept().orElse(null);
            if (needsRows != null && !hasSameDensity(fit, bound)) {
                throw new DataException(
                        needsRows + ", which predicts from the fitted rows, and a fit's folder holds none."
                                + " Give the data of the fit with --fitted-data");
            }
            Posterior posterior = bound.get();
            Generation same = again(fit, posterior, rng);
            requireNothingToKeep(fit, posterior);
            return same;
        } else if (memory.isOf(program.inputs(), data) || hasSameDensity(fit, bound)) {
            return again(fit, bound.get(), rng);
        }
        Predictor predictor = Predictor.of(program);
        Predictor.Columns draws = FolderMemory.columns(fit, fit.layout().orElseThrow(), predictor);
        Predictor.Columns results = predictor.predict(memory.withStrict(isStrict), draws, data, rng);
        double[] row = new double[results.layout().width()];
        return new Generation(results.layout(), (chain, out) -> {
            for (int draw = chain * fit.drawsPerChain(); draw < (chain + 1) * fit.drawsPerChain(); draw++) {
                for (int column = 0; column < row.length; column++) {
                    row[column] = results.arrays()[column][draw];
                }
                out.accept(row);
            }
        });
    }

    /** Draws that have been made, such as a prediction or scores. */
    public static Generation of(Draws predicted) {
        double[] row = new double[predicted.layout().width()];
        return new Generation(predicted.layout(), (chain, out) -> {
            for (int draw = 0; draw < predicted.drawsPerChain(); draw++) {
                predicted.copyRow(chain * predicted.drawsPerChain() + draw, row);
                out.accept(row);
            }
        });
    }

    private static Generation again(SavedFit fit, Posterior posterior, SplittableRandom rng) {
        List<SavedPositions> positions = fit.chains().stream()
                .map(chain -> new SavedPositions(chain, posterior))
                .toList();
        return new Generation(
                posterior.layout(), (chain, out) -> positions.get(chain).forEachRow(rng.split(), out));
    }

    private static boolean hasSameDensity(SavedFit fit, Supplier<Posterior> bound) {
        try {
            return SavedDensity.of(fit, bound.get()).isSame();
        } catch (DataException otherData) {
            return false;
        }
    }

    /** Without the fit's record, new rows are safe only if nothing gets its meaning from the rows. */
    private static void requireNothingToKeep(SavedFit fit, Posterior posterior) {
        Program program = posterior.program();
        boolean isLabelled = posterior.layout().entries().stream()
                .filter(entry -> entry.role() == Layout.Role.PARAMETER)
                .anyMatch(entry ->
                        !fit.layout().map(saved -> hasLabels(saved, entry)).orElse(false)
                                && hasLabels(posterior.layout(), entry));
        if (!program.observed().isEmpty()
                && (isLabelled || Predictor.of(program).keepsSummaries())
                && !SavedDensity.of(fit, posterior).isSame()) {
            throw new DataException("this data is not that of the fit, and the draws do not say "
                    + (isLabelled
                            ? "which group had which number"
                            : "what the summaries of the rows were, on which " + program.name() + " depends")
                    + ". Sample again with kemiri sample, which keeps that in " + FolderMemory.NAME
                    + " beside the draws");
        }
    }

    /** Labels that are the positions' own numbers say nothing more. */
    private static boolean hasLabels(Layout layout, Layout.Entry entry) {
        return IntStream.range(0, entry.length())
                .anyMatch(i -> !layout.labelledName(entry, i).equals(entry.elementName(i)));
    }
}
