package org.kemiri.io.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

/** Writes JSON other than Stan's data format. */
public final class Json {
    /** Jackson's default settings. */
    public static final JsonFactory FACTORY = new JsonFactory();

    /** Writes a value, or the fields of one. */
    @FunctionalInterface
    public interface Content {
        void writeTo(JsonGenerator json) throws IOException;
    }

    private Json() {}

    /** The content as a string. */
    public static String text(Content content) {
        StringWriter text = new StringWriter();
        try {
            write(text, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    /** Writes a file as {@link OutputFiles#replace} does. */
    public static void replace(Path file, Content content) {
        OutputFiles.replace(file, out -> write(out, content));
    }

    /** Writes a field whose value is an array of strings. */
    public static void writeList(JsonGenerator json, String name, List<String> texts) throws IOException {
        json.writeFieldName(name);
        json.writeArray(texts.toArray(new String[0]), 0, texts.size());
    }

    private static void write(Writer out, Content content) throws IOException {
        try (JsonGenerator json = FACTORY.createGenerator(out)) {
            content.writeTo(json);
        }
    }
}
