package org.kemiri.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kemiri.ModelException;

class JavaSourceTest {
    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void compilesNeighboursAndWritesNothing() throws IOException {
        write("my models/a/b/Seven.java", "package a.b; class Seven { static int value() { return 7; } }");
        Path file = write("my models/a/b/renamed.java", """
                \uFEFFpackage a.b;
                public class Answer implements java.util.function.IntSupplier {
                    public int getAsInt() { return 6 * Seven.value(); }
                }""");
        assertThat(JavaSource.instantiate(file, IntSupplier.class).getAsInt()).isEqualTo(42);
        assertThat(file.getParent().toFile().list()).hasSize(2);
    }

    @Test
    void mistakesNameTheFileAndLine() throws IOException {
        Path typo = write("Typo.java", "class Typo {\n int x = y;\n}");
        assertThatThrownBy(() -> JavaSource.compile(typo))
                .isInstanceOf(ModelException.class)
                .hasMessageContainingAll("Typo.java:2", "int x = y;");
        Path thrower = write("Thrower.java", "class Thrower implements Cloneable {\n\n int x = (new int[0])[1];\n}");
        assertThatThrownBy(() -> JavaSource.instantiate(thrower, Cloneable.class))
                .isInstanceOf(ModelException.class)
                .hasMessageContainingAll("Thrower.java:3", "out of bounds");
        assertThatThrownBy(() -> JavaSource.instantiate(thrower, Runnable.class))
                .hasMessageContaining("no class of type java.lang.Runnable");
    }
}
