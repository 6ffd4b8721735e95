package org.kemiri.stan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.kemiri.ModelException;
import org.kemiri.stan.StanCode.Block;
import org.kemiri.stan.StanCode.Declaration;
import org.kemiri.stan.internal.syntax.Sources;

class SourcesTest {
    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private static StanCode read(Path file, Path... includePaths) {
        return Stan.read(file, List.of(includePaths));
    }

    private static List<String> data(StanCode code) {
        return code.declarations(Block.DATA).stream().map(Declaration::name).toList();
    }

    @Test
    void looksInIncludePathsThenBesideTheIncludingFile() throws IOException {
        Path first = write("lib/a.stan", "real from_path;\n#include <b.stan>");
        Path second = write("lib/b.stan", "real nested;");
        write("m/a.stan", "real hidden;");
        Path third = write("m/c.stan", "real beside;");
        Path main = write("m/main.stan", "data {\n  #include \"a.stan\" // shared\n#include /c.stan\n}");
        StanCode code = read(main, folder.resolve("lib"));
        assertThat(data(code)).containsExactly("from_path", "nested", "beside");
        assertThat(code.includedFiles()).containsExactly(first, second, third);
    }

    @Test
    void sourcesCarryTheWholeProgramEvenIfOneNameMeansTwoFiles() throws IOException {
        write("part.stan", "real outer;");
        write("sub/part.stan", "real inner;");
        write("sub/entry.stan", "#include part.stan");
        StanCode code = read(write("main.stan", "data {\n#include part.stan\n#include sub/entry.stan\n}"));
        StanCode carried = Stan.read(code.sources());
        assertThat(data(carried)).containsExactly("outer", "inner");
        assertThat(carried.contentHash()).isEqualTo(code.contentHash());
    }

    @Test
    void theHashFollowsAnIncludedFile() throws IOException {
        Path main = write("main.stan", "data {\n#include part.stan\n}");
        write("part.stan", "real a;");
        String before = read(main).contentHash();
        write("part.stan", "real b;");
        assertThat(read(main).contentHash()).isNotEqualTo(before);
    }

    @Test
    void anErrorNamesTheIncludedFileAndTheWayThere() throws IOException {
        Path part = write("part.stan", "\nreal a = b;");
        Path main = write("main.stan", "model {\n#include part.stan\n}");
        assertThatThrownBy(() -> read(main))
                .hasMessageStartingWith(part + ":2:10: 'b' is not declared")
                .hasMessageContaining("included from " + main + ":2");
    }

    @Test
    void aMissingFileIsNamed() throws IOException {
        Path main = write("main.stan", "#include absent.stan");
        assertThatThrownBy(() -> read(main))
                .hasMessageContainingAll("cannot find the included file", "Looked in " + folder, "--include-path");
        assertThatThrownBy(() -> read(folder.resolve("absent.stan")))
                .hasMessageEndingWith("absent.stan: there is no such file");
        assertThatThrownBy(() -> read(folder))
                .isInstanceOf(ModelException.class)
                .hasMessageStartingWith("cannot read " + folder);
    }

    @Test
    void onlyStanFilesCanBeIncludedFromOutside() throws IOException {
        write("notes.txt", "private words");
        write("shared.stan", "data { real a; }");
        assertThat(data(read(write("m/good.stan", "#include ../shared.stan")))).containsExactly("a");
        Path main = write("m/bad.stan", "#include ../notes.txt");
        assertThatThrownBy(() -> read(main))
                .hasMessageContaining("only if its name ends in .stan")
                .hasMessageNotContaining("private");
    }

    @Test
    void refusesEndlessIncludes() throws IOException {
        write("b.stan", "#include a.stan");
        Path cycle = write("a.stan", "#include b.stan");
        assertThatThrownBy(() -> read(cycle)).hasMessageContaining("a.stan includes itself");
        for (int i = 0; i < 20; i++) {
            write(i + ".stan", i == 19 ? "" : ("#include " + (i + 1) + ".stan\n").repeat(4));
        }
        assertThatThrownBy(() -> read(folder.resolve("0.stan")))
                .hasMessageContaining("includes nest more than 16 levels deep");
        assertThatThrownBy(() -> read(folder.resolve("5.stan")))
                .hasMessageContaining("more than 1000 files are included");
    }

    @Test
    void refusesTooMuchText() throws IOException {
        write("half.stan", " ".repeat(Sources.SIZE_LIMIT / 2));
        Path twice = write("twice.stan", "#include half.stan\n#include half.stan");
        Path large = write("large.stan", " ".repeat(Sources.SIZE_LIMIT + 1));
        assertThatThrownBy(() -> read(twice))
                .hasMessageContaining(":2:1: the program is larger than the limit of 4 MB");
        assertThatThrownBy(() -> read(large)).hasMessageContaining("larger than the limit of 4 MB");
    }

    @Test
    void readsFilesAsEditorsSaveThem() throws IOException {
        String text = "// note\ndata {\n  real a;\n}\n";
        String hash = read(write("clean.stan", text)).contentHash();
        assertThat(read(write("windows.stan", "\uFEFF" + text.replace("\n", "\r\n")))
                        .contentHash())
                .isEqualTo(hash);
        assertThat(read(write("mac.stan", text.replace('\n', '\r'))).contentHash())
                .isEqualTo(hash);
        assertThat(data(read(
                        Files.writeString(folder.resolve("latin.stan"), "// Gr\u00f6\u00dfe\n" + text, ISO_8859_1))))
                .containsExactly("a");
        Path wide = Files.writeString(folder.resolve("wide.stan"), text, UTF_16);
        assertThatThrownBy(() -> read(wide))
                .hasMessageEndingWith("is binary or saved as UTF-16; save it as UTF-8 text");
    }

    @Test
    void describesAProgramWithoutData() {
        StanCode code = Stan.read(Map.of("m.stan", """
                data { array[2] matrix[3, 3] x; array[2] tuple(int, vector[2]) t; }
                parameters { real a; }
                model { a ~ normal(exp(1) + 1, 1); target += normal_lcdf(a | 0, 1); }
                """));
        List<Declaration> slots =
                List.of(new Declaration("1", true, 0, List.of()), new Declaration("2", false, 1, List.of()));
        assertThat(code.declarations(Block.DATA))
                .containsExactly(new Declaration("x", false, 3, List.of()), new Declaration("t", false, 1, slots));
        assertThat(code.functions()).containsExactly("exp");
        assertThat(code.distributions()).containsExactly("normal_lcdf", "normal_lupdf");
        assertThat(code.model().name()).isEqualTo("m");
    }
}
