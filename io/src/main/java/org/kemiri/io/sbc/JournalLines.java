package org.kemiri.io.sbc;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.kemiri.io.internal.Json;
import org.kemiri.io.internal.Version;
import org.kemiri.sbc.FitHealth;
import org.kemiri.sbc.RunInfo;
import org.kemiri.sbc.Simulation;
import org.kemiri.sbc.Simulation.Ranked;

/** The lines of {@code simulations.jsonl}: a header that identifies the run, then one for each simulation. */
final class JournalLines {
    static final int FORMAT = 1;
    static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build();

    private static final String VERSION = "kemiri";

    private JournalLines() {}

    /** What must match for stored simulations to belong to a run. */
    record Header(int format, Map<String, String> settings, Map<String, String> hashes, List<String> quantities) {
        static Header of(RunInfo info) {
            // Another release may draw differently, and one run's simulations must all be made the same way.
            Map<String, String> settings = new LinkedHashMap<>(info.settings());
            settings.put(VERSION, Version.current());
            return new Header(FORMAT, settings, info.hashes(), info.quantities());
        }

        /** The run that it begins, with what it does not hold. */
        RunInfo info(
                String model,
                RunInfo.Origin origin,
                List<String> simulated,
                List<String> unread,
                List<String> ignored,
                List<String> notes) {
            Map<String, String> chosen = new LinkedHashMap<>(settings);
            chosen.remove(VERSION);
            long seed = Long.parseLong(settings.getOrDefault("seed", ""));
            int draws = Integer.parseInt(settings.getOrDefault("draws", ""));
            return new RunInfo(
                    model,
                    origin,
                    seed,
                    draws,
                    simulated,
                    unread,
                    ignored,
                    quantities,
                    notes,
                    chosen,
                    hashes,
                    Optional.empty());
        }

        /** Writes its fields into an open object. */
        void writeInputs(JsonGenerator json) throws IOException {
            json.writeNumberField("format", format);
            writeMap(json, "settings", settings);
            writeMap(json, "hashes", hashes);
        }
    }

    static byte[] write(Header header) throws IOException {
        return line(json -> {
            header.writeInputs(json);
            Json.writeList(json, "quantities", header.quantities);
        });
    }

    static byte[] write(Simulation simulation) throws IOException {
        return line(json -> {
            json.writeNumberField("simulation", simulation.number());
            writeHealth(json, simulation.health());
            if (simulation.rejections() > 0) json.writeNumberField("rejections", simulation.rejections());
            json.writeArrayFieldStart("quantities");
            for (Ranked ranked : simulation.quantities()) {
                json.writeStartArray();
                json.writeNumber(ranked.rank());
                json.writeNumber(ranked.truth());
                json.writeNumber(ranked.mean());
                json.writeNumber(ranked.sd());
                json.writeEndArray();
            }
            json.writeEndArray();
        });
    }

    static Header readHeader(String line) throws IOException {
        int format = 0;
        Map<String, String> settings = new LinkedHashMap<>();
        Map<String, String> hashes = new LinkedHashMap<>();
        List<String> quantities = new ArrayList<>();
        try (JsonParser json = JSON.createParser(line)) {
            json.nextToken();
            for (String field; (field = json.nextFieldName()) != null; ) {
                json.nextToken();
                switch (field) {
                    case "format" -> format = json.getIntValue();
                    case "settings" -> readMap(json, settings);
                    case "hashes" -> readMap(json, hashes);
                    case "quantities" -> {
                        while (json.nextToken() == JsonToken.VALUE_STRING) quantities.add(json.getText());
                    }
                    default -> json.skipChildren();
                }
            }
            boolean complete = settings.getOrDefault("seed", "").matches("-?\\d{1,19}")
                    && settings.getOrDefault("draws", "").matches("\\d{1,9}");
            if (format < 1 || (format == FORMAT && !complete)) {
                throw new JsonParseException(json, "a field is missing or malformed");
            }
        }
        return new Header(format, settings, hashes, quantities);
    }

