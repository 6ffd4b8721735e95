package org.kemiri.io;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.NdArray;
import org.kemiri.io.internal.Numbers;

/** Reads one variable of Stan JSON, checking as it goes that every element has the shape of the first. */
final class JsonVariable {
    private enum Kind {
        NUMBER("a number"),
        LABEL("a label"),
        ARRAY("an array"),
        TUPLE("a tuple");

        final String noun;

        Kind(String noun) {
            this.noun = noun;
        }
    }

    /** What has been seen at one level of nesting. */
    private static final class Level {
        @Nullable
        Kind kind;

        int size = -1;
        boolean integer = true;
        final Map<String, Level> inner = new LinkedHashMap<>();
        final List<String> labels = new ArrayList<>();
        final DoubleStream.Builder numbers = DoubleStream.builder();

        Level inner(String slot) {
            return inner.computeIfAbsent(slot, key -> new Level());
        }
    }

    private final JsonParser parser;
    private final String name;
    private final boolean takesLabels;
    private final Problems problems;

    /** @param takesLabels whether the variable may be given as an array of text */
    JsonVariable(JsonParser parser, String name, boolean takesLabels, Problems problems) {
        this.takesLabels = takesLabels;
        this.parser = parser;
        this.name = name;
        this.problems = problems;
    }

    /** Reads the value at the current token. Slot {@code 2} of a tuple {@code t} becomes the variable {@code t.2}. */
    void readInto(Map<String, NdArray> into) throws IOException {
        Level top = new Level();
        read(top);
        if (!problems.has(name)) {
            collect(top, name, List.of(), into);
        }
    }

    private void read(Level level) throws IOException {
        JsonToken token = parser.currentToken();
        Kind kind = kindOf(token, level);
        if (level.kind != null && level.kind != kind && token != JsonToken.VALUE_NULL) {
            parser.skipChildren();
            report("is " + kind.noun + ", but the first element is " + level.kind.noun);
        } else if (token == JsonToken.VALUE_NULL) {
            report("is null, and a missing value is not a number");
        } else {
            level.kind = kind;
            switch (kind) {
                case LABEL -> level.labels.add(parser.getText());
                case NUMBER -> readNumber(level, token);
                case ARRAY -> readArray(level);
                case TUPLE -> readTuple(level);
            }
        }
    }

    private Kind kindOf(JsonToken token, Level level) throws IOException {
        if (token.isStructStart()) {
            return token == JsonToken.START_ARRAY ? Kind.ARRAY : Kind.TUPLE;
        }
        boolean inVector = parser.getParsingContext().inArray()
                && parser.getParsingContext().getNestingDepth() == 2;
        boolean label = takesLabels
                && inVector
                && token == JsonToken.VALUE_STRING
                && (level.kind == Kind.LABEL
                        || !Double.isNaN(Numbers.parse(parser.getText()).orElse(0)));
        return label ? Kind.LABEL : Kind.NUMBER;
    }

    private void readNumber(Level level, JsonToken token) throws IOException {
        if (token.isNumeric()) {
            double value = parser.getDoubleValue();
            level.integer &= token == JsonToken.VALUE_NUMBER_INT && Numbers.isInt(value);
            level.numbers.add(value);
        } else if (token.isBoolean()) {
            level.numbers.add(token == JsonToken.VALUE_TRUE ? 1 : 0);
        } else {
            OptionalDouble quoted = Numbers.parse(parser.getText());
            if (quoted.isPresent() && !Double.isFinite(quoted.getAsDouble())) {
                level.integer = false;
                level.numbers.add(quoted.getAsDouble());
            } else {
                report("is the text \"" + parser.getText() + "\", not a number"
                        + (quoted.isPresent() ? ". Remove the quotes" : ""));
            }
        }
    }

    private void readArray(Level level) throws IOException {
        Level element = level.inner("");
        int size = 0;
        for (; parser.nextToken() != JsonToken.END_ARRAY; size++) {
            read(element);
        }
        if (level.size < 0) {
            level.size = size;
        } else if (level.size != size) {
            report("has " + size + " elements, but the first has " + level.size);
        }
    }

    private void readTuple(Level level) throws IOException {
        int size = 0;
        for (String slot; (slot = parser.nextFieldName()) != null; size++) {
            parser.nextToken();
            if (!slot.chars().allMatch(Character::isDigit) || slot.isEmpty()) {
                parser.skipChildren();
                report("is not a slot of a tuple: those are named \"1\", \"2\", ...");
            } else {
                read(level.inner(slot));
            }
        }
        if (level.size < 0) {
            level.size = size;
        } else if (level.size != size || level.inner.size() > size) {
            report("has other slots than the first tuple");
        }
    }

    private void report(String fault) {
        problems.add(name, () -> "line " + parser.currentTokenLocation().getLineNr() + ": " + place() + " " + fault);
    }

    /** The current element, as in {@code t[3].2[1,4]}. */
    private String place() {
        StringBuilder path = new StringBuilder();
        for (var context = parser.getParsingContext(); !context.inRoot(); context = context.getParent()) {
            path.insert(
                    0,
                    context.inArray() ? "[" + (context.getCurrentIndex() + 1) + "]" : "." + context.getCurrentName());
        }
        return path.substring(1).replace("][", ",");
    }

    private static void collect(Level level, String name, List<Integer> outer, Map<String, NdArray> into) {
        if (level.kind == Kind.TUPLE) {
            level.inner.forEach((slot, inner) -> collect(inner, name + "." + slot, outer, into));
        } else if (level.kind == Kind.ARRAY) {
            List<Integer> sizes = new ArrayList<>(outer);
            sizes.add(level.size);
            collect(level.inner(""), name, sizes, into);
        } else if (level.kind == Kind.LABEL) {
            into.put(name, NdArray.ofLabels(level.labels.toArray(new String[0])));
        } else {
            into.put(
                    name,
                    NdArray.of(outer, firstIndexFastest(level.numbers.build().toArray(), outer), level.integer));
        }
    }

    private static double[] firstIndexFastest(double[] nested, List<Integer> sizes) {
        if (sizes.size() < 2) {
            return nested;
        }
        int[] extents = sizes.stream().mapToInt(Integer::intValue).toArray();
        double[] flat = new double[nested.length];
        for (int from = 0; from < nested.length; from++) {
            int to = 0;
            for (int axis = extents.length - 1, rest = from; axis >= 0; rest /= extents[axis], axis--) {
                to = to * extents[axis] + rest % extents[axis];
            }
            flat[to] = nested[from];
        }
        return flat;
    }
}
