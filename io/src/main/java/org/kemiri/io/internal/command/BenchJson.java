package org.kemiri.io.internal.command;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.kemiri.sampler.ApproximationReport;
import org.kemiri.sbc.bench.BenchReport;
import org.kemiri.sbc.bench.Invariance;
import org.kemiri.sbc.bench.PairedTrials;
import org.kemiri.sbc.bench.Ratio;
import org.kemiri.sbc.bench.Trial;

/** The sampler bench's results as JSON: a whole report, and the trials that one JVM hands to another. */
public final class BenchJson {
    private static final int FORMAT = 1;
    private static final JsonFactory JSON =
            JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();

    private BenchJson() {}

    public static void write(BenchReport report, Writer out) throws IOException {
        try (JsonGenerator json = JSON.createGenerator(out).useDefaultPrettyPrinter()) {
            json.writeStartObject();
            json.writeNumberField("format", FORMAT);
            json.writeStringField("outcome", report.outcome().label());
            json.writeStringField("reason", report.reason());
            json.writeStringField("baseline", report.baseline());
            json.writeStringField("candidate", report.candidate());
            writeRatio(json, "per_gradient", report.perGradient());
            writeRatio(json, "per_second", report.perSecond());
            json.writeArrayFieldStart("invariance");
            for (Invariance.Score score :
                    report.invariance().map(Invariance::scores).orElse(List.of())) {
                json.writeStartObject();
                json.writeStringField("target", score.target());
                json.writeStringField("statistic", score.statistic());
                json.writeNumberField("standard_errors", score.standardErrors());
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeObjectFieldStart("sbc");
            for (BenchReport.Calibration run : report.calibrations()) {
                json.writeStringField(run.model(), run.report().verdict().label());
            }
            json.writeEndObject();
            json.writeArrayFieldStart("models");
            for (PairedTrials comparison : report.comparisons()) {
                json.writeStartObject();
                json.writeStringField("name", comparison.model());
                writeRatio(json, "per_gradient", comparison.perGradient());
                writeRatio(json, "per_second", comparison.perSecond());
                writeTrials(json, "baseline", comparison.baseline());
                writeTrials(json, "candidate", comparison.candidate());
                if (!report.approximations().isEmpty()) {
                    json.writeArrayFieldStart("pareto_k");
                    for (ApproximationReport own :
                            report.approximations().getOrDefault(comparison.model(), List.of())) {
                        json.writeNumber(own.paretoK());
                    }
                    json.writeEndArray();
                }
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
        }
    }

    /** The names of the models in a file that {@link #write} wrote; none if it is some other file. */
    public static List<String> models(Path file) {
        List<String> names = new ArrayList<>();
        try (JsonParser json = JSON.createParser(file.toFile())) {
            while (json.nextToken() != null) {
                if (json.currentToken() == JsonToken.VALUE_STRING && "name".equals(json.currentName())) {
                    names.add(json.getText());
                }
            }
            return names;
        } catch (IOException unreadable) {
            return List.of();
        }
    }

    /** On one line. */
    public static void writeTrials(List<Trial> trials, Writer out) throws IOException {
        try (JsonGenerator json = JSON.createGenerator(out)) {
            json.writeStartObject();
            json.writeNumberField("format", FORMAT);
            writeTrials(json, "trials", trials);
            json.writeEndObject();
        }
    }

    /** Reads what {@link #writeTrials} wrote, in this version or another. Unknown fields are skipped. */
    public static List<Trial> readTrials(String text) throws IOException {
        List<Trial> trials = new ArrayList<>();
        try (JsonParser json = JSON.createParser(text)) {
            json.nextToken();
            JsonFields top = JsonFields.read(json);
            if (top.number("format") != FORMAT) {
                throw new IOException(
                        "its trials have format " + top.text("format") + ", but this version reads " + FORMAT);
            }
            for (JsonFields trial : top.objects("trials")) {
                List<Trial.Miss> misses = new ArrayList<>();
                for (JsonFields miss : trial.objects("misses")) {
                    misses.add(new Trial.Miss(
                            miss.text("statistic"),
                            miss.number("error"),
                            miss.number("standard_error"),
                            miss.number("reference_error")));
                }
                trials.add(new Trial(
                        trial.text("model"),
                        Long.parseLong(trial.text("seed")),
                        (long) trial.number("gradients"),
                        trial.number("seconds"),
                        trial.number("ess"),
                        (long) trial.number("divergences"),
                        misses));
            }
        }
        return trials;
    }

    private static void writeRatio(JsonGenerator json, String name, Ratio ratio) throws IOException {
        json.writeObjectFieldStart(name);
        json.writeNumberField("estimate", ratio.estimate());
        json.writeNumberField("lower", ratio.lower());
        json.writeNumberField("upper", ratio.upper());
        json.writeEndObject();
    }

    private static void writeTrials(JsonGenerator json, String name, List<Trial> trials) throws IOException {
        json.writeArrayFieldStart(name);
        for (Trial trial : trials) {
            json.writeStartObject();
            json.writeStringField("model", trial.model());
            json.writeNumberField("seed", trial.seed());
            json.writeNumberField("gradients", trial.gradients());
            json.writeNumberField("seconds", trial.seconds());
            json.writeNumberField("ess", trial.ess());
            json.writeNumberField("divergences", trial.divergences());
            json.writeArrayFieldStart("misses");
            for (Trial.Miss miss : trial.misses()) {
                json.writeStartObject();
                json.writeStringField("statistic", miss.statistic());
                json.writeNumberField("error", miss.error());
                json.writeNumberField("standard_error", miss.standardError());
                json.writeNumberField("reference_error", miss.referenceError());
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        json.writeEndArray();
    }
}