    /** @throws JsonProcessingException if the line is not simulation {@code number} of this run */
    static Simulation readSimulation(String line, int number, RunInfo info) throws IOException {
        Simulation simulation = readSimulation(line);
        boolean failed = simulation.health().status() == FitHealth.Status.FAILED;
        if (simulation.number() != number
                || simulation.quantities().size()
                        != (failed ? 0 : info.quantities().size())
                || simulation.quantities().stream().anyMatch(ranked -> ranked.rank() > info.draws())) {
            throw new JsonParseException("it is of another run");
        }
        return simulation;
    }

    static Simulation readSimulation(String line) throws IOException {
        Map<String, String> fields = new LinkedHashMap<>(Map.of("rejections", "0", "failure", ""));
        List<Ranked> quantities = new ArrayList<>();
        try (JsonParser json = JSON.createParser(line)) {
            json.nextToken();
            for (String field; (field = json.nextFieldName()) != null; ) {
                json.nextToken();
                if (!field.equals("quantities")) fields.put(field, json.getText());
                while (field.equals("quantities") && json.nextToken() == JsonToken.START_ARRAY) {
                    quantities.add(new Ranked((int) next(json), next(json), next(json), next(json)));
                    json.nextToken();
                }
            }
            try {
                FitHealth health = readHealth(fields);
                int number = Integer.parseInt(fields.getOrDefault("simulation", ""));
                return new Simulation(
                        number, Integer.parseInt(fields.getOrDefault("rejections", "")), health, quantities);
            } catch (IllegalArgumentException e) {
                throw new JsonParseException(json, "a field is missing or malformed", e);
            }
        }
    }

    static void writeHealth(JsonGenerator json, FitHealth health) throws IOException {
        json.writeStringField("status", health.status().label());
        json.writeNumberField("thin", health.thin());
        json.writeNumberField("ess", health.ess());
        json.writeNumberField("divergences", health.divergences());
        json.writeNumberField("gradients", health.gradients());
        if (!health.failure().isEmpty()) json.writeStringField("failure", health.failure());
    }

    /** @throws IllegalArgumentException if a field is missing or malformed */
    static FitHealth readHealth(Map<String, String> fields) {
        String status = fields.getOrDefault("status", "");
        return new FitHealth(
                FitHealth.Status.valueOf(status.toUpperCase(Locale.ROOT).replace(' ', '_')),
                Integer.parseInt(fields.getOrDefault("thin", "")),
                Double.parseDouble(fields.getOrDefault("ess", "")),
                Integer.parseInt(fields.getOrDefault("divergences", "")),
                Long.parseLong(fields.getOrDefault("gradients", "")),
                fields.getOrDefault("failure", ""));
    }

    /** JSON has no NaN or infinities, so they are stored as strings. */
    private static double next(JsonParser json) throws IOException {
        return json.nextToken() == JsonToken.VALUE_STRING ? json.getValueAsDouble(Double.NaN) : json.getDoubleValue();
    }

    static void writeMap(JsonGenerator json, String name, Map<String, String> map) throws IOException {
        json.writeObjectFieldStart(name);
        for (Map.Entry<String, String> entry : map.entrySet()) json.writeStringField(entry.getKey(), entry.getValue());
        json.writeEndObject();
    }

    static void readMap(JsonParser json, Map<String, String> into) throws IOException {
        for (String key; (key = json.nextFieldName()) != null; ) into.put(key, String.valueOf(json.nextTextValue()));
    }

    static byte[] line(Json.Content fields) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(512);
        try (JsonGenerator json = JSON.createGenerator(bytes)) {
            json.writeStartObject();
            fields.writeTo(json);
            json.writeEndObject();
            json.writeRaw('\n');
        }
        return bytes.toByteArray();
    }
}
