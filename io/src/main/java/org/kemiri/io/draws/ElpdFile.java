package org.kemiri.io.draws;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.kemiri.DataException;
import org.kemiri.Layout;
import org.kemiri.io.internal.FileErrors;
import org.kemiri.io.internal.Json;
import org.kemiri.sampler.Elpd;
import org.kemiri.sampler.LogLikelihood;

/**
 * The {@code elpd.json} in a fit's folder: its score for each observation. With it, fits can be compared after their
 * models and data have changed or gone.
 */
public final class ElpdFile {
    static final String NAME = "elpd.json";
    private static final int FORMAT = 1;
    private static final String STAN_NAME = "log_lik";

    private ElpdFile() {}

    /** Saves the scores in a fit's folder. */
    public static void write(Elpd elpd, Path folder) {
        Json.replace(folder.resolve(NAME), json -> {
            json.writeStartObject();
            json.writeNumberField("format", FORMAT);
            json.writeNumberField("draws", elpd.draws());
            json.writeStringField("observations", elpd.observations());
            json.writeStringField("scheme", elpd.method().scheme().name());
            json.writeNumberField("refits", elpd.method().refits());
            json.writeStringField("doubts", String.join("\n", elpd.method().doubts()));
            json.writeArrayFieldStart("points");
            for (Elpd.Point point : elpd.points()) {
                json.writeStartArray();
                json.writeString(point.name());
                json.writeNumber(point.elpd());
                json.writeNumber(point.optimism());
                json.writeNumber(point.paretoK());
                json.writeEndArray();
            }
            json.writeEndArray();
            json.writeEndObject();
        });
    }

    /** The folder's scores, or else PSIS-LOO from the {@code log_lik} columns of its draws. */
    public static Elpd read(Path folder) {
        Path file = folder.resolve(NAME);
        if (!Files.exists(file)) {
            return fromDraws(folder);
        }
        try (JsonParser json = Json.FACTORY.createParser(file.toFile())) {
            return read(json, file);
        } catch (JsonProcessingException | IllegalArgumentException e) {
            throw new DataException(file + " is damaged. Sample again", e);
        } catch (IOException e) {
            throw FileErrors.reading(file, e);
        }
    }

    private static Elpd read(JsonParser json, Path file) throws IOException {
        Map<String, String> fields = new HashMap<>();
        List<Elpd.Point> points = new ArrayList<>();
        json.nextToken();
        for (String field; (field = json.nextFieldName()) != null; ) {
            fields.put(field, text(json));
            if (field.equals("format") && json.getValueAsInt() != FORMAT) {
                throw new DataException(file + " has format " + json.getText() + ". Read it with a newer Kemiri");
            }
            while (field.equals("points") && json.nextToken() == JsonToken.START_ARRAY) {
                points.add(new Elpd.Point(text(json), number(json), number(json), number(json)));
                json.nextToken();
            }
            json.skipChildren();
        }
        if (!fields.keySet().containsAll(List.of("format", "draws", "observations", "points"))) {
            throw new DataException(file + " is not a file of scores that Kemiri wrote");
        }
        // The first release wrote no method.
        var method = new Elpd.Method(
                Elpd.Scheme.valueOf(fields.getOrDefault("scheme", Elpd.Scheme.OBSERVATIONS.name())),
                Integer.parseInt(fields.getOrDefault("refits", "0")),
                fields.getOrDefault("doubts", "").lines().toList());
        return new Elpd(
                points,
                Integer.parseInt(fields.getOrDefault("draws", "")),
                fields.getOrDefault("observations", ""),
                method);
    }

    private static String text(JsonParser json) throws IOException {
        json.nextToken();
        return String.valueOf(json.getText());
    }

    /** NaN and the infinities are written as text. */
    private static double number(JsonParser json) throws IOException {
        return Double.parseDouble(text(json));
    }

    private static Elpd fromDraws(Path folder) {
        SavedFit fit = SavedFit.open(List.of(folder));
        List<String> names = fit.names().stream()
                .filter(name -> name.equals(STAN_NAME) || name.startsWith(STAN_NAME + "["))
                .toList();
        if (names.isEmpty()) {
            throw new DataException(
                    folder + " has neither " + NAME + " nor " + STAN_NAME
                            + " columns. Sample again with --loo, or write its scores with kemiri score --out DIR and compare DIR");
        }
        Layout layout = new Layout.Builder()
                .add(STAN_NAME, Layout.Role.GENERATED, false, List.of(names.size()))
                .build();
        return LogLikelihood.of(SavedDraws.read(fit, layout, names)).loo();
    }
}
