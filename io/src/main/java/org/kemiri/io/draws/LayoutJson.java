package org.kemiri.io.draws;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.kemiri.Layout;
import org.kemiri.io.internal.Json;

/**
 * A layout as one line of JSON, for what a header row cannot say: roles, types and labels. Each variable is {@code
 * [name, role, integer, axis...]}, and an axis is its size or the list of its labels.
 */
final class LayoutJson {
    private LayoutJson() {}

    static String write(Layout layout) {
        String text = Json.text(json -> {
            json.setHighestNonEscapedChar(127).writeStartArray();
            for (Layout.Entry entry : layout.entries()) {
                json.writeStartArray();
                json.writeString(entry.name());
                json.writeString(entry.role().name());
                json.writeBoolean(entry.integer());
                for (int axis = 0; axis < entry.sizes().size(); axis++) {
                    String[] labels = layout.labels(entry.name(), axis).toArray(new String[0]);
                    if (labels.length == 0) {
                        json.writeNumber(entry.sizes().get(axis));
                    } else {
                        json.writeArray(labels, 0, labels.length);
                    }
                }
                json.writeEndArray();
            }
            json.writeEndArray();
        });
        // Readers split comments at an equals sign, and drop "(Default)".
        return text.replace("=", "\\u003d").replace("(", "\\u0028");
    }

    static Layout read(String text) throws IOException {
        Layout.Builder layout = new Layout.Builder();
        try (JsonParser json = Json.FACTORY.createParser(text)) {
            json.nextToken();
            while (json.nextToken() == JsonToken.START_ARRAY) {
                String name = String.valueOf(json.nextTextValue());
                Layout.Role role = Layout.Role.valueOf(String.valueOf(json.nextTextValue()));
                boolean integer = json.nextToken() == JsonToken.VALUE_TRUE;
                List<Integer> sizes = new ArrayList<>();
                List<List<String>> labels = new ArrayList<>();
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    boolean labelled = json.isExpectedStartArrayToken();
                    List<String> axis = new ArrayList<>();
                    for (String label; labelled && (label = json.nextTextValue()) != null; ) {
                        axis.add(label);
                    }
                    sizes.add(labelled ? axis.size() : json.getIntValue());
                    labels.add(axis);
                }
                layout.add(name, role, integer, sizes).label(name, labels);
            }
        } catch (IllegalArgumentException | ArithmeticException e) {
            throw new IOException(e.getMessage(), e);
        }
        return layout.build();
    }
}
