package org.kemiri.cli.cmdstan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.kemiri.cli.Outcome.kemiri;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.kemiri.cli.Outcome;

/** {@code kemiri run}, through the real launcher. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(120)
class RunTest {
    /** The jars do not exist while tests run, so this runs their classes. It notes each JVM that it starts. */
    private static final String JAVA = """
            #!/bin/sh
            case "$*" in *--version) exit 0 ;; *" as-cmdstan "*) ;; *) exit 1 ;; esac
            while [ "$1" != as-cmdstan ]; do case $1 in -Dkemiri.launcher=*) launcher=$1 ;; esac; shift; done
            echo $$ >>"$JAVA_HOME/jvms"
            exec "$REAL_JAVA" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC "$launcher" org.kemiri.cli.Main "$@"
            """;

    private static final String FIT = "sample num_warmup=20 num_samples=5 random seed=1 output refresh=0";

    @TempDir
    Path home;

    private Path scratch;

    @BeforeEach
    void install() throws IOException {
        scratch = Files.createDirectory(home.resolve("tmp"));
        Path bin = Files.createDirectory(home.resolve("bin"));
        Files.createFile(Files.createDirectory(home.resolve("lib")).resolve("kemiri-cli.jar"));
        Files.copy(Path.of("src/main/dist/lib/run.sh"), home.resolve("lib/run.sh"));
        Files.copy(Path.of("src/main/dist/bin/kemiri"), bin.resolve("kemiri"))
                .toFile()
                .setExecutable(true);
        Files.writeString(bin.resolve("java"), JAVA).toFile().setExecutable(true);
        Files.createDirectory(home.resolve("a folder"));
        Files.writeString(
                home.resolve("a folder/m.stan"),
                "transformed data { print(\" 1 \\\\ %s\"); } parameters { real x; } model { x ~ std_normal(); }");
    }

    private ProcessBuilder run(String script) {
        String session = "cd 'a folder' && \"$CMDSTAN/bin/stanc\" m.stan --executable=m || exit 9\n" + script;
        ProcessBuilder command = new ProcessBuilder(home.resolve("bin/kemiri").toString(), "run", "sh", "-c", session)
                .directory(home.toFile());
        command.environment()
                .putAll(Map.of(
                        "JAVA_HOME",
                        home.toString(),
                        "REAL_JAVA",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "CLASSPATH",
                        System.getProperty("java.class.path"),
                        "TMPDIR",
                        scratch.toString()));
        return command;
    }

    private List<String> jvms() throws IOException {
        return Files.readAllLines(home.resolve("jvms"));
    }

    private List<String> rows(String name) throws IOException {
        return Files.readAllLines(home.resolve("a folder").resolve(name)).stream()
                .filter(line -> !line.startsWith("#"))
                .toList();
    }

    /** The JVM removes its folder last of all. */
    private void awaitEnd() throws InterruptedException {
        while (scratch.toFile().list().length > 0) {
            Thread.sleep(20);
        }
    }

    @Test
    void oneJvmServesEveryCallAsItsOwnWould() throws Exception {
        Outcome session = Outcome.of(run("""
                ls -ld "$KEMIRI_RUN"
                ./m FIT file=one.csv >one.out &
                ./m FIT file=two.csv >/dev/null && wait
                ./m sample thin=0 2>failure.err
                echo "status $?"
                exit 7
                """.replace("FIT", FIT)));
        assertThat(session.status()).as(session.out()).isEqualTo(7);
        assertThat(session.out())
                .startsWith("drwx------")
                .endsWith("status 1\n")
                .hasLineCount(2);
        assertThat(jvms()).hasSize(1);
        assertThat(rows("failure.err")).singleElement().asString().startsWith("Exception: 0 is not a valid value");

        Path own = home.resolve("a folder/own.csv");
        Outcome alone = kemiri(Stream.concat(
                        Stream.of(CmdStan.COMMAND, "model", home.resolve("a folder/m")),
                        Stream.concat(Stream.of(FIT.split(" ")), Stream.of("file=" + own)))
                .toArray());
        assertThat(rows("one.csv")).hasSize(6).isEqualTo(rows("two.csv")).isEqualTo(rows("own.csv"));
        assertThat(rows("one.out").stream().filter(line -> !line.contains("seconds")))
                .containsExactlyElementsOf(alone.out()
                        .replace(own.toString(), "one.csv")
                        .lines()
                        .filter(line -> !line.contains("seconds"))
                        .toList());
        awaitEnd();
    }

    @Test
    @Tag("slow")
    @Tag("ci")
    void killingACallStopsItsFitAndKillingTheCommandEndsAll() throws Exception {
        Process command = run("""
                ./m sample num_samples=2000000000 thin=100 output file=endless.csv refresh=0 >/dev/null &
                until [ -s endless.csv ]; do sleep 1; done
                kill -9 $!
                until [ "$(wc -c <endless.csv)" = "$(sleep 1; wc -c <endless.csv)" ]; do :; done
                ./m sample num_samples=2000000000 thin=100 output file=second.csv refresh=0 >/dev/null 2>&1 &
                until [ -s second.csv ]; do sleep 1; done
                echo ready
                wait
                """).start();
        assertThat(command.inputReader().readLine()).isEqualTo("ready");
        List<ProcessHandle> all = command.descendants().toList();
        assertThat(all).as("the JVM, the shell that waits for it, and a call").hasSize(3);
        command.destroyForcibly();
        awaitEnd();
        // Nobody may be there to collect an orphan's status, but a process that has ended has no command.
        while (all.stream().anyMatch(process -> process.info().command().isPresent())) {
            Thread.sleep(20);
        }
    }

    @Test
    @Tag("slow")
    @Tag("ci")
    void aCallStartsItsOwnJvmIfTheWarmOneCannotServeIt() throws Exception {
        Outcome session = Outcome.of(run("""
                (umask 077 && ./m FIT file=private.csv >/dev/null && ls -l private.csv)
                ./m FIT file=/dev/stdout | grep -c '^lp__'
                kill -9 "$(head -n 1 ../jvms)" && sleep 1
                ./m FIT file=after.csv >/dev/null && test -x "$CMDSTAN/bin/stanc"
                """.replace("FIT", FIT)));
        assertThat(session.status()).as(session.out()).isZero();
        assertThat(session.out()).startsWith("-rw-------").contains("\n1\n");
        assertThat(rows("after.csv")).isEqualTo(rows("private.csv"));
        assertThat(jvms()).hasSize(4);
        awaitEnd();
    }
}
