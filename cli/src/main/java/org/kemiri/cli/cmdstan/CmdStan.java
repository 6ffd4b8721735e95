package org.kemiri.cli.cmdstan;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import org.kemiri.KemiriException;
import org.kemiri.io.internal.Version;

/** Where the scripts of {@link ModelExecutable} and {@link Home} come in. */
public final class CmdStan {
    /** The first argument that those scripts give to Kemiri. */
    public static final String COMMAND = "as-cmdstan";

    private CmdStan() {}

    /**
     * @param args a tool's name, then its arguments
     * @return whether it succeeded
     */
    public static boolean run(List<String> args, Caller caller) {
        List<String> rest = args.subList(Math.min(1, args.size()), args.size());
        switch (args.isEmpty() ? "" : args.get(0)) {
            case "model" -> {
                return runModel(rest.get(0), rest.subList(1, rest.size()), caller);
            }
            case "stanc" -> new Stanc(rest, caller).run(caller.out(), caller.err());
            case "stansummary" -> new StanSummary(rest, caller).run(caller.out());
            case "diagnose" -> Diagnose.run(rest, caller);
            default -> throw new KemiriException(COMMAND + " is for the scripts that 'build' and 'cmdstan-home' write");
        }
        return true;
    }

    private static boolean runModel(String executable, List<String> tokens, Caller caller) {
        if (tokens.isEmpty() || tokens.contains("help") || tokens.contains("help-all") || tokens.contains("--help")) {
            printHelp(executable, caller.out());
            return !tokens.isEmpty();
        }
        long start = System.nanoTime();
        CmdStanArguments arguments = CmdStanArguments.parse(tokens);
        ModelExecutable model = ModelExecutable.read(caller.path(executable));
        MethodStart call = new MethodStart(arguments, model, caller);
        boolean succeeded = switch (call.arguments.text("method")) {
            case "sample" -> new SampleMethod(call).run();
            case "optimize" -> new OptimizeMethod(call).run(caller.err());
            case "pathfinder" -> new ApproximateMethods(call).pathfinder();
            case "laplace" -> new ApproximateMethods(call).laplace();
            case "variational" -> new ApproximateMethods(call).variational();
            case "generate_quantities" -> GenerateMethod.run(call);
            case "log_prob" -> GradientMethods.logProb(call);
            default -> GradientMethods.diagnose(call);
        };
        Profiles.write(model.code(), call, Duration.ofNanos(System.nanoTime() - start));
        return succeeded;
    }

    private static void printHelp(String executable, PrintWriter out) {
        out.println("Usage: " + executable + " METHOD [ARGUMENT...]");
        out.println("This model runs on Kemiri " + Version.current()
                + ". It takes CmdStan's arguments, with these defaults:\n");
        List<String> lines = List.of();
        for (Argument.Group method : ArgumentTree.METHOD.options()) {
            lines = CmdStanArguments.parse(List.of(method.name())).echo().stream()
                    .map(line -> line.replace(" (Default)", ""))
                    .toList();
            lines.subList(0, lines.indexOf("id = 1")).forEach(out::println);
        }
        lines.subList(lines.indexOf("id = 1"), lines.size()).forEach(out::println);
    }
}
