package org.kemiri.io.internal.csv;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.kemiri.DataException;
import org.kemiri.sampler.ApproximationReport;
import org.kemiri.sampler.Problem;

/** The report on an approximation, as comments above the header of its Stan CSV file. */
public final class ApproximationComments {
    private static final String METHOD = "kemiri_approximation";
    private static final String PROBLEM = "kemiri_problem_";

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
        for (int i = 0; i < report.problems().size(); i++) {
            Problem problem = report.problems().get(i);
            values.put(
                    PROBLEM + (i + 1),
                    String.join(
                            "|",
                            problem.kind().name(),
                            String.valueOf(problem.serious()),
                            problem.description(),
                            problem.advice()));
        }
        return values.entrySet().stream()
                .map(entry -> entry.getKey() + " = " + entry.getValue())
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
            List<Problem> problems = new ArrayList<>();
            for (Optional<String> line; (line = comments.apply(PROBLEM + (problems.size() + 1))).isPresent(); ) {
                String[] parts = line.get().split("\\|", 4);
                problems.add(new Problem(
                        Problem.Kind.valueOf(parts[0]), Boolean.parseBoolean(parts[1]), parts[2], parts[3], List.of()));
            }
            return comments.apply(METHOD)
                    .map(method -> new ApproximationReport(
                            method.replace('~', '='),
                            Integer.parseInt(value.apply("proposals")),
                            Boolean.parseBoolean(value.apply("resampled")),
                            Double.parseDouble(value.apply("pareto_k")),
                            Double.parseDouble(value.apply("effective_draws")),
                            Long.parseLong(value.apply("evaluations")),
                            problems));
        } catch (NoSuchElementException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new DataException(
                    file
                            + ": the comments that say how good its approximation is are damaged. Run the approximation again",
                    e);
        }
    }
}
