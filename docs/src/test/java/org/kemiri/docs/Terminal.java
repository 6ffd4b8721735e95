package org.kemiri.docs;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.kemiri.cli.Main;

/** Runs a {@code kemiri} command line in this JVM, as if it were typed in {@code folder}. */
record Terminal(Path folder) {
    record Result(int status, String text) {}

    /** Fills {@code folder} with the files that lie directly in {@code examples}. */
    static Terminal withCopyOf(Path examples, Path folder) throws IOException {
        try (Stream<Path> files = Files.list(examples)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
        return new Terminal(folder);
    }

    /** The arguments, without the program's name and any comment, pipe or redirection. */
    static List<String> arguments(String line) {
        return Pattern.compile("'([^']*)'|\\S+")
                .matcher(line)
                .results()
                .takeWhile(word -> !word.group().matches("[#|>]"))
                .map(word -> word.group(word.group(1) == null ? 0 : 1))
                .skip(1)
                .toList();
    }

    static boolean isFileName(String argument) {
        return argument.matches(".*\\.(stan|java|json|csv)");
    }

    Result run(String line) {
        List<String> arguments = new ArrayList<>(arguments(line));
        if (arguments.get(0).equals("sample") && !arguments.contains("--out")) {
            arguments.addAll(List.of("--out", "unnamed-fit"));
        }
        for (int i = 1; i < arguments.size(); i++) {
            String argument = arguments.get(i);
            if (isFileName(argument) || arguments.get(i - 1).equals("--out") || holds(argument)) {
                arguments.set(i, folder.resolve(argument).toString());
            }
        }
        StringWriter text = new StringWriter();
        PrintWriter both = new PrintWriter(text);
        int status = Main.run(both, both, arguments.toArray(String[]::new));
        return new Result(status, text.toString().replace(folder + File.separator, ""));
    }

    boolean holds(String name) {
        return new File(folder.toFile(), name).exists();
    }
}
