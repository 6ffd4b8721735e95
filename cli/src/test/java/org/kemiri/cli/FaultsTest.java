package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.kemiri.cli.Outcome.kemiri;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.kemiri.KemiriException;
import org.kemiri.io.internal.OutputFiles;

/** What is left, and what is said, when a process is killed or runs out of something. */
@Tag("slow")
@Timeout(300)
@DisabledOnOs(OS.WINDOWS)
class FaultsTest {
    private static final String MEAN =
            "data { real y; } parameters { real mu; } model { mu ~ std_normal(); y ~ normal(mu, 1); }";

    @TempDir
    Path folder;

    private Path model;
    private Path out;
    private final List<Process> started = new ArrayList<>();

    @BeforeEach
    void writeModel() throws IOException {
        model = Files.writeString(folder.resolve("mean.stan"), MEAN);
        out = folder.resolve("out");
    }

    @AfterEach
    void endProcesses() throws InterruptedException {
        for (Process process : started) {
            process.destroyForcibly().waitFor();
        }
    }

    @Test
    @Tag("ci")
    void aKilledCalibrationResumesToTheSameRanks() throws Exception {
        for (long bytes : new long[] {1, 30_000, 90_000}) {
            Process run = start("sbc", "--simulations", 1_000_000);
            awaitSize(run, "simulations.jsonl", bytes);
            run.destroyForcibly().waitFor();
        }
        assertResumes(Files.readAllLines(out.resolve("simulations.jsonl")).size() + 100);
    }

    @Test
    @Tag("ci")
    void anInterruptedCalibrationLeavesAPartialReport() throws Exception {
        assertThat(interrupt(start("sbc", "--simulations", 1_000_000), "simulations.jsonl"))
                .containsIgnoringCase("partial");
        assertThat(out.resolve("report.json")).content().containsPattern("\"partial\" ?: true");
        assertThat(out.resolve("report.html")).content().containsIgnoringCase("partial");
    }

    @Test
    @Tag("ci")
    void anInterruptedFitLeavesWholeRowsBesideTheEarlierFit() throws Exception {
        String earlier = fitBriefly();
        assertThat(interrupt(start("sample", "--draws", 1_000_000_000), "draws_1.csv.partial"))
                .contains("Interrupted", ".partial");
        assertThat(out.resolve("draws_1.csv")).hasContent(earlier);
        assertThat(out.resolve("draws_1.csv.partial")).content().endsWith("\n");
        assertThat(kemiri("summary", out.resolve("draws_1.csv.partial")).out()).contains("mu");

        here("sample", "--chains", 1);
        assertThat(out.toFile().list()).containsOnly("draws_1.csv", "fitted.bin", ".kemiri-lock");
    }

    @Test
    @Tag("ci")
    void aKilledFitLeavesTheEarlierOneWholeAndTheFolderFree() throws Exception {
        String earlier = fitBriefly();
        Process run = start("sample", "--draws", 1_000_000_000);
        awaitSize(run, "draws_1.csv.partial", 1);
        run.destroyForcibly().waitFor();
        assertThat(out.resolve("draws_1.csv")).hasContent(earlier);
        assertThat(here("sample").err()).contains("Wrote 4 chains");
    }

    @Test
    @Tag("ci")
    void aFullDiskLeavesTheEarlierFitWhole() throws Exception {
        String earlier = fitBriefly();
        assertRefused(withSmallFiles(process("sample", "--draws", 5000)), "cannot write " + out);
        assertThat(out.resolve("draws_1.csv")).hasContent(earlier);
    }

    @Test
    @Tag("ci")
    void aCalibrationResumesAfterAFullDisk() throws Exception {
        assertRefused(withSmallFiles(process("sbc", "--simulations", 600)), "will resume");
        assertResumes(600);
    }

    @Test
    void aResultThatCannotBePrintedIsAnError() throws Exception {
        File full = new File("/dev/full");
        assumeTrue(full.exists());
        Process run = process("optimize").redirectOutput(full).start();
        assertThat(new String(run.getErrorStream().readAllBytes())).contains("cannot write to standard output");
        assertThat(run.waitFor()).isEqualTo(ExitStatus.BAD_INPUT);
    }

    @Test
    void anUnwritableFolderIsNamed() throws IOException {
        assumeTrue(Files.createDirectory(out).toFile().setWritable(false));
        assumeFalse(Files.isWritable(out), "root may write anywhere");
        for (String command : List.of("sample", "sbc", "simulate", "optimize")) {
            assertRefused(here(command), "permission denied");
        }
    }

