package org.kemiri.cli.cmdstan;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.Program;
import org.kemiri.io.internal.FileErrors;
import org.kemiri.io.internal.Json;
import org.kemiri.io.internal.csv.StanCsvWriter;
import org.kemiri.stan.Stan;
import org.kemiri.stan.StanCode;

/**
 * A script that behaves as a compiled CmdStan model. Like one, it carries its program, so it can be moved and does not
 * change with the source. The program is its last line: a comment that holds the texts as JSON, by file name.
 */
public final class ModelExecutable {
    private static final String TITLE = "# A Stan program that runs on Kemiri and takes CmdStan's arguments.\n";

    /** The number is the version of the format. */
    private static final String PROGRAM = "\n# kemiri-program 1 ";

    private static final String SCRIPT = """
            if [ "${1-}" = info ]; then
              # With threads, CmdStanPy runs all chains in one JVM. CmdStanR never does, and objects to them.
              if [ -n "${R_SESSION_TMPDIR-}" ]; then threads=false; else threads=true; fi
              printf '%s\\n' 'VERSION' \\
                STAN_THREADS=$threads STAN_MPI=false STAN_OPENCL=false STAN_NO_RANGE_CHECKS=false STAN_CPP_OPTIMS=false
              exit 0
            fi
            """;

    private static final int REMEMBERED = 16;

    /** The latest programs by their texts, so that the calls under {@code kemiri run} share compiled code. Guarded by itself. */
    private static final Map<Map<String, String>, ModelExecutable> LATEST = new LinkedHashMap<>(REMEMBERED, 1, true);

    private final StanCode code;
    private @Nullable Program program;

    private ModelExecutable(StanCode code) {
        this.code = code;
    }

    synchronized Program program() {
        if (program == null) {
            program = code.model().compile();
        }
        return program;
    }

    /** By the comment that it starts every program with. */
    boolean isFromBrms() {
        return code.sources().values().iterator().next().startsWith("// generated with brms");
    }

    StanCode code() {
        return code;
    }

    public static void write(StanCode code, Path file) {
        code.model().compile();
        try {
            checkReplaceable(file);
        } catch (IOException e) {
            throw FileErrors.writing(file, e);
        }
        String texts = Json.text(json -> {
            json.setHighestNonEscapedChar(127).writeStartObject();
            for (Map.Entry<String, String> source : code.sources().entrySet()) {
                json.writeStringField(source.getKey(), source.getValue());
            }
            json.writeEndObject();
        });
        String info = SCRIPT.replace("VERSION", String.join("' '", StanCsvWriter.STAN_VERSION));
        Scripts.write(file, TITLE + info + Scripts.exec("model \"$0\" \"$@\"") + PROGRAM + texts + "\n");
    }

    static ModelExecutable read(Path file) {
        Map<String, String> texts = new LinkedHashMap<>();
        try {
            String script = Files.readString(file);
            int start = script.lastIndexOf(PROGRAM);
            try (JsonParser json =
                    Json.FACTORY.createParser(start < 0 ? "" : script.substring(start + PROGRAM.length()))) {
                json.nextToken();
                for (String name; (name = json.nextFieldName()) != null; ) {
                    texts.put(name, String.valueOf(json.nextTextValue()));
                }
            }
        } catch (IOException e) {
            throw FileErrors.reading(file, e);
        }
        if (texts.isEmpty()) {
            throw new KemiriException(file + " holds no program that this version of Kemiri can read. Build it again");
        }
        synchronized (LATEST) {
            ModelExecutable model = LATEST.computeIfAbsent(texts, unseen -> new ModelExecutable(Stan.read(unseen)));
            if (LATEST.size() > REMEMBERED) {
                LATEST.remove(LATEST.keySet().iterator().next());
            }
            return model;
        }
    }

    /** A slip in the name must not destroy a program or its data. */
    private static void checkReplaceable(Path file) throws IOException {
        if (!Files.exists(file)) {
            return;
        }
        try (InputStream in = Files.newInputStream(file)) {
            String start = new String(in.readNBytes(200), StandardCharsets.ISO_8859_1);
            boolean binary = start.indexOf(0) >= 0 && Files.isExecutable(file);
            if (!start.isEmpty() && !start.contains(TITLE) && !binary) {
                throw new KemiriException(
                        file + " exists and is not a compiled model. Choose another name, or delete it");
            }
        }
    }
}
