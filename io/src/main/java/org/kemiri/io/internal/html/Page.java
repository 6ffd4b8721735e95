package org.kemiri.io.internal.html;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.kemiri.io.internal.FileErrors;

/**
 * A report's body as a Mustache template, set in Kemiri's style. {@code {{name}}} is escaped; keep
 * {@code {{{name}}}} for {@link Plot#svg()} and {@link #body}. The page runs no script and may load nothing.
 */
public final class Page {
    private static final Template FRAME = template(Page.class, "page.html");

    private static final Pattern TITLE = Pattern.compile("<title>(.*?)</title>");
    private static final int HEAD_BYTES = 4096;

    private final Template body;

    private Page(Template body) {
        this.body = body;
    }

    /** Loads the template {@code resource} from the package of {@code owner}. */
    public static Page of(Class<?> owner, String resource) {
        return new Page(template(owner, resource));
    }

    /** @param values nested maps and lists of text; a section over an empty string or list is skipped */
    public String render(String title, Map<String, ?> values) {
        return FRAME.execute(
                Map.of("title", title, "style", text(Page.class, "page.css"), "body", body.execute(values)));
    }

    /** The body alone, to be set in another page. */
    public String body(Map<String, ?> values) {
        return body.execute(values);
    }

    /** Whether {@code file} is a page with this title. */
    public static boolean hasTitle(Path file, String title) {
        return title(file).equals(Optional.of(Escapers.HTML.escape(title)));
    }

    /** The title as HTML; empty if {@code file} is missing or has none. */
    public static Optional<String> title(Path file) {
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try (InputStream in = Files.newInputStream(file)) {
            String head = new String(in.readNBytes(HEAD_BYTES), StandardCharsets.UTF_8);
            return TITLE.matcher(head).results().map(found -> found.group(1)).findFirst();
        } catch (IOException e) {
            throw FileErrors.reading(file, e);
        }
    }

    static Template template(Class<?> owner, String resource) {
        return Mustache.compiler().emptyStringIsFalse(true).compile(text(owner, resource));
    }

    private static String text(Class<?> owner, String resource) {
        try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(resource), resource)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
