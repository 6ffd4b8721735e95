package org.kemiri.io.internal.command;

import java.nio.file.Path;
import java.util.Locale;
import org.kemiri.io.internal.Json;
import org.kemiri.sbc.AuditReport;

/** An audit's report as JSON. */
public final class AuditJson {
    private static final int FORMAT = 1;

    private AuditJson() {}

    public static void write(AuditReport report, Path file) {
        Json.replace(file, json -> {
            json.useDefaultPrettyPrinter();
            json.writeStartObject();
            json.writeNumberField("format", FORMAT);
            json.writeStringField("model", report.model());
            json.writeStringField("outcome", label(report.outcome()));
            json.writeNumberField("draws", report.draws());
            json.writeArrayFieldStart("findings");
            for (AuditReport.Finding finding : report.findings()) {
                json.writeStartObject();
                json.writeStringField("where", finding.where());
                json.writeNumberField("line", finding.line());
                json.writeStringField("message", finding.message());
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeArrayFieldStart("statements");
            for (AuditReport.Statement statement : report.statements()) {
                json.writeStartObject();
                json.writeStringField("where", statement.where());
                json.writeNumberField("line", statement.line());
                json.writeStringField("text", statement.text());
                json.writeStringField("outcome", label(statement.outcome()));
                json.writeStringField("note", statement.note());
                json.writeEndObject();
            }
            json.writeEndArray();
            Json.writeList(json, "doubts", report.doubts());
            json.writeEndObject();
        });
    }

    private static String label(AuditReport.Outcome outcome) {
        return outcome.name().toLowerCase(Locale.ROOT);
    }
}
