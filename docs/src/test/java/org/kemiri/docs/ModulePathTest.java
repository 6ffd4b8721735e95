package org.kemiri.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor.Exports;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kemiri.Model;
import org.kemiri.sampler.Sampling;

/** Small projects that are modules, compiled and run against the libraries' descriptors. */
class ModulePathTest {
    private static final List<Path> LIBRARIES = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .map(Path::of)
            .filter(entry -> Files.isRegularFile(entry) || Files.exists(entry.resolve("module-info.class")))
            .toList();

    @TempDir
    Path folder;

    @BeforeEach
    void theLibrariesAreBuiltApart() {
        assumeFalse(home(Model.class).equals(home(Sampling.class)), "one folder of classes is not five modules");
    }

    private static String home(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation().toString();
    }

    @Test
    void onlyTheApiIsExported() {
        ModuleFinder finder = ModuleFinder.of(LIBRARIES.toArray(Path[]::new));
        assertThat(Stream.of("core", "sampler", "sbc", "stan", "io")
                        .map(name -> finder.find("org.kemiri." + name).orElseThrow())
                        .flatMap(module -> module.descriptor().exports().stream())
                        .filter(exports -> !exports.isQualified())
                        .map(Exports::source))
                .containsExactlyInAnyOrder(
                        "org.kemiri",
                        "org.kemiri.sampler",
                        "org.kemiri.sampler.parts",
                        "org.kemiri.sbc",
                        "org.kemiri.sbc.bench",
                        "org.kemiri.sbc.study",
                        "org.kemiri.stan",
                        "org.kemiri.io",
                        "org.kemiri.io.draws",
                        "org.kemiri.io.results",
                        "org.kemiri.io.sbc");
    }

    @Test
    void coreAloneEvaluatesADensity() throws Exception {
        compile("org.kemiri.core", """
                var density = new M().compile().bind(Values.empty()).newDensity();
                System.out.println(density.evaluate(new double[] {2}, new double[1])
                        - density.evaluate(new double[1], new double[1]));
                """);
        assertThat(run().strip()).isEqualTo("-2.0");
    }

    @Test
    void javaAndStanModelsAreFittedAndAFailedAssertionFindsTheReportWriter() throws Exception {
        Files.writeString(folder.resolve("Loaded.java"), """
                public class Loaded extends org.kemiri.Model { { param("mu", normal(0, 1)); } }
                """);
        compile("org.kemiri.io", """
                for (Model model : new Model[] {
                    new M(),
                    org.kemiri.stan.Stan.parse("parameters { real mu; } model { mu ~ normal(0, 1); }"),
                    org.kemiri.io.JavaSource.instantiate(java.nio.file.Path.of("Loaded.java"), Model.class)
                }) {
                    var fit = org.kemiri.sampler.Sampling.defaults().withSeed(1).run(model.compile().bind(Values.empty()));
                    System.out.println("sd " + Math.round(fit.summary().row("mu").sd()));
                }
                Model observing = new Model() { { observe("y", normal(param("mu", normal(0, 1)), 1)); } };
                System.setProperty("kemiri.reports", ".");
                try {
                    org.kemiri.sbc.ModelAssertions.assertCalibrated(org.kemiri.sbc.Sbc.of(observing, Values.empty())
                            .withGenerator(rng -> Values.empty().with("mu", 9.0).with("y", rng.nextGaussian()))
                            .quickLook());
                } catch (AssertionError expected) {
                    System.out.println(expected.getMessage());
                }
                """);
        assertThat(run().lines()).startsWith("sd 1", "sd 1", "sd 1").anyMatch(line -> line.endsWith("report.html"));
    }

    @Test
    void theVectorKernelsLoadWhenTheirModuleIsAdded() throws Exception {
        compile("org.kemiri.core", """
                System.out.println("lanes " + Class.forName("org.kemiri.internal.simd.KernelChoice").getMethod("width").invoke(null));
                """);
        assertThat(run(
                        "--add-modules=jdk.incubator.vector",
                        "--add-exports=org.kemiri.core/org.kemiri.internal.simd=demo"))
                .containsPattern("lanes [1-9]");
    }

    private void compile(String required, String body) throws IOException {
        Path descriptor =
                Files.writeString(folder.resolve("module-info.java"), "module demo { requires " + required + "; }");
        Path main = Files.writeString(folder.resolve("Main.java"), """
                package demo;
                import org.kemiri.*;
                public class Main {
                    static final class M extends Model { final Real mu = param("mu", normal(0, 1)); }
                    public static void main(String[] args) throws Exception { %s }
                }
                """.formatted(body));
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        String[] arguments = {
            "-p", modulePath(), "-d", folder.resolve("out").toString(), descriptor.toString(), main.toString()
        };
        ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments);
        assertThat(messages.toString()).isEmpty();
    }

    private String run(String... options) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of(options));
        command.addAll(List.of("-p", "out" + File.pathSeparator + modulePath(), "-m", "demo/demo.Main"));
        Process java = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(java.getInputStream().readAllBytes());
        assertThat(java.waitFor()).as(output).isZero();
        return output;
    }

    private static String modulePath() {
        return LIBRARIES.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }
}
