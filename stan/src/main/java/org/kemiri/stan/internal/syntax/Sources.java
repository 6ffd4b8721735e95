package org.kemiri.stan.internal.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kemiri.ModelException;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.SourceFile;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.util.internal.Sha256;

/** Reads a program's files, within the limits on size and on what an include may reach. */
public final class Sources {
    /** For the main file and every inclusion together. */
    public static final int SIZE_LIMIT = 4 << 20;

    public static final int INCLUDE_DEPTH_LIMIT = 16;
    public static final int INCLUDE_COUNT_LIMIT = 1000;

    private static final String TOO_LARGE = "the program is larger than the limit of 4 MB, includes counted";

    private final List<Path> includePaths;
    private final List<SourceFile> files = new ArrayList<>();
    private final Map<SourceFile, Path> paths = new LinkedHashMap<>();
    private final Map<String, String> bundle = new LinkedHashMap<>();
    private boolean isBundled;
    private int size;

    public Sources(List<Path> includePaths) {
        this.includePaths = List.copyOf(includePaths);
    }

    /** Reads the main file. */
    public SourceFile open(Path path) {
        try {
            return read(path, null);
        } catch (NoSuchFileException e) {
            throw new ModelException("cannot read " + path + ": there is no such file");
        } catch (IOException e) {
            throw new ModelException("cannot read " + path + ": " + e);
        }
    }

    /** Takes the main program as text. */
    public SourceFile of(String name, String text) {
        return add(name, text, text.length(), null);
    }

    /** Takes the result of an earlier {@link #bundle}; includes are then read from it alone. */
    public SourceFile of(Map<String, String> files) {
        if (files.isEmpty()) {
            throw new ModelException("there is no Stan program among the sources");
        }
        bundle.putAll(files);
        isBundled = true;
        Map.Entry<String, String> main = files.entrySet().iterator().next();
        return of(main.getKey(), main.getValue());
    }

    /** The main file's name and text, then those of the included files as the program names them. */
    public Map<String, String> bundle() {
        return Collections.unmodifiableMap(bundle);
    }

    /** The included files, each once, in the order in which they were met. */
    public List<Path> includedFiles() {
        return paths.entrySet().stream()
                .filter(entry -> entry.getKey().includedAt() != null)
                .map(Map.Entry::getValue)
                .distinct()
                .toList();
    }

    /** SHA-256 of the text of every file read. Names, times and line endings play no part. */
    public String contentHash() {
        Sha256 hash = new Sha256();
        for (SourceFile file : files) {
            hash.add(file.text().length() + ":" + file.text());
        }
        return hash.finish();
    }

    SourceFile include(String name, Span directive) {
        if (files.size() > INCLUDE_COUNT_LIMIT) {
            throw Diagnostic.error(directive, "more than " + INCLUDE_COUNT_LIMIT + " files are included");
        }
        if (depth(directive) > INCLUDE_DEPTH_LIMIT) {
            throw Diagnostic.error(directive, "includes nest more than " + INCLUDE_DEPTH_LIMIT + " levels deep");
        }
        // One name may mean different files in different folders; a later meaning goes by its turn.
        String byTurn = name + "#" + files.size();
        if (isBundled) {
            String text = bundle.getOrDefault(byTurn, bundle.get(name));
            if (text == null) {
                throw Diagnostic.error(directive, "cannot find the included file among the sources");
            }
            return add(name, text, text.length(), directive);
        }
        try {
            Path path = find(name, directive);
            checkCycle(path, directive);
            SourceFile file = read(path, directive);
            bundle.put(bundle.getOrDefault(name, file.text()).equals(file.text()) ? name : byTurn, file.text());
            return file;
        } catch (IOException | InvalidPathException e) {
            throw Diagnostic.error(directive, "cannot read the included file: " + e);
        }
    }

    /** Looks in the include paths, then beside the including file, then beside the main one. */
    private Path find(String name, Span directive) throws IOException {
        Set<Path> folders = new LinkedHashSet<>(includePaths);
        for (SourceFile file : List.of(directive.file(), files.get(0))) {
            Path path = paths.get(file);
            if (path != null) {
                folders.add(path.resolveSibling(".").normalize());
            }
        }
        for (Path folder : folders) {
            Path path = folder.resolve(name.replaceFirst("^/+", ""));
            if (Files.isRegularFile(path)) {
                checkReach(path.toRealPath(), folder.toRealPath(), directive);
                return path;
            }
        }
        String searched = folders.stream()
                .map(folder -> folder.toAbsolutePath().toString())
                .collect(Collectors.joining(", "));
        throw Diagnostic.error(
                directive,
                "cannot find the included file"
                        + (folders.isEmpty() ? "" : "\nLooked in " + searched + ".")
                        + "\nName its folder with --include-path.");
    }

    /** Errors quote their source, so a program must not be able to include just any file. */
    private static void checkReach(Path file, Path folder, Span directive) {
        String name = file.toString();
        boolean isStan = name.endsWith(".stan") || name.endsWith(".stanfunctions");
        if (!isStan && !file.startsWith(folder)) {
            throw Diagnostic.error(
                    directive,
                    "a file outside the program's folder and the include paths can be included only if its"
                            + " name ends in .stan or .stanfunctions");
        }
    }

    private static int depth(@Nullable Span directive) {
        return directive == null ? 0 : 1 + depth(directive.file().includedAt());
    }

    private void checkCycle(Path path, Span directive) throws IOException {
        for (Span at = directive; at != null; at = at.file().includedAt()) {
            Path including = paths.get(at.file());
            if (including != null && Files.isSameFile(including, path)) {
                throw Diagnostic.error(directive, path + " includes itself");
            }
        }
    }

    private SourceFile read(Path path, @Nullable Span directive) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            byte[] bytes = in.readNBytes(SIZE_LIMIT + 1);
            // Code is ASCII, so bytes of another encoding in a comment are harmless once replaced.
            SourceFile file = add(path.toString(), new String(bytes, UTF_8), bytes.length, directive);
            paths.put(file, path);
            return file;
        }
    }

    private SourceFile add(String name, String text, int length, @Nullable Span directive) {
        if (length > SIZE_LIMIT - size) {
            throw directive == null
                    ? new ModelException(name + ": " + TOO_LARGE)
                    : Diagnostic.error(directive, TOO_LARGE);
        }
        size += length;
        if (text.indexOf('\0') >= 0) {
            throw new ModelException(name + " is binary or saved as UTF-16; save it as UTF-8 text");
        }
        String unmarked = text.startsWith("\uFEFF") ? text.substring(1) : text;
        var file = new SourceFile(name, unmarked.replace("\r\n", "\n").replace('\r', '\n'), directive);
        files.add(file);
        if (directive == null) {
            bundle.put(name, file.text());
        }
        return file;
    }
}
