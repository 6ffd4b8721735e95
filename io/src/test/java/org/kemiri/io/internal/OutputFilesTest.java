package org.kemiri.io.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kemiri.KemiriException;

class OutputFilesTest {
    @TempDir
    Path folder;

    @Test
    void aFailedWriteLeavesTheOldFileWhole() {
        Path file = folder.resolve("result.txt");
        OutputFiles.replace(file, out -> out.write("old"));
        assertThatThrownBy(() -> OutputFiles.replace(file, out -> {
                    out.write("new");
                    throw new IOException("No space left on device");
                }))
                .isInstanceOf(KemiriException.class)
                .hasMessage("cannot write " + file + ": No space left on device");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("result.txt");
    }

    @Test
    void runsThatStartTogetherGetFoldersOfTheirOwn() {
        String name = folder.resolve("fit").toString();
        assertThat(IntStream.range(0, 20).parallel().mapToObj(run -> OutputFiles.newDirectory(name)))
                .doesNotHaveDuplicates()
                .contains(folder.resolve("fit"), folder.resolve("fit-20"));
    }

    @Test
    void oneRunAtATimeHoldsAFolder() {
        OutputFiles.Lock first = OutputFiles.lock(folder);
        assertThatThrownBy(() -> OutputFiles.lock(folder)).hasMessageContaining("another run is writing");
        first.close();
        OutputFiles.lock(folder).close();
    }
}
