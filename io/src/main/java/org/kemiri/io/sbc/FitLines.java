package org.kemiri.io.sbc;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.kemiri.sbc.FitHealth;
import org.kemiri.sbc.study.Fits;

/** The lines of a {@link FitJournal}: the study's inputs, and then one for each fit. */
final class FitLines {
    private static final String INPUTS = "inputs";

    private FitLines() {}

    static byte[] write(Map<String, String> inputs) throws IOException {
        return JournalLines.line(json -> JournalLines.writeMap(json, INPUTS, inputs));
    }

    static Map<String, String> readInputs(String line) throws IOException {
        Map<String, String> inputs = new LinkedHashMap<>();
        try (JsonParser json = JournalLines.JSON.createParser(line)) {
            json.nextToken();
            if (!INPUTS.equals(json.nextFieldName())) throw new JsonParseException(json, "it names no inputs");
            json.nextToken();
            JournalLines.readMap(json, inputs);
        }
        return inputs;
    }

    static byte[] write(Fits.Result result) throws IOException {
        return JournalLines.line(json -> {
            json.writeArrayFieldStart("task");
            for (double part : result.task()) json.writeNumber(part);
            json.writeEndArray();
            JournalLines.writeHealth(json, result.health());
            json.writeFieldName("values");
            json.writeArray(result.values(), 0, result.values().length);
        });
    }

    static Fits.Result readResult(String line) throws IOException {
        Map<String, String> fields = new HashMap<>();
        Map<String, double[]> arrays = new HashMap<>();
        try (JsonParser json = JournalLines.JSON.createParser(line)) {
            try {
                json.nextToken();
                for (String field; (field = json.nextFieldName()) != null; ) {
                    if (json.nextToken() == JsonToken.START_ARRAY) arrays.put(field, numbers(json));
                    else fields.put(field, json.getText());
                }
                FitHealth health = JournalLines.readHealth(fields);
                double[] task = arrays.get("task");
                double[] values = arrays.get("values");
                if (task == null || values == null) throw new JsonParseException(json, "a field is missing");
                return new Fits.Result(Arrays.stream(task).boxed().toList(), health, values);
            } catch (IllegalArgumentException e) {
                throw new JsonParseException(json, "a field is missing or malformed", e);
            }
        }
    }

    /** NaN and the infinities are written as text. */
    private static double[] numbers(JsonParser json) throws IOException {
        DoubleStream.Builder numbers = DoubleStream.builder();
        while (json.nextToken() != JsonToken.END_ARRAY) numbers.add(Double.parseDouble(json.getText()));
        return numbers.build().toArray();
    }
}
