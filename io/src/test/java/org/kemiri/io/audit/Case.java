package org.kemiri.io.audit;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.kemiri.Layout;
import org.kemiri.Model;
import org.kemiri.Posterior;
import org.kemiri.Values;
import org.kemiri.io.ModelFiles;
import org.kemiri.io.StanJson;
import org.kemiri.sbc.Audit;
import org.kemiri.sbc.Generator;

/**
 * A right model and its generator. In a file, "=== name" starts a case, and lines of "---" part its data, model,
 * generator and typos. A Java model is its own {@link Generator}.
 */
record Case(String name, String data, String model, String generator, List<Typo> typos) {
    private static final String IMPORTS =
            "import java.util.random.*; import org.kemiri.*; import org.kemiri.sbc.Generator; ";

    /** Written "right => wrong # text # text". A finding may name the changed line, or one that holds a text. */
    record Typo(String right, String wrong, List<String> otherLines) {
        static Typo parse(String line) {
            List<String> parts =
                    Arrays.stream(line.split("=>|#", -1)).map(String::strip).toList();
            return new Typo(parts.get(0), parts.get(1), parts.subList(2, parts.size()));
        }
    }

    static List<Case> read(String resource) throws IOException {
        try (InputStream in = Case.class.getResourceAsStream(resource)) {
            return parse(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        }
    }

    static List<Case> parse(String text) {
        return Arrays.stream(text.split("(?m)^=== "))
                .skip(1)
                .map(one -> {
                    String[] head = one.split("\\R", 2), parts = head[1].split("(?m)^---\\R", -1);
                    List<Typo> typos = parts.length < 4
                            ? List.of()
                            : parts[3].lines().map(Typo::parse).toList();
                    return new Case(head[0], parts[0], parts[1], parts[2], typos);
                })
                .toList();
    }

    Case with(Typo typo) {
        if (!model.contains(typo.right())) throw new IllegalArgumentException(name + " has no " + typo.right());
        return new Case(name, data, model.replace(typo.right(), typo.wrong()), generator, List.of());
    }

    boolean places(Typo typo, int line) {
        String text = line < 1 ? "" : model.lines().toList().get(line - 1);
        return text.contains(typo.right()) || typo.otherLines().stream().anyMatch(text::contains);
    }

    Audit audit(Path folder) throws IOException {
        boolean java = generator.isEmpty();
        Model loaded = java ? load(folder, "Typed.java", IMPORTS + model) : load(folder, "model.stan", model);
        Audit audit = Audit.of(loaded, StanJson.read(Files.writeString(folder.resolve("data.json"), data)));
        return java
                ? audit.withGenerator((Generator) loaded)
                : audit.withGenerator(load(folder, "generator.stan", generator));
    }

    /** With the draws of its Stan generator, as a file of so many digits holds them. */
    Audit auditOfFile(Path folder, int draws, int digits) throws IOException {
        Values design = StanJson.read(Files.writeString(folder.resolve("data.json"), data));
        Posterior source = load(folder, "generator.stan", generator).compile().bind(design);
        RandomGenerator rng = new SplittableRandom(1);
        var context = new MathContext(digits);
        double[] row = new double[source.layout().width()];
        List<Values> datasets = new ArrayList<>();
        while (datasets.size() < draws) {
            source.newRecorder().record(new double[0], rng, row);
            Arrays.setAll(row, i -> Double.isFinite(row[i]) ? new BigDecimal(row[i], context).doubleValue() : row[i]);
            Values one = Values.empty();
            for (Layout.Entry entry : source.layout().entries()) one = one.with(entry.name(), entry.read(row));
            datasets.add(one);
        }
        return Audit.of(load(folder, "model.stan", model), design).withDatasets(datasets);
    }

    private static Model load(Path folder, String file, String text) throws IOException {
        return ModelFiles.load(Files.writeString(folder.resolve(file), text), List.of(), warning -> {});
    }

    @Override
    public String toString() {
        return name;
    }
}
