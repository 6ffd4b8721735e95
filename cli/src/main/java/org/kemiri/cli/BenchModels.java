package org.kemiri.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.io.DataFiles;
import org.kemiri.io.ModelFiles;
import org.kemiri.io.draws.SavedFit;
import org.kemiri.sampler.Summary;
import org.kemiri.sbc.Sbc;
import org.kemiri.sbc.bench.BenchModel;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The models that the bench runs on. */
final class BenchModels {
    @Parameters(
            paramLabel = "MODEL",
            description =
                    "A .stan or .java file, or a built-in target: normal, ill-conditioned, funnel, banana, heavy-tails, wall, deep-funnel, random-walk, narrow-ridge or cauchy (default: all ten).")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--data",
            paramLabel = "FILE",
            description = "The data of a model file. Give one for each, in the same order.")
    List<Path> data = new ArrayList<>();

    @Option(
            names = "--reference",
            paramLabel = "DIR",
            description = "Trusted draws to measure errors against. Give one folder for each model file, or none.")
    List<Path> references = new ArrayList<>();

    @Option(
            names = "--calibrate",
            description = "Run SBC on the model files, each simulating itself, instead of on a built-in regression.")
    boolean calibrate;

    List<BenchModel> load(long seed, Consumer<String> notes) {
        Map<String, BenchModel> builtIn = new LinkedHashMap<>();
        BenchModel.builtIn().forEach(model -> builtIn.put(model.name(), model));
        List<String> files =
                names.stream().filter(name -> !builtIn.containsKey(name)).toList();
        for (String file : files) {
            if (!file.contains(".")) {
                throw new KemiriException(file + " is neither a model file nor a built-in target: "
                        + String.join(", ", builtIn.keySet()));
            }
        }
        requireOneEach("--data", data, files);
        requireOneEach("--reference", references, files);
        List<BenchModel> models = new ArrayList<>();
        int position = 0;
        for (String name : names.isEmpty() ? builtIn.keySet() : names) {
            models.add(builtIn.containsKey(name) ? builtIn.get(name) : fromFile(name, position++, seed, notes));
        }
        return models;
    }

    private BenchModel fromFile(String name, int position, long seed, Consumer<String> notes) {
        Program program = ModelFiles.load(Path.of(name), List.of(), notes).compile();
        Values values =
                DataFiles.of(program).onNote(notes).read(data.isEmpty() ? List.of() : List.of(data.get(position)));
        BenchModel model = BenchModel.of(name, program.bind(values, seed));
        if (!references.isEmpty()) {
            model = model.withKnown(moments(references.get(position), model));
        }
        return calibrate ? model.withCalibration(Sbc.of(program, values)) : model;
    }

    private static Map<String, BenchModel.Moments> moments(Path folder, BenchModel model) {
        Summary summary = SavedFit.open(List.of(folder)).summary();
        Map<String, Summary.Row> rows = new HashMap<>();
        summary.rows().forEach(row -> rows.put(row.name(), row));
        Map<String, BenchModel.Moments> moments = new HashMap<>();
        Layout layout = model.target().layout();
        for (Layout.Entry entry : layout.entries()) {
            for (int element = 0; entry.role() == Layout.Role.PARAMETER && element < entry.length(); element++) {
                String name = layout.labelledName(entry, element);
                Summary.Row row = rows.getOrDefault(name, rows.get(entry.elementName(element)));
                if (row == null) {
                    throw new KemiriException(
                            "the draws in " + folder + " have no " + name + ", so they are not of " + model.name());
                }
                if (row.undefined().isEmpty()) {
                    moments.put(name, BenchModel.Moments.of(row));
                }
            }
        }
        return moments;
    }

    private static void requireOneEach(String option, List<Path> given, List<String> files) {
        if (!given.isEmpty() && given.size() != files.size()) {
            throw new KemiriException(
                    "give " + option + " once for each model file: found " + given.size() + " for " + files);
        }
    }
}
