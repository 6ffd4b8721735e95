package org.kemiri.io.internal.command;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.kemiri.DataException;
import org.kemiri.NdArray;
import org.kemiri.io.DataFiles;
import org.kemiri.io.internal.Json;
import org.kemiri.sampler.InverseMetric;
import org.kemiri.sampler.Tuning;

/** CmdStan's metric files, which hold {@code inv_metric}: a variance for each coordinate, or their covariance. */
public final class MetricFile {
    private static final String KEY = "inv_metric";

    private MetricFile() {}

    public static InverseMetric read(Path file) {
        NdArray values = DataFiles.read(file, KEY::equals)
                .find(KEY)
                .orElseThrow(() -> new DataException(file + " has no " + KEY));
        List<Integer> sizes = values.sizes();
        double[] flat = values.toDoubles();
        if (sizes.size() < 2) {
            return new InverseMetric.Diagonal(flat);
        }
        int size = sizes.get(0);
        if (!sizes.equals(List.of(size, size))) {
            throw new DataException(file + ": " + KEY + " must be a vector or a square matrix, but has sizes " + sizes);
        }
        double[][] covariance = new double[size][];
        Arrays.setAll(covariance, row -> Arrays.copyOfRange(flat, row * size, (row + 1) * size));
        return new InverseMetric.Dense(covariance);
    }

    /** @param type {@code unit_e}, {@code diag_e} or {@code dense_e} */
    public static void write(Path file, Tuning tuning, String type) {
        Json.replace(file, json -> {
            json.useDefaultPrettyPrinter().writeStartObject();
            json.writeNumberField("stepsize", tuning.stepSize());
            json.writeStringField("metric_type", type);
            json.writeArrayFieldStart(KEY);
            if (type.equals("dense_e")) {
                for (double[] row : tuning.inverseMetric().covariance()) {
                    json.writeArray(row, 0, row.length);
                }
            } else {
                for (double variance : tuning.inverseMetric().variances()) {
                    json.writeNumber(variance);
                }
            }
            json.writeEndArray();
            json.writeEndObject();
        });
    }
}
