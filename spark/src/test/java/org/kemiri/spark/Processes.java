package org.kemiri.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;

/** Starts drivers, executors and local runs, on the loopback address alone, and kills those left at the end. */
final class Processes implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";

    /** A process, and the files that hold what it prints. */
    record Jvm(Process process, Path outFile, Path errFile) {
        int status() throws InterruptedException {
            return process.waitFor();
        }

        String out() throws IOException {
            return Files.readString(outFile);
        }

        String err() throws IOException {
            return Files.readString(errFile);
        }

        void awaitErr(String text) throws Exception {
            await(() -> err().contains(text));
        }

        void await(Callable<Boolean> condition) throws Exception {
            while (!condition.call()) {
                assertThat(process.isAlive() || condition.call()).as(err()).isTrue();
                Thread.sleep(100);
            }
        }
    }

    private final Path workingFolder;
    private final Path scratch;
    private final List<Process> started = new ArrayList<>();

    Processes(Path workingFolder, Path scratch) {
        this.workingFolder = workingFolder;
        this.scratch = scratch;
    }

    Jvm kemiri(String arguments) throws IOException {
        return java(
                workingFolder, List.of(), System.getProperty("java.class.path"), "org.kemiri.cli.Main " + arguments);
    }

    Jvm submit(String master, String arguments, String... jvmOptions) throws IOException {
        Path jar = workingFolder.resolve("kemiri spark.jar");
        if (!Files.exists(jar)) Files.copy(Path.of(System.getProperty("application.jar")), jar);
        return spark(
                workingFolder,
                "org.apache.spark.deploy.SparkSubmit --master " + master + " --conf spark.ui.enabled=false"
                        + " --conf spark.driver.host=" + LOOPBACK + " kemiri~spark.jar " + arguments,
                jvmOptions);
    }

    /** An executor in a folder of its own, from which none of the driver's paths leads anywhere. */
    Jvm executor(Jvm driver, int cores, String... jvmOptions) throws Exception {
        Path port = workingFolder.resolve(BareClusterManager.PORT_FILE);
        driver.await(() -> Files.exists(port));
        return spark(
                Files.createTempDirectory(scratch, "executor"),
                "org.apache.spark.executor.CoarseGrainedExecutorBackend --app-id test --hostname " + LOOPBACK
                        + " --driver-url spark://CoarseGrainedScheduler@" + LOOPBACK + ":" + Files.readString(port)
                        + " --executor-id " + started.size() + " --cores " + cores,
                jvmOptions);
    }

    private Jvm spark(Path folder, String command, String... jvmOptions) throws IOException {
        List<String> options = new ArrayList<>(List.of(JavaModuleOptions.defaultModuleOptionArray()));
        options.addAll(List.of(jvmOptions));
        return java(folder, options, sparkClassPath(), command);
    }

    /** Spark without Kemiri, which must come from the application's jar: Maven's jars, or those of {@code -Dspark.home}. */
    private static String sparkClassPath() {
        String home = System.getProperty("spark.home");
        Stream<String> spark = home != null
                ? Stream.of(Path.of(home, "jars") + File.separator + "*")
                : Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                        .filter(entry -> entry.endsWith(".jar"))
                        .filter(entry -> !new File(entry).getName().startsWith("kemiri-"));
        return Stream.concat(
                        Stream.of(Path.of("target", "test-classes")
                                .toAbsolutePath()
                                .toString()),
                        spark)
                .collect(Collectors.joining(File.pathSeparator));
    }

    /** @param command words between spaces; a tilde stands for a space within a word */
    private Jvm java(Path folder, List<String> options, String classPath, String command) throws IOException {
        List<String> words = new ArrayList<>();
        words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        words.addAll(List.of("-Xmx1g", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + scratch));
        words.addAll(options);
        words.addAll(List.of("-cp", classPath));
        for (String word : command.split(" ")) words.add(word.replace('~', ' '));
        Path out = scratch.resolve(started.size() + ".out");
        Path err = scratch.resolve(started.size() + ".err");
        ProcessBuilder builder = new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().put("SPARK_LOCAL_IP", LOOPBACK);
        builder.environment().put("SPARK_LOCAL_HOSTNAME", LOOPBACK);
        Process process = builder.start();
        started.add(process);
        return new Jvm(process, out, err);
    }

    @Override
    public void close() {
        for (Process process : started) process.destroyForcibly().onExit().join();
    }
}
