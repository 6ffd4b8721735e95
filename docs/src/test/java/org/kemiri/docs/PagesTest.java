package org.kemiri.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds each page's links, code and commands against the product. */
class PagesTest {
    private static final Pattern OPTION = Pattern.compile("--[a-z-]+");

    static List<Page> pages() throws IOException {
        return Page.all();
    }

    static Stream<Page> pagesWithJava() throws IOException {
        return pages().stream().filter(page -> !page.code("java").isEmpty());
    }

    static Stream<Page> pagesWithCommands() throws IOException {
        return pages().stream().filter(page -> !commands(page).isEmpty());
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksResolve(Page page) throws IOException {
        for (String link : page.links()) {
            String[] parts = link.split("#");
            Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
            assertThat(target).as("%s in %s", link, page).exists();
            if (parts.length > 1) {
                assertThat(Page.read(target).anchors())
                        .as("%s in %s", link, page)
                        .contains(parts[1]);
            }
        }
    }

    @Test
    void theReadmeListsEveryPage() throws IOException {
        assertThat(Page.read(Page.README).links())
                .containsAll(pages().stream()
                        .filter(page -> !page.file().startsWith(".."))
                        .map(page -> "docs/" + page)
                        .toList());
    }

    /** The other tests compile and run these sources. */
    @ParameterizedTest
    @MethodSource("pagesWithJava")
    void javaIsQuotedFromTheExamples(Page page) throws IOException {
        Set<String> tested = new HashSet<>();
        for (Path source : Examples.sources()) {
            Files.readAllLines(source).forEach(line -> tested.add(line.strip()));
        }
        NewFamilyTest.recipe().forEach(code -> code.lines().forEach(line -> tested.add(line.strip())));
        ReadmeTest.unitTest().lines().forEach(line -> tested.add(line.strip()));
        for (String code : page.code("java")) {
            assertThat(code.lines().map(String::strip)).isSubsetOf(tested);
        }
    }

    /** A command on files that are only named, such as model.stan, cannot run, but its options must exist. */
    @ParameterizedTest
    @MethodSource("pagesWithCommands")
    void commandsWork(Page page, @TempDir Path folder) throws IOException {
        Terminal terminal = Terminal.withCopyOf(Examples.FOLDER, folder);
        for (String command : commands(page)) {
            List<String> arguments = Terminal.arguments(command);
            Terminal.Result help =
                    terminal.run(arguments.get(0).startsWith("-") ? "kemiri -h" : "kemiri " + arguments.get(0) + " -h");
            assertThat(help.status()).as(command).isZero();
            assertThat(options(String.join(" ", arguments))).as(command).isSubsetOf(options(help.text()));
            if (canRun(arguments, terminal)) {
                Terminal.Result result = terminal.run(command);
                assertThat(result.status())
                        .as("%s%n%s", command, result.text())
                        .isEqualTo(command.contains("WrongLinearGenerator") ? 1 : 0);
            }
        }
    }

    /** Timings are left to the benchmarks, and clients to their own tests. */
    private static boolean canRun(List<String> arguments, Terminal terminal) {
        return !Set.of("time", "bench", "run").contains(arguments.get(0))
                && arguments.stream().anyMatch(terminal::holds)
                && arguments.stream().filter(Terminal::isFileName).allMatch(terminal::holds);
    }

    private static List<String> options(String text) {
        return OPTION.matcher(text).results().map(MatchResult::group).toList();
    }

    private static List<String> commands(Page page) {
        return page.code("sh").stream()
                .flatMap(code -> code.replace("\\\n", " ").lines())
                .filter(line -> line.matches("(\\./)?kemiri .*"))
                .map(line -> line.replace("docs/examples/", ""))
                .toList();
    }
}
