package org.kemiri.io.internal.csv;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.kemiri.DataException;
import org.kemiri.sampler.Problem;

/** What a fit says of itself in words, as numbered comments above the header of a Stan CSV file. */
public final class NoteComments {
    private static final String PROBLEM = "kemiri_problem_";
    private static final String MEASURE = "kemiri_measure_";

    private NoteComments() {}

    public static List<String> ofProblems(List<Problem> problems) {
        return write(
                PROBLEM,
                problems.stream()
                        .map(problem -> Stream.concat(
                                        Stream.of(
                                                problem.kind().name(),
                                                String.valueOf(problem.serious()),
                                                problem.description(),
                                                problem.advice()),
                                        problem.quantities().stream())
                                .toList())
                        .toList());
    }

    public static List<String> ofMeasures(List<String> measures) {
        return write(MEASURE, measures.stream().map(List::of).toList());
    }

    /** @param comments gives the value for a key */
    public static List<Problem> problems(Function<String, Optional<String>> comments, Path file) {
        return read(
                PROBLEM,
                comments,
                file,
                fields -> new Problem(
                        Problem.Kind.valueOf(fields.get(0)),
                        Boolean.parseBoolean(fields.get(1)),
                        fields.get(2),
                        fields.get(3),
                        fields.subList(4, fields.size())));
    }

    /** @param comments gives the value for a key */
    public static List<String> measures(Function<String, Optional<String>> comments, Path file) {
        return read(MEASURE, comments, file, fields -> fields.get(0));
    }

    /** Clients split a comment at each equals sign, so the fields are percent-encoded. */
    private static List<String> write(String prefix, List<List<String>> notes) {
        return IntStream.range(0, notes.size())
                .mapToObj(i -> notes.get(i).stream()
                        .map(field ->
                                URLEncoder.encode(field, StandardCharsets.UTF_8).replace('+', ' '))
                        .collect(Collectors.joining("|", prefix + (i + 1) + " = ", "")))
                .toList();
    }

    private static <T> List<T> read(
            String prefix, Function<String, Optional<String>> comments, Path file, Function<List<String>, T> parse) {
        List<T> notes = new ArrayList<>();
        for (Optional<String> line; (line = comments.apply(prefix + (notes.size() + 1))).isPresent(); ) {
            try {
                notes.add(parse.apply(Arrays.stream(line.get().split("\\|", -1))
                        .map(field -> URLDecoder.decode(field, StandardCharsets.UTF_8))
                        .toList()));
            } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                throw new DataException(
                        file + ": the comment " + prefix + (notes.size() + 1) + " is damaged. Fit the model again", e);
            }
        }
        return notes;
    }
}