    @Test
    @Tag("ci")
    void aFolderStaysLockedAfterARivalInTheSameProcessIsRefused() throws Exception {
        OutputFiles.Lock lock = OutputFiles.lock(out);
        try (lock) {
            assertThatThrownBy(() -> OutputFiles.lock(out.resolve("."))).isInstanceOf(KemiriException.class);
            assertRefused(Outcome.of(process("sample")), "another run is writing");
            assertRefused(Outcome.of(process("sbc")), "another run is writing");
        }
        assertThat(out.toFile().list()).containsOnly(".kemiri-lock");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        throw new IllegalStateException("no luck");     | no luck (Faulty.java:5)
        return Lazy.VALUES;                             | by zero (Faulty.java:3)
        return generate(design, rng);                   | StackOverflowError
        throw new NoClassDefFoundError("Missing");      | Missing
        var all = new java.util.Stack<>(); while (true) all.push(new long[1000]); | out of memory
        """)
    void aFaultyGeneratorIsTheUsersMistake(String body, String message) throws Exception {
        Path generator = Files.writeString(folder.resolve("Faulty.java"), """
                import org.kemiri.*;
                public class Faulty implements org.kemiri.sbc.Generator {
                    static class Lazy { static int zero; static Values VALUES = Values.empty().with("y", 1 / zero); }
                    public Values generate(Values design, java.util.random.RandomGenerator rng) {
                        %s
                    }
                }
                """.formatted(body));
        assertRefused(Outcome.of(process("sbc", "--generator", generator)), message);
    }

    /** Only the loop that depends on a parameter is recorded for the gradient. */
    @ParameterizedTest
    @CsvSource({"model, mu, target += s;", "generated quantities, 1, ''"})
    void aLoopThatNeverEndsIsGivenUp(String block, String start, String use) throws Exception {
        Files.writeString(
                model,
                "data { real y; } parameters { real<lower=0, upper=1> mu; } %s { real s = %s; while (s == s) s = -s; %s }"
                        .formatted(block, start, use));
        assertRefused(Outcome.of(process("sample", "--chains", 1)), "does the loop end?");
    }

    @Test
    void aHeapThatRunsOutSaysHowToRaiseIt() throws Exception {
        Files.writeString(model, "data { real y; } parameters { vector[3000000] x; } model { x ~ std_normal(); }");
        assertRefused(Outcome.of(process("sample")), "KEMIRI_JAVA_OPTS=-Xmx");
    }

    @Test
    void tooManyChainsAreRefused() {
        assertRefused(here("sample", "--chains", Integer.MAX_VALUE), "at most 1000000");
    }

    private static void assertRefused(Outcome outcome, String message) {
        assertThat(outcome.out() + outcome.err()).contains(message).doesNotContain("\tat ");
        assertThat(outcome.status()).isEqualTo(ExitStatus.BAD_INPUT);
    }

    private void assertResumes(int simulations) throws IOException {
        Path resumed = out.resolve("ranks.csv");
        here("sbc", "--simulations", simulations);
        out = folder.resolve("undisturbed");
        here("sbc", "--simulations", simulations);
        assertThat(Files.readAllLines(resumed)).hasSize(simulations + 1);
        assertThat(resumed).hasSameBinaryContentAs(out.resolve("ranks.csv"));
    }

    private String fitBriefly() throws IOException {
        here("sample", "--draws", 100);
        return Files.readString(out.resolve("draws_1.csv"));
    }

    /** By SIGTERM, which the JVM treats as it does Ctrl-C, and which a background job does not ignore. */
    private String interrupt(Process run, String growingFile) throws Exception {
        awaitSize(run, growingFile, 30_000);
        run.destroy();
        assertThat(run.waitFor()).isGreaterThan(128);
        return Files.readString(folder.resolve("log"));
    }

    private void awaitSize(Process run, String file, long bytes) throws InterruptedException {
        while (out.resolve(file).toFile().length() < bytes) {
            assertThat(run.isAlive()).isTrue();
            Thread.sleep(5);
        }
    }

    /** A limit on the size of files fails a write midway, as a full disk does. */
    private static Outcome withSmallFiles(ProcessBuilder process) throws Exception {
        process.command().addAll(0, List.of("sh", "-c", "ulimit -f 40 && exec \"$@\"", "sh"));
        return Outcome.of(process);
    }

    private Process start(String command, Object... options) throws IOException {
        Process process = process(command, options)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        started.add(process);
        return process;
    }

    private ProcessBuilder process(String command, Object... options) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> words = new ArrayList<>(
                List.of(java, "-Xmx64m", "-cp", System.getProperty("java.class.path"), Main.class.getName()));
        words.addAll(arguments(command, options));
        return new ProcessBuilder(words);
    }

    private Outcome here(String command, Object... options) {
        return kemiri(arguments(command, options).toArray());
    }

    private List<String> arguments(String command, Object... options) {
        return Stream.concat(Stream.of(command, model, "--set", "y=0.5", "--out", out), Stream.of(options))
                .map(String::valueOf)
                .toList();
    }
}
