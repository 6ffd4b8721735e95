package org.kemiri.cli.cmdstan;

import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.io.draws.SavedPositions;
import org.kemiri.io.draws.StanCsv;
import org.kemiri.io.internal.csv.CsvColumns;
import org.kemiri.io.internal.csv.StanCsvWriter;

/** {@code method=generate_quantities}. */
final class GenerateMethod {
    private GenerateMethod() {}

    static boolean run(MethodStart call) {
        String fitted = call.arguments.text("fitted_params");
        CsvColumns columns = call.columns(role -> role == Layout.Role.GENERATED);
        List<String> header = columns.after(List.of());
        if (fitted.isEmpty()) {
            throw new KemiriException("generate_quantities needs fitted_params=FILE");
        } else if (call.posterior.dimension() == 0) {
            throw new KemiriException("the model has no parameters. Use sample algorithm=fixed_param instead");
        } else if (header.isEmpty()) {
            throw new KemiriException("the model has no generated quantities");
        }
        for (int chain = 0; chain < call.files.count; chain++) {
            long start = System.nanoTime();
            StanCsv draws = StanCsv.open(call.files.draws(fitted, chain)).withWarmup();
            SavedPositions positions = new SavedPositions(draws, call.posterior);
            call.files.requireDifferent(call.files.output(call.arguments.text("output.file"), chain), draws.file());
            try (StanCsvWriter csv = call.openOutput(chain)) {
                csv.header(header);
                positions.forEachRow(
                        new SplittableRandom(call.chainSeed(chain)),
                        row -> csv.add(row, columns).endRow());
                String time = StanCsvWriter.seconds(Duration.ofNanos(System.nanoTime() - start));
                List<String> elapsed = List.of("", " Elapsed Time: " + time + " (Generated Quantities)", "");
                csv.comments(elapsed);
                elapsed.forEach(call.out::println);
            }
        }
        return true;
    }
}
