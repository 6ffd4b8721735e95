package org.kemiri.cli.cmdstan;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.kemiri.KemiriException;
import org.kemiri.io.internal.OutputFiles;

/** Writes the shell scripts that stand in for CmdStan's executables. */
final class Scripts {
    /** The file in the folder of a {@link Server} that defines the shell function {@code served}. */
    static final String CLIENT = "client.sh";

    private Scripts() {}

    /**
     * The lines that have the JVM of {@code kemiri run} do {@code call}, or else replace the shell with this Kemiri. A process
     * can outlive the run that it was started in, and another user could then make a folder of that name.
     *
     * @param call a tool's name and arguments, as words of the shell
     */
    static String exec(String call) {
        String client = "\"$KEMIRI_RUN/" + CLIENT + "\"";
        return "if [ -O \"${KEMIRI_RUN-}\" ] && [ -O " + client + " ]; then . " + client + "; served " + call + "; fi\n"
                + "exec " + launcher().stream().map(Scripts::quote).collect(Collectors.joining(" ")) + " "
                + CmdStan.COMMAND + " " + call;
    }

    static void write(Path file, String body) {
        OutputFiles.directory(file.resolveSibling(""));
        OutputFiles.replace(file, out -> {
            out.write("#!/bin/sh\n" + body);
            if (!OutputFiles.partial(file).toFile().setExecutable(true, false)) {
                throw new KemiriException("cannot make " + file + " executable");
            }
        });
    }

    private static List<String> launcher() {
        String launcher = System.getProperty("kemiri.launcher");
        if (launcher != null) {
            return List.of(launcher);
        }
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> new File(entry).getAbsolutePath())
                .collect(Collectors.joining(File.pathSeparator));
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                classPath,
                "org.kemiri.cli.Main");
    }

    private static String quote(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }
}
