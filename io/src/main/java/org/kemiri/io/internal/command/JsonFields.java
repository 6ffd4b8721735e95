package org.kemiri.io.internal.command;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A JSON object's scalars by name, and the scalars and objects in its arrays. Anything else is skipped. */
final class JsonFields {
    private final Map<String, String> scalars = new HashMap<>();
    private final Map<String, List<String>> texts = new HashMap<>();
    private final Map<String, List<JsonFields>> objects = new HashMap<>();

    /** Reads the object at whose start the parser stands. */
    static JsonFields read(JsonParser json) throws IOException {
        var fields = new JsonFields();
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            if (json.nextToken() != JsonToken.START_ARRAY) {
                fields.scalars.put(name, json.skipChildren().getText());
                continue;
            }
            while (json.nextToken() != JsonToken.END_ARRAY) {
                if (json.currentToken() == JsonToken.START_OBJECT) {
                    fields.objects
                            .computeIfAbsent(name, key -> new ArrayList<>())
                            .add(read(json));
                } else {
                    fields.texts
                            .computeIfAbsent(name, key -> new ArrayList<>())
                            .add(json.skipChildren().getText());
                }
            }
        }
        return fields;
    }

    String text(String name) throws IOException {
        return Optional.ofNullable(scalars.get(name)).orElseThrow(() -> new IOException("its output has no " + name));
    }

    double number(String name) throws IOException {
        return Double.parseDouble(text(name));
    }

    List<String> texts(String name) {
        return texts.getOrDefault(name, List.of());
    }

    List<JsonFields> objects(String name) {
        return objects.getOrDefault(name, List.of());
    }
}
