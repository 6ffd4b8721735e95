package org.kemiri.cli.cmdstan;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.kemiri.Layout;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.io.DataFiles;
import org.kemiri.io.internal.Json;
import org.kemiri.io.internal.Version;
import org.kemiri.io.internal.command.InitialValues;
import org.kemiri.io.internal.csv.CsvColumns;
import org.kemiri.io.internal.csv.StanCsvWriter;
import org.kemiri.sampler.Init;

/** What every method of a model starts with: the arguments echoed, the data bound, and the tops of output files. */
final class MethodStart {
    static final String STANC_VERSION = "stanc3 v2.39.0";

    /** What {@code sig_figs=-1} stands for. */
    private static final int STREAM_DIGITS = 6;

    final CmdStanArguments arguments;
    final Caller caller;
    final PrintWriter out;
    final Posterior posterior;
    final ChainFiles files;
    final long seed;

    /** brms 2.23 cannot read all that CmdStan 2.39 writes, so its programs get what it can. */
    final boolean isForBrms;

    /** A point that the method has reached, or else the origin. {@link Profiles} times the program there. */
    final double[] reached;

    private final String started =
            Instant.now()
                            .toString()
                            .substring(0, "2000-01-01T00:00:00".length())
                            .replace('T', ' ') + " UTC";

    MethodStart(CmdStanArguments arguments, ModelExecutable model, Caller caller) {
        this.arguments = arguments;
        this.caller = caller;
        isForBrms = model.isFromBrms();
        out = caller.out();
        if (arguments.integer("seed") < 0) {
            arguments.settle("seed", new SplittableRandom().nextInt(Integer.MAX_VALUE));
        }
        String threads = caller.threads();
        if (!arguments.isGiven("num_threads") && Argument.number(threads) >= -1) {
            arguments.settle("num_threads", (int) Argument.number(threads));
        }
        seed = arguments.integer("seed");
        files = new ChainFiles(
                caller.directory(),
                arguments.count("id"),
                arguments.has("num_chains") ? arguments.count("num_chains") : 1);
        out.println(String.join("\n", arguments.echo()) + "\n");

        Program program = model.program();
        String file = arguments.text("data.file");
        Values data = DataFiles.of(program)
                .onNote(out::println)
                .read(file.isEmpty() ? List.of() : List.of(caller.path(file)));
        // A line that starts with "Exception" would make CmdStanPy fail the whole run.
        posterior = program.bind(data, seed, out::println).onRejection(reason -> out.println("Warning: " + reason));
        reached = new double[posterior.dimension()];
        if (arguments.flag("save_cmdstan_config")) {
            saveConfiguration(files.withEnding(arguments.text("output.file").split(",", 2)[0], "_config.json"));
        }
    }

    void reach(double[] position) {
        System.arraycopy(position, 0, reached, 0, reached.length);
    }

    /** The output file of a chain, counted from 0. */
    StanCsvWriter openOutput(int chain) {
        return open(files.output(arguments.text("output.file"), chain));
    }

    StanCsvWriter open(Path file) {
        int digits = arguments.count("sig_figs");
        StanCsvWriter writer = new StanCsvWriter(file, digits < 0 ? STREAM_DIGITS : digits);
        writer.comments(StanCsvWriter.opening(modelName()));
        writer.comments(List.of("start_datetime = " + started));
        writer.comments(arguments.echo());
        if (isForBrms
                && arguments.has("algorithm")
                && arguments.text("algorithm").equals("fixed_param")) {
            // Under CmdStan's spelling CmdStanR reads none of the sampler's columns, and brms needs one. This is
            // RStan's.
            writer.comments(List.of("algorithm = Fixed_param"));
        }
        writer.comments(
                List.of("stanc_version = " + STANC_VERSION, "stancflags = ", "kemiri_version = " + Version.current()));
        return writer;
    }

    CsvColumns columns(Predicate<Layout.Role> roles) {
        return CsvColumns.of(posterior.layout(), roles);
    }

    /** The names of the unconstrained coordinates, each after {@code prefix}. */
    List<String> coordinates(String prefix) {
        CsvColumns columns = CsvColumns.of(posterior.coordinates());
        return columns.after(List.of()).stream().map(name -> prefix + name).toList();
    }

    int threads() {
        int threads = arguments.count("num_threads");
        return threads > 0 ? threads : Runtime.getRuntime().availableProcessors();
    }

    Init init(int chain) {
        return init(files, chain);
    }

    Init init(ChainFiles files, int chain) {
        String text = arguments.text("init");
        return InitialValues.parse(
                Double.isNaN(Argument.number(text)) ? files.input(text, chain).toString() : text,
                name -> !isComputed(name));
    }

    /** Clients give such values even with no parameter beside them. */
    private boolean isComputed(String name) {
        return posterior
                .layout()
                .find(name)
                .filter(entry -> entry.role() != Layout.Role.PARAMETER)
                .isPresent();
    }

    /** Differs between chains that share a seed, which has 32 bits. */
    long chainSeed(int chain) {
        return seed | ((long) files.firstId + chain) << Integer.SIZE;
    }

    private String modelName() {
        return posterior.name() + "_model";
    }

    private void saveConfiguration(Path file) {
        Json.replace(file, json -> {
            json.useDefaultPrettyPrinter().writeStartObject();
            for (String line : StanCsvWriter.STAN_VERSION) {
                String[] parts = line.substring("stan_version_".length()).split(" = ", 2);
                json.writeStringField("stan_" + parts[0] + "_version", parts[1]);
            }
            json.writeStringField("model_name", modelName());
            json.writeStringField("start_datetime", started);
            arguments.write(json);
            json.writeStringField("stanc_version", STANC_VERSION);
            json.writeStringField("kemiri_version", Version.current());
            json.writeEndObject();
        });
    }
}
