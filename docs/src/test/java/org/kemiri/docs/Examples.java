package org.kemiri.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.kemiri.Model;

/** The sources in docs/examples, compiled as a user would compile them, with every warning an error. */
final class Examples {
    static final Path FOLDER = Path.of("examples");
    private static final Path CLASSES = Path.of("target", "examples");
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final ClassLoader LOADER = compile();

    private Examples() {}

    static List<Path> sources() throws IOException {
        try (Stream<Path> files = Files.walk(FOLDER)) {
            return files.filter(file -> file.toString().endsWith(".java")).toList();
        }
    }

    static Class<?> type(String name) throws ClassNotFoundException {
        return LOADER.loadClass(name);
    }

    static Model model(String name) throws ReflectiveOperationException {
        return (Model) type(name).getConstructor().newInstance();
    }

    /** Runs an example in a new JVM, and returns what it prints. */
    static String run(String name, Object... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                CLASSES + File.pathSeparator + CLASS_PATH,
                name));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    /** The numbers on the line that starts with {@code label}. */
    static double[] figures(String output, String label) {
        String line = output.lines()
                .filter(each -> each.startsWith(label))
                .findFirst()
                .orElseThrow();
        return Stream.of(line.substring(label.length()).strip().split(" +"))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    private static ClassLoader compile() {
        try {
            List<String> arguments = new ArrayList<>(List.of(
                    "-d",
                    Files.createDirectories(CLASSES).toString(),
                    "-cp",
                    CLASS_PATH,
                    "-proc:none",
                    "-Xlint:all,-path",
                    "-Werror"));
            sources().forEach(source -> arguments.add(source.toString()));
            ByteArrayOutputStream messages = new ByteArrayOutputStream();
            int status = ToolProvider.getSystemJavaCompiler()
                    .run(null, messages, messages, arguments.toArray(new String[0]));
            assertThat(status).as(messages.toString(StandardCharsets.UTF_8)).isZero();
            return new URLClassLoader(new URL[] {CLASSES.toUri().toURL()}, Examples.class.getClassLoader());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
