package org.kemiri.io.internal.command;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.kemiri.io.internal.Json;
import org.kemiri.sbc.AuditReport;
import org.kemiri.sbc.AuditReport.Finding;
import org.kemiri.sbc.AuditReport.Outcome;
import org.kemiri.sbc.AuditReport.Statement;

/** An audit's report as JSON, alone or inside a calibration's. */
public final class AuditJson {
    private static final int FORMAT = 1;

    private AuditJson() {}

    public static void write(AuditReport report, Path file) {
        Json.replace(file, json -> write(report, json.useDefaultPrettyPrinter()));
    }

    public static void write(AuditReport report, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeNumberField("format", FORMAT);
        json.writeStringField("model", report.model());
        json.writeStringField("outcome", label(report.outcome()));
        json.writeNumberField("draws", report.draws());
        json.writeArrayFieldStart("findings");
        for (Finding finding : report.findings()) {
            writeStart(finding.where(), finding.line(), json);
            json.writeStringField("message", finding.message());
            json.writeStringField("shown", finding.shown());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("statements");
        for (Statement statement : report.statements()) {
            writeStart(statement.where(), statement.line(), json);
            json.writeStringField("text", statement.text());
            json.writeStringField("outcome", label(statement.outcome()));
            json.writeStringField("note", statement.note());
            json.writeFieldName("scores");
            json.writeArray(
                    statement.scores().stream().mapToLong(Long::longValue).toArray(),
                    0,
                    statement.scores().size());
            json.writeEndObject();
        }
        json.writeEndArray();
        Json.writeList(json, "doubts", report.doubts());
        json.writeArrayFieldStart("sources");
        for (Map.Entry<String, String> source : report.sources().entrySet()) {
            json.writeStartObject();
            json.writeStringField("file", source.getKey());
            json.writeStringField("text", source.getValue());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static void writeStart(String where, int line, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("where", where);
        json.writeNumberField("line", line);
    }

    private static String label(Outcome outcome) {
        return outcome.name().toLowerCase(Locale.ROOT);
    }

    /** Reads the object at whose start the parser stands. */
    public static AuditReport read(JsonParser json) throws IOException {
        JsonFields top = JsonFields.read(json);
        try {
            List<Finding> findings = new ArrayList<>();
            for (JsonFields each : top.objects("findings")) {
                findings.add(new Finding(
                        each.text("where"), (int) each.number("line"), each.text("message"), each.text("shown")));
            }
            List<Statement> statements = new ArrayList<>();
            for (JsonFields each : top.objects("statements")) {
                statements.add(new Statement(
                        each.text("where"),
                        (int) each.number("line"),
                        each.text("text"),
                        Outcome.valueOf(each.text("outcome").toUpperCase(Locale.ROOT)),
                        each.text("note"),
                        each.texts("scores").stream().map(Long::valueOf).toList()));
            }
            Map<String, String> sources = new LinkedHashMap<>();
            for (JsonFields each : top.objects("sources")) sources.put(each.text("file"), each.text("text"));
            return new AuditReport(
                    top.text("model"), (int) top.number("draws"), findings, statements, top.texts("doubts"), sources);
        } catch (IOException | IllegalArgumentException e) {
            throw new JsonParseException(json, "a field of the audit is missing or malformed", e);
        }
    }
}
