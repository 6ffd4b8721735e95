package org.kemiri.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PublicTypesTest {
    private static final Pattern PUBLIC = Pattern.compile("(?m)^public ");
    private static final Pattern TYPE_NAME = Pattern.compile("`([A-Z]\\w+)`");

    @Test
    void theManualListsEachPublicTypeAndNoOther() throws IOException {
        String page = Page.read(Path.of("java-types.md")).text();
        Set<String> listed =
                TYPE_NAME.matcher(page).results().map(found -> found.group(1)).collect(Collectors.toSet());
        List<String> types = new ArrayList<>();
        for (String library : List.of("core", "sampler", "sbc", "stan", "io")) {
            try (Stream<Path> files = Files.walk(Path.of("..", library, "src", "main", "java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    if (!file.toString().contains("internal")
                            && PUBLIC.matcher(Files.readString(file)).find()) {
                        types.add(file.getFileName().toString().replace(".java", ""));
                    }
                }
            }
        }
        assertThat(types).containsExactlyInAnyOrderElementsOf(listed);
    }
}
