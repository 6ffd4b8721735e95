package org.kemiri.io;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.kemiri.DataException;
import org.kemiri.NdArray;
import org.kemiri.Values;
import org.kemiri.io.internal.FileErrors;
import org.kemiri.io.internal.Numbers;

/** Reads the assignments that R's {@code dump} and {@code stan_rdump} write. Nothing in them is run. */
final class RDump {
    /** A range can ask for far more memory than its text takes. */
    static final int MAX_IMPLIED_ELEMENTS = 20_000_000;

    private static final Pattern SPACE = Pattern.compile("[\\s;\uFEFF]++|#.*+");
    private static final Pattern TOKEN = Pattern.compile(
            "<-|[-+]?[\\w.]++(?:(?<=[\\d.][eE])[-+]\\d++)?|\"[^\"]*+\"|'[^']*+'|`[^`]*+`|.", Pattern.DOTALL);

    private final String source;
    private final String text;
    private final Matcher space;
    private final Matcher tokens;
    private final Problems problems;
    private String token = "";
    private int end;
    private int line = 1;
    private long implied;

    // The variable being read.
    private String name = "";
    private DoubleStream.Builder elements = DoubleStream.builder();
    private long count;

    private RDump(String text, String source) {
        this.source = source;
        this.text = text;
        space = SPACE.matcher(text);
        tokens = TOKEN.matcher(text);
        problems = new Problems(source);
    }

    static Values read(Path file, Predicate<String> used) {
        try {
            return parse(new String(Files.readAllBytes(file), StandardCharsets.UTF_8), file.toString(), used);
        } catch (IOException e) {
            throw FileErrors.reading(file, e);
        }
    }

    static Values parse(String text, String source, Predicate<String> used) {
        RDump dump = new RDump(text, source);
        Values values = dump.assignments();
        dump.problems.raise(used);
        return values;
    }

    private Values assignments() {
        Map<String, NdArray> values = new LinkedHashMap<>();
        for (next(); !token.isEmpty(); ) {
            if (!token.matches("[\"'`]?[A-Za-z.][\\w.]*[\"'`]?")) {
                throw unexpected("the name of a variable");
            }
            name = next().replaceAll("[\"'`]", "");
            if (!accept("<-") && !accept("=")) {
                throw unexpected("<- after " + name);
            }
            if (values.put(name, value()) != null) {
                report(name + " is assigned twice");
            }
        }
        return Values.of(values);
    }

    private NdArray value() {
        boolean structure = accept("structure");
        if (structure) {
            expect("(");
        }
        NdArray flat = vector();
        List<Integer> sizes = flat.sizes();
        while (structure && accept(",")) {
            String attribute = next();
            expect("=");
            if (attribute.equals(".Dim") || attribute.equals("dim")) {
                sizes = sizes(vector(), flat);
            } else {
                skipArgument();
            }
        }
        if (structure) {
            expect(")");
        }
        return NdArray.of(sizes, flat.toDoubles(), flat.isInteger());
    }

    private List<Integer> sizes(NdArray given, NdArray flat) {
        double[] sizes = given.toDoubles();
        if (!given.isInteger()
                || Arrays.stream(sizes).anyMatch(size -> size < 0)
                || Arrays.stream(sizes).reduce(1, (a, b) -> a * b) != flat.length()) {
            report(name + " has " + flat.length() + " elements, which do not fill the dimensions " + given);
            return flat.sizes();
        }
        return Arrays.stream(sizes).mapToObj(size -> (int) size).toList();
    }

    private NdArray vector() {
        elements = DoubleStream.builder();
        count = 0;
        boolean scalar = false;
        if (accept("c")) {
            expect("(");
            for (boolean more = !token.equals(")"); more; more = accept(",")) {
                item();
            }
            expect(")");
        } else if (accept("integer") || accept("double") || accept("numeric")) {
            expect("(");
            long length = token.equals(")") ? 0 : whole(next());
            expect(")");
            addRange(0, length, 0);
        } else {
            scalar = item();
        }
        double[] values = elements.build().toArray();
        return NdArray.of(
                scalar ? List.of() : List.of(values.length),
                values,
                Arrays.stream(values).allMatch(Numbers::isInt));
    }

    /** Reads a number, perhaps named, or a range. Returns whether it was a number. */
    private boolean item() {
        String first = word();
        if (accept("=")) {
            first = word();
        }
        if (accept(":")) {
            long from = whole(first);
            long to = whole(next());
            addRange(from, Math.abs(to - from) + 1, to < from ? -1 : 1);
            return false;
        }
        count++;
        OptionalDouble number = number(first);
        if (number.isEmpty()) {
            boolean missing = first.equals("NA") || first.startsWith("NA_");
            report("element " + count + " of " + name + " is " + first
                    + (missing ? ", and a missing value is not a number" : ", not a number"));
        }
        elements.add(number.orElse(Double.NaN));
        return true;
    }

    private void addRange(long from, long length, int step) {
        implied += length;
        if (length < 0 || implied > MAX_IMPLIED_ELEMENTS) {
            throw error(name + " asks for " + length + " elements; a file's ranges may hold " + MAX_IMPLIED_ELEMENTS);
        }
        for (long i = 0; i < length; i++, count++) {
            elements.add((double) (from + i * step));
        }
    }

    private static OptionalDouble number(String word) {
        return switch (word) {
            case "TRUE" -> OptionalDouble.of(1);
            case "FALSE" -> OptionalDouble.of(0);
            default -> Numbers.parse(word.endsWith("L") ? word.substring(0, word.length() - 1) : word);
        };
    }

    private long whole(String word) {
        double value = number(word).orElse(Double.NaN);
        if (!Numbers.isInt(value)) {
            throw error("expected an integer in " + name + ", but found '" + word + "'");
        }
        return (long) value;
    }

    private String word() {
        if (token.isEmpty() || "(),=:".contains(token)) {
            throw unexpected("a number in " + name);
        }
        String word = next();
        if (token.equals("(")) {
            throw error(
                    name + " calls " + word + "(...), but data files are not run: write the numbers out with dump()");
        }
        return word;
    }

    private void skipArgument() {
        for (int depth = 0; !token.isEmpty() && (depth > 0 || !(token.equals(",") || token.equals(")"))); next()) {
            depth += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
        }
    }

    private boolean accept(String wanted) {
        boolean found = token.equals(wanted);
        if (found) {
            next();
        }
        return found;
    }

    private void expect(String wanted) {
        if (!accept(wanted)) {
            throw unexpected("'" + wanted + "' in " + name);
        }
    }

    /** Moves on, and returns the token left behind. The last token is empty. */
    private String next() {
        while (space.region(end, text.length()).lookingAt()) {
            for (; end < space.end(); end++) {
                line += text.charAt(end) == '\n' ? 1 : 0;
            }
        }
        String passed = token;
        token = tokens.region(end, text.length()).lookingAt() ? tokens.group() : "";
        end += token.length();
        return passed;
    }

    private void report(String fault) {
        problems.add(name, () -> "line " + line + ": " + fault);
    }

    private DataException unexpected(String wanted) {
        return error("expected " + wanted + ", but " + (token.isEmpty() ? "the file ends" : "found '" + token + "'"));
    }

    private DataException error(String fault) {
        return new DataException(source + ", line " + line + ": " + fault);
    }
}
