package org.kemiri.io.sbc;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.kemiri.io.internal.Json;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.sbc.JournalLines.Header;
import org.kemiri.sbc.Certainty;
import org.kemiri.sbc.Criteria;
import org.kemiri.sbc.Estimate;
import org.kemiri.sbc.FitCounts;
import org.kemiri.sbc.QuantityReport;
import org.kemiri.sbc.SbcReport;

/** {@code report.json}: the report, for programs to read. */
final class ReportJson {
    static final String FILE = "report.json";

    private static final double[] LEVELS = {0.5, 0.8, 0.9, 0.96};

    private final JsonGenerator json;

    private ReportJson(JsonGenerator json) {
        this.json = json;
    }

    static void write(Header header, SbcReport report, Criteria criteria, Path folder) {
        OutputFiles.replace(folder.resolve(FILE), out -> {
            try (JsonGenerator json = JournalLines.JSON.createGenerator(out)) {
                json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET).useDefaultPrettyPrinter();
                new ReportJson(json).write(header, report, criteria);
                json.writeRaw('\n');
            }
        });
    }

    private void write(Header header, SbcReport report, Criteria criteria) throws IOException {
        json.writeStartObject();
        json.writeStringField("verdict", report.verdict().label());
        json.writeNumberField("simulations", report.simulations());
        json.writeBooleanField("partial", report.ending() == SbcReport.Ending.INTERRUPTED);
        json.writeBooleanField("stopped_early", report.ending() == SbcReport.Ending.STOPPED_EARLY);
        RunJson.writeFields(header, report.info(), criteria, json);
        json.writeStringField("cause", report.cause().name().toLowerCase(Locale.ROOT));
        Json.writeList(json, "findings", report.findings());
        write(report.fits());
        write(report.certainty());
        json.writeArrayFieldStart("quantities");
        for (QuantityReport quantity : report.quantities()) write(quantity);
        json.writeEndArray();
        json.writeEndObject();
    }

    private void write(FitCounts fits) throws IOException {
        json.writeObjectFieldStart("fits");
        json.writeNumberField("healthy", fits.healthy());
        json.writeNumberField("divergent", fits.divergent());
        json.writeNumberField("poorly_mixed", fits.poorlyMixed());
        json.writeNumberField("missed_mode", fits.missedMode());
        json.writeNumberField("failed", fits.failed());
        json.writeNumberField("ungenerated", fits.ungenerated());
        json.writeNumberField("crashed", fits.crashed());
        json.writeNumberField("refused", fits.refused());
        json.writeNumberField("with_divergences", fits.withDivergences());
        json.writeNumberField("rejections", fits.rejections());
        json.writeNumberField("gradients", fits.gradients());
        json.writeEndObject();
    }

    private void write(Certainty certainty) throws IOException {
        json.writeObjectFieldStart("certainty");
        json.writeNumberField("log_bayes_factor", certainty.logBayesFactor());
        json.writeNumberField("prior", certainty.prior());
        json.writeNumberField("probability", certainty.probability());
        json.writeNumberField("largest_bias", certainty.largestBias());
        json.writeNumberField("largest_width_error", certainty.largestWidthError());
        json.writeNumberField("tolerance", certainty.tolerance());
        json.writeNumberField("simulations_needed", certainty.simulationsNeeded());
        json.writeEndObject();
    }

    private void write(QuantityReport quantity) throws IOException {
        json.writeStartObject();
        json.writeStringField("name", quantity.name());
        json.writeBooleanField("flagged", quantity.flagged());
        json.writeStringField("shape", quantity.shape().label());
        json.writeNumberField("log_gamma", quantity.logGamma());
        json.writeNumberField("adjusted_p", quantity.adjustedP());
        write("bias", quantity.bias());
        write("width", quantity.width());
        json.writeArrayFieldStart("coverage");
        for (double level : LEVELS) {
            QuantityReport.Coverage coverage = quantity.coverage(level);
            json.writeStartObject();
            json.writeNumberField("nominal", coverage.nominal());
            write("observed", coverage.observed());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeNumberField("most_extreme", quantity.mostExtreme());
        json.writeArrayFieldStart("histogram");
        for (int count : quantity.histogram()) json.writeNumber(count);
        json.writeEndArray();
        json.writeEndObject();
    }

    private void write(String name, Estimate estimate) throws IOException {
        json.writeObjectFieldStart(name);
        json.writeNumberField("value", estimate.value());
        json.writeNumberField("lower", estimate.lower());
        json.writeNumberField("upper", estimate.upper());
        json.writeEndObject();
    }
}
