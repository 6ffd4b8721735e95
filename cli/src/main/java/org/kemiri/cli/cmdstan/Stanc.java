package org.kemiri.cli.cmdstan;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.io.internal.Json;
import org.kemiri.io.internal.OutputFiles;
import org.kemiri.io.internal.Version;
import org.kemiri.stan.Stan;
import org.kemiri.stan.StanCode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Stands in for stanc: checks a program, describes it, or builds it for the makefile. */
@Command(name = "stanc")
final class Stanc {
    /** With no such mark, CmdStanR would say that the program has no functions. With it, it asks the makefile, which says why not. */
    private static final String NO_CPP = """
        #error This program was checked by Kemiri, which writes no C++
        // [[stan::function]]
        int unavailable() {
        }
        """;

    @Parameters(arity = "0..1")
    @Nullable
    Path file;

    @Option(
            names = {"-I", "--include-paths", "--include_paths"},
            split = ",")
    List<Path> includePaths = new ArrayList<>();

    @Option(names = "--info")
    boolean info;

    @Option(names = "--version")
    boolean version;

    @Option(names = "--warn-pedantic")
    boolean pedantic;

    @Option(names = "--executable")
    @Nullable
    Path executable;

    @Option(names = {"-o", "--o", "--output"})
    @Nullable
    Path cppFile;

    @Option(names = "--standalone-functions")
    boolean standalone;

    @Option(names = {"--auto-format", "--print-canonical"})
    boolean[] formatFlags = {};

    @Option(names = "--canonicalize")
    @Nullable
    String canonicalForms;

    @Option(names = "--max-line-length")
    @Nullable
    Integer ignoredLineLength;

    /** These shape only the C++ that stanc writes. */
    @Option(
            names = {
                "--O",
                "--O0",
                "--O1",
                "--Oexperimental",
                "--allow-undefined",
                "--allow_undefined",
                "--warn-uninitialized",
                "--use-opencl"
            })
    boolean[] ignoredFlags = {};

    /** Messages are never coloured. */
    @Option(names = "--color")
    @Nullable
    String ignoredColour;

    /** Clients compile a copy with a made-up name, and pass the real one in these. */
    @Option(names = "--name")
    @Nullable
    String modelName;

    @Option(names = "--filename-in-msg")
    @Nullable
    String shownName;

    Stanc(List<String> args, Caller caller) {
        Options.parse(this, args, caller);
    }

    void run(PrintWriter out, PrintWriter err) {
        if (version) {
            out.println(MethodStart.STANC_VERSION + " (the language level of Kemiri " + Version.current() + ")");
            return;
        } else if (file == null) {
            throw new KemiriException("stanc needs a .stan file");
        }
        StanCode code = Stan.read(file, includePaths);
        if (info) {
            out.println(describe(code));
            return;
        }
        if (formatFlags.length > 0 || canonicalForms != null) {
            // Clients would report a failure as a syntax error, and may write the output over the program.
            err.println("Kemiri has no formatter, so the program is valid but unchanged.");
            String program = code.sources().values().iterator().next();
            if (cppFile == null) {
                out.print(program);
            } else {
                OutputFiles.replace(cppFile, text -> text.write(program));
            }
            return;
        }
        code.oldSyntaxWarning().ifPresent(warning -> err.println("Warning: " + warning));
        if (pedantic) {
            code.pedanticWarnings().forEach(warning -> err.println("Warning: " + warning));
        }
        if (executable != null) {
            ModelExecutable.write(renamed(code), executable);
        } else if (cppFile != null || standalone) {
            // CmdStanR reads this file back. One that is there already may be the user's own.
            Path header = cppFile != null ? cppFile : ChainFiles.replaceEnding(file.toString(), ".hpp");
            if (!Files.exists(header)) {
                OutputFiles.replace(header, text -> text.write(NO_CPP));
            }
        }
    }

    private StanCode renamed(StanCode code) {
        String name =
                shownName != null || modelName == null ? shownName : modelName.replaceFirst("_model$", "") + ".stan";
        if (name == null || code.sources().containsKey(name)) {
            return code;
        }
        Map<String, String> texts = new LinkedHashMap<>();
        code.sources().forEach((key, text) -> texts.put(texts.isEmpty() ? name : key, text));
        return Stan.read(texts);
    }

    private static String describe(StanCode code) {
        return Json.text(json -> {
            json.useDefaultPrettyPrinter().writeStartObject();
            for (StanCode.Block block : StanCode.Block.values()) {
                json.writeObjectFieldStart(
                        block == StanCode.Block.DATA
                                ? "inputs"
                                : block.name().toLowerCase(Locale.ROOT).replace('_', ' '));
                for (StanCode.Declaration declaration : code.declarations(block)) {
                    json.writeFieldName(declaration.name());
                    writeType(declaration, json);
                }
                json.writeEndObject();
            }
            Json.writeList(json, "functions", code.functions());
            Json.writeList(json, "distributions", code.distributions());
            Json.writeList(
                    json,
                    "included_files",
                    code.includedFiles().stream()
                            .map(path -> path.toAbsolutePath().toString())
                            .toList());
            json.writeEndObject();
        });
    }

    private static void writeType(StanCode.Declaration declaration, JsonGenerator json) throws IOException {
        json.writeStartObject();
        if (declaration.slots().isEmpty()) {
            json.writeStringField("type", declaration.integer() ? "int" : declaration.complex() ? "complex" : "real");
        } else {
            json.writeArrayFieldStart("type");
            for (StanCode.Declaration slot : declaration.slots()) {
                writeType(slot, json);
            }
            json.writeEndArray();
        }
        json.writeNumberField("dimensions", declaration.dimensions());
        json.writeEndObject();
    }
}
