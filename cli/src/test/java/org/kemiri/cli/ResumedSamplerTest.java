package org.kemiri.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kemiri.cli.ReleasedFilesTest.RELEASED;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.io.DataFiles;
import org.kemiri.io.ModelFiles;
import org.kemiri.io.sbc.SbcFolder;
import org.kemiri.sampler.Kernel;
import org.kemiri.sampler.Nuts;
import org.kemiri.sampler.Sampler;
import org.kemiri.sbc.Sbc;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** A resumed run never mixes the simulations of two samplers. */
class ResumedSamplerTest {
    private static final String SAMPLER = """
            import org.kemiri.sampler.*;
            public class Mine implements Sampler {
                public Kernel newKernel(Kernel.Setup setup) {
                    return Nuts.defaults().withMaxDepth(Limits.depth() + 0).newKernel(setup);
                }
                public int defaultWarmup(int dimension) { return 50; }
                public String toString() { return "mine"; }
            }
            """;
    private static final String LIMITS = "class Limits { static int depth() { return 10; } }";

    @TempDir
    Path root;

    private List<String> command(int simulations, Object... more) {
        Path model = RELEASED.resolve("line.stan");
        Path data = RELEASED.resolve("line.json");
        return Stream.concat(
                        Stream.of("sbc", model, "--data", data, "--simulations", simulations, "--out", out()),
                        Stream.of(more))
                .map(String::valueOf)
                .toList();
    }

    private Path out() {
        return root.resolve("out");
    }

    private Outcome sbc(int simulations, Object... more) {
        return Outcome.kemiri(command(simulations, more).toArray());
    }

    private void assertRefused(Outcome outcome, String reason, int stored) throws IOException {
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.out() + outcome.err()).contains(reason, "--overwrite");
        assertThat(Files.readAllLines(out().resolve("simulations.jsonl"))).hasSize(1 + stored);
    }

    /** Runs a build of Kemiri that has {@code classes} in place of its own. */
    private Outcome sbcWith(Path classes, int simulations) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String path = classes + System.getProperty("path.separator") + System.getProperty("java.class.path");
        Stream<String> launch = Stream.of(java, "-XX:TieredStopAtLevel=1", "-cp", path, Main.class.getName());
        return Outcome.of(new ProcessBuilder(
                Stream.concat(launch, command(simulations).stream()).toList()));
    }

    /** The change shows in no draw, as one to a rare branch would not. */
    @ParameterizedTest
    @ValueSource(strings = {"sampler/internal/hamiltonian/NutsTrajectory", "sampler/internal/adapt/DualAveraging"})
    void aRebuiltSamplerIsAnother(String name) throws IOException, InterruptedException {
        Path classes = root.resolve("classes");
        sbc(3);
        assertThat(sbcWith(classes, 4).out()).contains("(4 simulations");
        ClassWriter changed = new ClassWriter(0);
        new ClassReader("org/kemiri/" + name).accept(changed, 0);
        changed.visitField(Opcodes.ACC_PRIVATE, "added", "I", null, null);
        Path file = classes.resolve("org/kemiri/" + name + ".class");
        Files.createDirectories(file.getParent());
        Files.write(file, changed.toByteArray());
        assertRefused(sbcWith(classes, 5), "the sampler's code changed", 4);
    }

    @Test
    void theFirstReleasesSamplerIsAnother() throws IOException {
        ReleasedFilesTest.copy("sbc-calibrated", out());
        assertRefused(sbc(70), "the sampler's code changed", 60);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Mine.java", "Limits.java"})
    void anEditedSourceIsAnother(String name) throws IOException {
        Path sampler = Files.writeString(root.resolve("Mine.java"), SAMPLER);
        Files.writeString(root.resolve("Limits.java"), LIMITS);
        sbc(3, "--sampler", sampler);
        assertThat(sbc(4, "--sampler", sampler).out()).contains("(4 simulations");
        Path edited = root.resolve(name);
        Files.writeString(edited, Files.readString(edited).replace("10", "11").replace("+ 0", "+ 1"));
        assertRefused(sbc(5, "--sampler", sampler), "the sampler's source changed", 4);
    }

    private record Named(double accept) implements Sampler {
        @Override
        public Kernel newKernel(Kernel.Setup setup) {
            return Nuts.defaults().withTargetAccept(accept).newKernel(setup);
        }

        @Override
        public String toString() {
            return "named";
        }
    }

    @Test
    void aSamplerWhoseNameHidesItsSettingsIsKnownByItsDraws() {
        Sbc sbc = Sbc.of(
                        ModelFiles.load(RELEASED.resolve("line.stan")).compile(),
                        DataFiles.read(RELEASED.resolve("line.json")))
                .withStore(SbcFolder.at(out()));
        sbc.withSampler(new Named(0.8)).withSimulations(3).run();
        assertThat(sbc.withSampler(new Named(0.8)).withSimulations(4).run().simulations())
                .isEqualTo(4);
        assertThatThrownBy(sbc.withSampler(new Named(0.9))::run).hasMessageContaining("the sampler changed");
    }
}
