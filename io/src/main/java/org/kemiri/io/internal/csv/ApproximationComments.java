package org.kemiri.io.internal.csv;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.kemiri.DataException;
import org.kemiri.sampler.ApproximationReport;

/** The report on an approximation, as comments above the header of its Stan CSV file. */
public final class ApproximationComments {
    private static final String METHOD = "kemiri_approximation";

    private ApproximationComments() {}

    /** Clients split a comment at each equals sign, so the values have none. */
    public static List<String> write(ApproximationReport report) {
        Map<String, Object> values = new LinkedHashMap<>();
        values.put(METHOD, report.method().replace('=', '~'));
        values.put("kemiri_proposals", report.proposals());
        values.put("kemiri_resampled", report.resampled());
        values.put("kemiri_pareto_k", report.paretoK());
        values.put("kemiri_effective_draws", report.effectiveDraws());
        values.put("kemiri_evaluations", report.evaluations());
        return Stream.concat(
                        values.entrySet().stream().map(entry -> entry.getKey() + " = " + entry.getValue()),
                        NoteComments.ofProblems(report.problems()).stream())
                .toList();
    }

    /**
     * Empty unless {@link #write} wrote them.
     *
     * @param comments gives the value for a key
     */
    public static Optional<ApproximationReport> read(Function<String, Optional<String>> comments, Path file) {
        try {
            UnaryOperator<String> value = key -> comments.apply("kemiri_" + key).orElseThrow();
            return comments.apply(METHOD)
                    .map(method -> new ApproximationReport(
                            method.replace('~', '='),
                            Integer.parseInt(value.apply("proposals")),
                            Boolean.parseBoolean(value.apply("resampled")),
                            Double.parseDouble(value.apply("pareto_k")),
                            Double.parseDouble(value.apply("effective_draws")),
                            Long.parseLong(value.apply("evaluations")),
                            NoteComments.problems(comments, file)));
        } catch (NoSuchElementException | IllegalArgumentException e) {
            throw new DataException(
                    file
                            + ": the comments that say how good its approximation is are damaged. Run the approximation again",
                    e);
        }
    }
}
