package org.kemiri.internal.dsl;

import java.util.Set;
import org.kemiri.ModelException;

/** Mistakes in a model's text, reported at the line of the user's code that is running. */
final class Mistake {
    private static final String API = "org.kemiri.";
    private static final Set<String> API_CLASSES = Set.of(
            "Model",
            "Distributions",
            "ContinuousFamilies",
            "DiscreteFamilies",
            "ModelFunctions",
            "CustomContinuous",
            "CustomDiscrete",
            "CustomParts",
            "Covariance",
            "Distribution",
            "Continuous",
            "Discrete",
            "Categorical",
            "Expr",
            "Formula",
            "Real",
            "Vec",
            "Mat",
            "Ints",
            "Index");

    private Mistake() {}

    static ModelException of(String message) {
        return new ModelException(caller() + ": " + message);
    }

    /** A position such as {@code Linear.java:8}. */
    static String caller() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            String type = frame.getClassName();
            boolean ours = type.startsWith(API)
                    && (type.startsWith("internal.", API.length())
                            || API_CLASSES.contains(type.substring(API.length())));
            if (!ours) {
                return frame.getFileName() == null ? type : frame.getFileName() + ":" + frame.getLineNumber();
            }
        }
        return "an unknown line";
    }
}
