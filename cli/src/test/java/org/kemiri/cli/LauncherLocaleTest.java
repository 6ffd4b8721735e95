package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The launcher opens a file with an accent in its name, whatever the locale. */
@EnabledOnOs(OS.LINUX)
class LauncherLocaleTest {
    /** The jars do not exist while tests run, so this runs their classes, and makes no class-data archive. */
    private static final String JAVA = """
            #!/bin/sh
            case "$*" in *--version) exit 0 ;; *" summary "*) ;; *) exit 1 ;; esac
            while [ "$1" != summary ]; do shift; done
            exec "$REAL_JAVA" -XX:TieredStopAtLevel=1 org.kemiri.cli.Main "$@"
            """;

    private static final String SESSION = """
            name=$(printf 'caf\\303\\251.csv')
            cp "$1" "$name" && sh bin/kemiri summary "$name"
            rm "$name"
            """;

    @ParameterizedTest
    @CsvSource({"LANG, xx_XX.UTF-8", "LC_ALL, xx_XX.UTF-8", "LC_TIME, xx_XX.UTF-8", "LANG, C"})
    void anAccentInANameIsNoFault(String variable, String locale, @TempDir Path home)
            throws IOException, InterruptedException {
        Path bin = Files.createDirectory(home.resolve("bin"));
        Files.createFile(Files.createDirectory(home.resolve("lib")).resolve("kemiri-cli.jar"));
        Files.copy(Path.of("src/main/dist/bin/kemiri"), bin.resolve("kemiri"));
        assertThat(Files.writeString(bin.resolve("java"), JAVA).toFile().setExecutable(true))
                .isTrue();
        Path draws = ReleasedFilesTest.RELEASED.resolve("fit/draws_1.csv").toAbsolutePath();
        ProcessBuilder session =
                new ProcessBuilder("sh", "-c", SESSION, "sh", draws.toString()).directory(home.toFile());
        Map<String, String> environment = session.environment();
        environment.keySet().removeIf(name -> name.startsWith("LC_"));
        environment.put("LANG", "C.UTF-8");
        environment.put(variable, locale);
        environment.put("JAVA_HOME", home.toString());
        environment.put(
                "REAL_JAVA",
                Path.of(System.getProperty("java.home"), "bin", "java").toString());
        environment.put("CLASSPATH", System.getProperty("java.class.path"));
        assertThat(Outcome.of(session).out()).contains("1 chain of 40 draws");
    }
}
