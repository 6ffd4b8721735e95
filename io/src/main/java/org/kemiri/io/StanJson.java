package org.kemiri.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.kemiri.DataException;
import org.kemiri.NdArray;
import org.kemiri.Values;
import org.kemiri.io.internal.FileErrors;
import org.kemiri.io.internal.Numbers;

/** Stan's JSON format for data and initial values: one object, whose arrays nest in index order. */
public final class StanJson {
    private static final int MAX_NESTING = 64;
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION, StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(MAX_NESTING).build())
            .build();

    private StanJson() {}

    /** @throws DataException listing every fault in the file */
    public static Values read(Path file) {
        return read(file, name -> true, Set.of());
    }

    /** @param source what to call the text in messages */
    public static Values parse(String text, String source) {
        return parse(text.getBytes(StandardCharsets.UTF_8), source, name -> true, Set.of());
    }

    /** One variable, from the JSON text of its value. */
    public static Values parseValue(String name, String value) {
        String key = new String(JsonStringEncoder.getInstance().quoteAsString(name));
        try {
            return parse("{\"" + key + "\":" + value + "}", name);
        } catch (DataException e) {
            throw new DataException(
                    name + " must be a number, or an array such as [1, 2.5], but is '" + value + "'", e);
        }
    }

    /** Writes {@code values} on one line, with every digit. */
    public static void write(Values values, Writer out) throws IOException {
        try (JsonGenerator json = JSON.createGenerator(out)) {
            json.writeStartObject();
            for (String name : values.names()) {
                json.writeFieldName(name);
                write(json, values.get(name), 0, 0, 1);
            }
            json.writeEndObject();
        }
    }

    /** Only variables that are {@code used} need be well formed, and only {@code indices} may hold text. */
    static Values read(Path file, Predicate<String> used, Set<String> indices) {
        try {
            return parse(Files.readAllBytes(file), file.toString(), used, indices);
        } catch (IOException e) {
            throw FileErrors.reading(file, e);
        }
    }

    private static Values parse(byte[] text, String source, Predicate<String> used, Set<String> indices) {
        Map<String, NdArray> values = new LinkedHashMap<>();
        Problems problems = new Problems(source);
        try (JsonParser parser = JSON.createParser(spellOutInfinity(text))) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new DataException(source + " must hold one JSON object, as in {\"N\": 2, \"y\": [0.5, 1.5]}");
            }
            for (String name; (name = parser.nextFieldName()) != null; ) {
                parser.nextToken();
                new JsonVariable(parser, name, indices.contains(name), problems).readInto(values);
            }
            if (parser.nextToken() != null) {
                throw new DataException(
                        source + ", line " + parser.currentTokenLocation().getLineNr()
                                + ": more follows the JSON object, and a file holds only one");
            }
        } catch (JsonProcessingException e) {
            throw malformed(source, e);
        } catch (IOException e) {
            throw new DataException(source + " is not JSON text: " + e.getMessage(), e);
        }
        problems.raise(used);
        return Values.of(values);
    }

    /** Stan allows a bare {@code Inf}, which Jackson does not. */
    private static byte[] spellOutInfinity(byte[] text) {
        String raw = new String(text, StandardCharsets.ISO_8859_1);
        return raw.contains("Inf")
                ? raw.replaceAll("(?<=[\\[,:\\s-])Inf(?=\\s*[,\\]}])", "Infinity")
                        .getBytes(StandardCharsets.ISO_8859_1)
                : text;
    }

    private static DataException malformed(String source, JsonProcessingException e) {
        var at = e.getLocation();
        String place = at == null ? "" : ", line " + at.getLineNr() + ", column " + at.getColumnNr();
        String reason =
                e.getOriginalMessage().replaceAll("(?s)\\s*\\((start marker|for \\w+ starting) at .*|, from `.*`", "");
        return new DataException(source + place + " is not valid JSON: " + reason, e);
    }

    private static void write(JsonGenerator json, NdArray array, int axis, int offset, int stride) throws IOException {
        List<Integer> sizes = array.sizes();
        if (axis < sizes.size()) {
            json.writeStartArray();
            for (int index = 0; index < sizes.get(axis); index++) {
                write(json, array, axis + 1, offset + index * stride, stride * sizes.get(axis));
            }
            json.writeEndArray();
        } else if (array.isInteger() && Numbers.isInt(array.get(offset))) {
            json.writeNumber((int) array.get(offset));
        } else {
            json.writeNumber(array.get(offset));
        }
    }
}
