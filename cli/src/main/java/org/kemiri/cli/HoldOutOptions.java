package org.kemiri.cli;

import org.jspecify.annotations.Nullable;
import org.kemiri.sbc.study.CrossValidation;
import picocli.CommandLine.Option;

/** What a cross-validation leaves out: the options that {@code score} and {@code compare} share. */
final class HoldOutOptions {
    @Option(
            names = "--folds",
            paramLabel = "K",
            converter = Count.Positive.class,
            description = "Refit without each of K random folds of observations, or of groups.")
    @Nullable
    Integer folds;

    @Option(names = "--groups", paramLabel = "NAME", description = "Leave out the whole groups of this data or size.")
    @Nullable
    String groups;

    @Option(
            names = "--future",
            paramLabel = "NAME",
            description = "Predict from the past alone, with this data or size as time (default for a series).")
    @Nullable
    String time;

    @Option(
            names = "--last",
            paramLabel = "N",
            converter = Count.Positive.class,
            description = "Score only the last N times of a series (default: four fifths).")
    @Nullable
    Integer last;

    @Option(names = "--loo", description = "Leave out single observations, even of a series.")
    boolean singly;

    @Option(
            names = "--max-refits",
            paramLabel = "N",
            converter = Count.NotNegative.class,
            description = "Refit none if more observations have a high Pareto k (default: 30).")
    @Nullable
    Integer mostRefits;

    /** Whether the model is left to decide between single observations and the future. */
    boolean isAutomatic() {
        return groups == null && time == null && !singly;
    }

    /** The name of the groups or the times. */
    @Nullable
    String key() {
        return groups != null ? groups : time;
    }

    boolean isGiven() {
        return !isAutomatic() || folds != null || last != null || mostRefits != null;
    }

    CrossValidation configure(CrossValidation study) {
        if (singly) study = study.byObservation();
        if (groups != null) study = study.byGroup(groups);
        if (time != null) study = study.fromPast(time);
        if (folds != null) study = study.withFolds(folds);
        if (last != null) study = study.withLastSteps(last);
        return mostRefits == null ? study : study.withMostRefits(mostRefits);
    }
}
