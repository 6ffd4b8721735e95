package org.kemiri.sampler;

import java.util.HashMap;
import java.util.Map;
import org.kemiri.util.internal.ElementNames;

/**
 * Whether the elements of a parameter lie closer together in divergent draws than in the rest, as centred group effects
 * do in the neck of a funnel. It takes a column at a time, with the elements of each parameter in a row.
 */
final class Bunching {
    private final ColumnAnalysis analysis;
    private final int[] divergentDraws;
    private final Map<String, Double> scores = new HashMap<>();

    // Welford's sums for each draw, over the elements of the latest parameter.
    private String variable = "";
    private int elements;
    private double[] means = {};
    private double[] squares = {};

    Bunching(ColumnAnalysis analysis, int[] divergentDraws) {
        this.analysis = analysis;
        this.divergentDraws = divergentDraws;
    }

    void add(String element, double[] column) {
        if (divergentDraws.length == 0) {
            return;
        }
        if (!ElementNames.variable(element).equals(variable)) {
            scoreLatest();
            variable = ElementNames.variable(element);
            elements = 0;
            means = new double[column.length];
            squares = new double[column.length];
        }
        elements++;
        for (int draw = 0; draw < column.length; draw++) {
            double deviation = column[draw] - means[draw];
            means[draw] += deviation / elements;
            squares[draw] += deviation * (column[draw] - means[draw]);
        }
    }

    /** For each parameter with several elements, the divergence score of their spread: negative if they bunch. */
    Map<String, Double> scores() {
        scoreLatest();
        return scores;
    }

    private void scoreLatest() {
        if (elements > 1) {
            scores.put(
                    variable,
                    analysis.row(variable, false, squares, divergentDraws).divergenceScore());
        }
    }
}
