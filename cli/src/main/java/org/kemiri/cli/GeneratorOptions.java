package org.kemiri.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kemiri.Model;
import org.kemiri.io.JavaSource;
import org.kemiri.io.sbc.DatasetFile;
import org.kemiri.sbc.Generator;
import org.kemiri.sbc.Sbc;
import picocli.CommandLine.Option;

/** Where simulations come from: the options that {@code audit} shares with {@code sbc} and {@code check}. */
final class GeneratorOptions {
    @Option(
            names = "--generator",
            paramLabel = "FILE",
            description =
                    "A .stan program of _rng calls, or a .java Generator. Without one, sbc has the model simulate itself.")
    @Nullable
    Path generator;

    @Option(
            names = "--datasets",
            paramLabel = "FILE",
            description = "Simulations made elsewhere, one JSON object a line.")
    @Nullable
    Path datasets;

    @Option(
            names = "--simulate",
            paramLabel = "NAME",
            split = ",",
            description = "The data to simulate (default: all that the generator outputs).")
    List<String> simulated = new ArrayList<>();

    @Option(
            names = "--exclude",
            paramLabel = "NAME",
            split = NAMES,
            splitSynopsisLabel = ",",
            description = "Variables or elements not to rank, or simulated data that the model may ignore.")
    List<String> excluded = new ArrayList<>();

    /** A comma, unless it lies between an element's indices. */
    private static final String NAMES = ",(?![^\\[]*\\])";

    /**
     * @param modelsReadAll false if other code reads the data too. It may read any name, so {@code --set} cannot be checked
     * @param hash ties stored results to a file
     */
    Sbc sbc(ModelOptions model, boolean modelsReadAll, Function<Path, String> hash) {
        Sbc sbc = Sbc.of(model.program(), model.data())
                .withSimulated(simulated.toArray(String[]::new))
                .excluding(excluded.toArray(String[]::new));
        if (datasets != null) {
            sbc = sbc.withDatasets(DatasetFile.open(datasets)).withInputHash("file of data sets", hash.apply(datasets));
        }
        if (generator == null) {
            if (modelsReadAll) model.checkSettings();
            return sbc;
        }
        return withGenerator(sbc, generator, model, modelsReadAll, hash);
    }

    /** A generator's file, for a command that only simulates. It takes the parameters in {@code given} from its design. */
    static Generator load(Path file, ModelOptions model, Set<String> given) {
        return withGenerator(Sbc.of(model.program(), model.data()), file, model, true, Path::toString)
                .generator(given);
    }

    private static Sbc withGenerator(
            Sbc sbc, Path file, ModelOptions model, boolean modelsReadAll, Function<Path, String> hash) {
        Object found = generatorOrModel(file, model);
        if (found instanceof Model second) {
            if (modelsReadAll) model.checkSettings(second);
            return sbc.withGenerator(second);
        }
        return sbc.withGenerator((Generator) found).withInputHash("generator", hash.apply(file));
    }

    static Object generatorOrModel(Path file, ModelOptions model) {
        return isJava(file) ? JavaSource.instantiate(file, List.of(Generator.class, Model.class)) : model.load(file);
    }

    static boolean isJava(Path file) {
        return file.toString().endsWith(".java");
    }
}
