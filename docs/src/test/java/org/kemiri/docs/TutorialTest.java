package org.kemiri.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the tutorial. Each of its two runs on a right model raises a false alarm for about 1 seed in 50. */
class TutorialTest {
    /** Digits differ between processors, so only the conclusions are compared. */
    private static final Pattern CONCLUSION = Pattern.compile(
            "\\([a-e]\\) \\w+ +\\w+|ovens is (mis)?calibrated|is unreliable|Declare it with \\S+|DIFFERS|They fit exponential\\(0.[45]|No problems detected");

    @Test
    void eachStepEndsAsThePageSays(@TempDir Path folder) throws IOException {
        Terminal terminal = Terminal.withCopyOf(Examples.FOLDER.resolve("tutorial"), folder);
        Path model = folder.resolve("ovens.stan");
        Page page = Page.read(Path.of("tutorial.md"));
        assertThat(model).hasContent(page.code("stan").get(0));
        assertThat(page.code("console")).isNotEmpty();
        for (Page.Block block : page.blocks()) {
            List<String> lines = block.code().lines().toList();
            if (block.language().equals("diff")) {
                String before = lines.get(0).substring(1), after = lines.get(1).substring(1);
                assertThat(model).content().contains(before);
                Files.writeString(model, Files.readString(model).replace(before, after));
            } else if (block.language().equals("console")) {
                String printed =
                        terminal.run(lines.get(0).substring("$ ".length())).text();
                assertThat(conclusions(printed)).as(printed).isNotEmpty().isEqualTo(conclusions(block.code()));
            }
        }
    }

    private static List<String> conclusions(String text) {
        return CONCLUSION
                .matcher(text)
                .results()
                .map(found -> found.group().replaceAll(" +", " "))
                .toList();
    }
}
