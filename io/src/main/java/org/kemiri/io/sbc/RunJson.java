package org.kemiri.io.sbc;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kemiri.io.internal.Json;
import org.kemiri.io.internal.command.AuditJson;
import org.kemiri.io.sbc.JournalLines.Header;
import org.kemiri.sbc.AuditReport;
import org.kemiri.sbc.Criteria;
import org.kemiri.sbc.RunInfo;
import org.kemiri.sbc.Verdict;

/** {@code .kemiri-run.json}: all that a report needs besides the journal. {@code report.json} has the same fields, and more. */
final class RunJson {
    static final String FILE = ".kemiri-run.json";

    /** How a run that wrote its reports ended. */
    record Outcome(Verdict verdict, int simulations, boolean partial) {}

    /** What one of the two files says. */
    record Account(RunInfo info, Criteria criteria, Optional<Outcome> outcome) {}

    private final Map<String, String> values = new HashMap<>();
    private final Map<String, List<String>> lists = new HashMap<>();

    private @Nullable AuditReport audit;

    private RunJson() {}

    static void write(Header header, RunInfo info, Criteria criteria, Path folder) {
        Json.replace(folder.resolve(FILE), json -> {
            json.useDefaultPrettyPrinter().writeStartObject();
            writeFields(header, info, criteria, json);
            json.writeObjectFieldStart("certainty");
            json.writeNumberField("prior", criteria.prior());
            json.writeNumberField("tolerance", criteria.tolerance());
            json.writeEndObject();
            json.writeEndObject();
            json.writeRaw('\n');
        });
    }

    /** Into an open object. */
    static void writeFields(Header header, RunInfo info, Criteria criteria, JsonGenerator json) throws IOException {
        json.writeNumberField("requested", criteria.simulations());
        json.writeBooleanField("may_stop_early", criteria.stopEarly());
        json.writeStringField("model", info.model());
        json.writeStringField("origin", info.origin().name().toLowerCase(Locale.ROOT));
        json.writeNumberField("seed", info.seed());
        json.writeNumberField("draws", info.draws());
        header.writeInputs(json);
        Json.writeList(json, "simulated", info.simulated());
        Json.writeList(json, "unread", info.unread());
        Json.writeList(json, "ignored", info.ignored());
        Json.writeList(json, "notes", info.notes());
        if (info.audit().isPresent()) {
            json.writeFieldName("audit");
            AuditJson.write(info.audit().get(), json);
        }
    }

    /**
     * Empty if there is no such file.
     *
     * @throws JsonProcessingException if it is damaged, or is not of the run that {@code header} begins
     */
    static Optional<Account> read(Path file, Header header) throws IOException {
        if (!Files.exists(file)) return Optional.empty();
        try (JsonParser json = JournalLines.JSON.createParser(file.toFile())) {
            RunJson fields = new RunJson();
            fields.collect(json);
            try {
                return Optional.of(fields.account(header));
            } catch (IllegalArgumentException e) {
                throw new JsonParseException(json, "a field is missing or malformed", e);
            }
        }
    }

    /** Keeps each value by its JSON pointer. The quantities follow from the journal. */
    private void collect(JsonParser json) throws IOException {
        for (JsonToken token; (token = json.nextToken()) != null; ) {
            if (token == JsonToken.START_OBJECT && "audit".equals(json.currentName())) {
                audit = AuditJson.read(json);
            } else if (token == JsonToken.START_ARRAY) {
                List<String> texts = new ArrayList<>();
                lists.put(String.valueOf(json.currentName()), texts);
                while (json.nextToken() != JsonToken.END_ARRAY)
                    texts.add(json.skipChildren().getText());
            } else if (token.isScalarValue()) {
                values.put(json.getParsingContext().pathAsPointer().toString(), json.getText());
            }
        }
    }

    private Account account(Header header) {
        for (String input : List.of("model", "data", "simulated data")) {
            if (!header.hashes().getOrDefault(input, "").equals(value("hashes/" + input))) {
                throw new IllegalArgumentException("the " + input + " differs from the journal's");
            }
        }
        RunInfo info = header.info(
                value("model"),
                RunInfo.Origin.valueOf(value("origin").toUpperCase(Locale.ROOT)),
                list("simulated"),
                list("unread"),
                list("ignored"),
                list("notes"));
        Criteria criteria = new Criteria(
                Integer.parseInt(value("requested")),
                flag("may_stop_early") || flag("stopped_early"),
                Double.parseDouble(value("certainty/prior")),
                Double.parseDouble(value("certainty/tolerance")));
        Optional<Outcome> outcome = Optional.ofNullable(values.get("/verdict"))
                .map(verdict -> new Outcome(
                        Verdict.valueOf(verdict.toUpperCase(Locale.ROOT)),
                        Integer.parseInt(value("simulations")),
                        flag("partial")));
        return new Account(audit == null ? info : info.withAudit(audit), criteria, outcome);
    }

    private String value(String path) {
        return values.getOrDefault("/" + path, "");
    }

    private boolean flag(String path) {
        return Boolean.parseBoolean(value(path));
    }

    private List<String> list(String name) {
        return lists.getOrDefault(name, List.of());
    }
}
