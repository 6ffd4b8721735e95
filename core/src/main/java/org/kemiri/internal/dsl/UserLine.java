package org.kemiri.internal.dsl;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.StackWalker.StackFrame;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.kemiri.internal.model.tree.SourceFile;
import org.kemiri.internal.model.tree.Span;

/** Finds the line of the user's code that is running. */
final class UserLine {
    private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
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

    private UserLine() {}

    /** Prints as {@code Linear.java:8}. */
    static Span find() {
        return STACK.walk(frames -> frames.dropWhile(UserLine::isOurs).findFirst())
                .map(UserLine::place)
                .orElseGet(() -> Span.at("an unknown line"));
    }

    private static boolean isOurs(StackFrame frame) {
        String type = frame.getClassName();
        return type.startsWith(API)
                && (type.startsWith("internal.", API.length()) || API_CLASSES.contains(type.substring(API.length())));
    }

    private static Span place(StackFrame frame) {
        Class<?> type = frame.getDeclaringClass();
        String file = frame.getFileName();
        int line = frame.getLineNumber();
        return file == null
                ? Span.at(type.getName())
                : new Span(new SourceFile(file + ":" + line, () -> inSource(type, file, line)), 0, 0);
    }

    /** The source is at hand if it lies beside the class, as that of a model file does. */
    private static Optional<Span> inSource(Class<?> type, String file, int line) {
        try (InputStream in = type.getResourceAsStream(file)) {
            return in == null
                    ? Optional.empty()
                    : new SourceFile(
                                    file,
                                    new String(in.readAllBytes(), StandardCharsets.UTF_8)
                                            .lines()
                                            .collect(Collectors.joining("\n")),
                                    null)
                            .wholeLine(line);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
