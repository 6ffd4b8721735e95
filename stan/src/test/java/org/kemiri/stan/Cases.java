package org.kemiri.stan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a file of short programs, one a paragraph, each followed by its expected lines after "> ". */
final class Cases {
    record Case(String program, String expected) {
        @Override
        public String toString() {
            return program;
        }
    }

    private Cases() {}

    static List<Case> read(String resource) throws IOException {
        try (InputStream in = Cases.class.getResourceAsStream(resource)) {
            return Stream.of(new String(in.readAllBytes(), UTF_8).split("\\R\\R"))
                    .map(Cases::parse)
                    .toList();
        }
    }

    private static Case parse(String paragraph) {
        return new Case(
                paragraph.lines().filter(line -> !line.startsWith("> ")).collect(Collectors.joining("\n")),
                paragraph
                        .lines()
                        .filter(line -> line.startsWith("> "))
                        .map(line -> line.substring(2))
                        .collect(Collectors.joining("\n")));
    }

    /** A message without its file name and its excerpt of the program. */
    static String brief(String message) {
        return message.lines()
                .filter(line -> !line.matches(" +\\d* \\| .*"))
                .map(line -> line.replaceFirst("^(model\\.stan:|  )", ""))
                .collect(Collectors.joining("\n"));
    }
}
