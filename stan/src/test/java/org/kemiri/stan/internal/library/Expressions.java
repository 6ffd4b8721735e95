package org.kemiri.stan.internal.library;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.kemiri.Posterior;
import org.kemiri.Values;
import org.kemiri.stan.Stan;

/**
 * Makes a program whose log density is one expression of the parameter x. The expression may name the operands of {@code
 * operands.txt}; with a 0 after its name, an operand is data.
 */
final class Expressions {
    static final double POINT = 0.3;

    private static final String FUNCTIONS = resource("operands.stan");
    private static final Map<String, String> OPERANDS = pairs("operands.txt", " = ");
    private static final Pattern OPERAND = Pattern.compile("\\b(" + String.join("|", OPERANDS.keySet()) + ")(0?)\\b");

    private Expressions() {}

    static Posterior posterior(String expression) {
        return program("parameters { real x; } model { target += weigh(" + expression + "); }");
    }

    static Posterior program(String blocks) {
        String expanded = OPERAND.matcher(blocks).replaceAll(match -> {
            String definition = "(" + OPERANDS.get(match.group(1)) + ")";
            return Matcher.quoteReplacement(
                    match.group(2).isEmpty() ? definition : definition.replaceAll("\\bx\\b", "" + POINT));
        });
        return Stan.parse("functions {\n" + FUNCTIONS + "}\n" + expanded)
                .compile()
                .bind(Values.empty());
    }

    /** The lines of a resource, but for comments, each split at a separator. */
    static Map<String, String> pairs(String name, String separator) {
        Map<String, String> pairs = new LinkedHashMap<>();
        resource(name).lines().filter(line -> !line.startsWith("#")).forEach(line -> {
            String[] parts = line.split(separator, 2);
            pairs.put(parts[0], parts[1]);
        });
        return pairs;
    }

    private static String resource(String name) {
        try (var stream = Expressions.class.getResourceAsStream(name)) {
            return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
