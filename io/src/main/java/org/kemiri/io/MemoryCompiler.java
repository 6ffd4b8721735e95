package org.kemiri.io;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringWriter;
import java.lang.module.ResolvedModule;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;
import org.kemiri.ModelException;
import org.kemiri.io.internal.FileErrors;

/** Runs javac against this program's class path, and loads what it makes without writing a file. */
final class MemoryCompiler extends ForwardingJavaFileManager<StandardJavaFileManager> {
    private static final Pattern PACKAGE = Pattern.compile("^\\s*package\\s+([\\w.]+)\\s*;", Pattern.MULTILINE);
    private static final List<String> OPTIONS =
            List.of("-proc:none", "-g", "-Xlint:none", "-Xprefer:source", "-XDstringConcat=inline");

    private final JavaFileObject source;
    private final Map<String, ByteArrayOutputStream> classes = new HashMap<>();
    private final Map<String, String> texts = new HashMap<>();
    private final List<String> topLevel = new ArrayList<>();
    private final Set<Path> neighbours = new LinkedHashSet<>();

    private MemoryCompiler(StandardJavaFileManager files, JavaFileObject source) {
        super(files);
        this.source = source;
    }

    static List<Class<?>> compile(Path file) {
        return run(file).load(file);
    }

    /** The other sources that {@code file} needs, each spelt as a path from its folder. */
    static List<Path> neighbours(Path file) {
        Path folder = file.toAbsolutePath().normalize().resolveSibling("");
        return run(file).neighbours.stream()
                .map(found -> file.resolveSibling(folder.relativize(found)))
                .toList();
    }

    private static MemoryCompiler run(Path file) {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) {
            throw new ModelException("compiling " + file + " needs a JDK, but the Java in "
                    + System.getProperty("java.home") + " has no compiler. Point JAVA_HOME at a JDK");
        }
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8)) {
            String text = Files.readString(file).replaceFirst("^\uFEFF", "");
            files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of(sourceRoot(file, text)));
            files.setLocation(StandardLocation.CLASS_PATH, classPath(files));
            MemoryCompiler output = new MemoryCompiler(files, source(file, text));
            StringWriter messages = new StringWriter();
            if (!javac.getTask(messages, output, null, OPTIONS, null, List.of(output.source))
                    .call()) {
                throw new ModelException(
                        file + " does not compile\n" + messages.toString().stripTrailing());
            }
            return output;
        } catch (IOException e) {
            throw FileErrors.reading(file, e);
        }
    }

    /** Kemiri's jars may be on the module path instead, or in the loader of a host such as spark-submit. */
    private static List<File> classPath(StandardJavaFileManager files) {
        List<File> path = new ArrayList<>();
        files.getLocation(StandardLocation.CLASS_PATH).forEach(path::add);
        for (ResolvedModule module : ModuleLayer.boot().configuration().modules()) {
            module.reference()
                    .location()
                    .filter(jar -> jar.getScheme().equals("file"))
                    .map(File::new)
                    .ifPresent(path::add);
        }
        if (MemoryCompiler.class.getClassLoader() instanceof URLClassLoader host) {
            for (URL jar : host.getURLs()) {
                if (jar.getProtocol().equals("file")) path.add(new File(URI.create(jar.toString())));
            }
        }
        return path;
    }

    static boolean isNamedAfter(Path file, Class<?> type) {
        return file.getFileName().toString().equals(type.getSimpleName() + ".java");
    }

    /** As for the {@code java} launcher, the file's name need not be that of its public class. */
    private static JavaFileObject source(Path file, String text) {
        return new SimpleJavaFileObject(file.toUri(), JavaFileObject.Kind.SOURCE) {
            @Override
            public String getName() {
                return file.toString();
            }

            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return text;
            }

            @Override
            public boolean isNameCompatible(String simpleName, Kind kind) {
                return !simpleName.endsWith("-info");
            }
        };
    }

    private static Path sourceRoot(Path file, String text) {
        Path root = file.toAbsolutePath().normalize().resolveSibling("");
        Matcher declared = PACKAGE.matcher(text);
        long depth = declared.find()
                ? declared.group(1).chars().filter(c -> c == '.').count() + 1
                : 0;
        for (int level = 0; level < depth && root.getParent() != null; level++) {
            root = root.resolveSibling("");
        }
        return root;
    }

    /** A file that lies in a module's sources is compiled apart from that module. */
    @Override
    public @Nullable JavaFileObject getJavaFileForInput(Location location, String className, JavaFileObject.Kind kind)
            throws IOException {
        return location == StandardLocation.SOURCE_PATH && className.equals("module-info")
                ? null
                : super.getJavaFileForInput(location, className, kind);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
            Location location, String className, JavaFileObject.Kind kind, FileObject origin) throws IOException {
        String folder = className.substring(0, className.lastIndexOf('.') + 1).replace('.', '/');
        texts.put(
                folder + Path.of(origin.toUri()).getFileName(),
                origin.getCharContent(true).toString());
        if (!source.toUri().equals(origin.toUri())) {
            neighbours.add(Path.of(origin.toUri()));
        } else if (className.indexOf('$') < 0) {
            topLevel.add(className);
        }
        return new SimpleJavaFileObject(URI.create("memory:///class"), kind) {
            @Override
            public OutputStream openOutputStream() {
                return classes.computeIfAbsent(className, name -> new ByteArrayOutputStream());
            }
        };
    }

    private List<Class<?>> load(Path file) {
        Loader loader = new Loader(classes, texts);
        return topLevel.stream()
                .<Class<?>>map(loader::define)
                .sorted(Comparator.comparing(type -> !isNamedAfter(file, type)))
                .toList();
    }

    /** Prefers the freshly compiled classes to any of the same name on the class path. */
    private static final class Loader extends ClassLoader {
        private final Map<String, ByteArrayOutputStream> classes;
        private final Map<String, String> texts;

        Loader(Map<String, ByteArrayOutputStream> classes, Map<String, String> texts) {
            super(MemoryCompiler.class.getClassLoader());
            this.classes = classes;
            this.texts = texts;
        }

        /** Offers the sources too, from which findings quote. */
        @Override
        public @Nullable InputStream getResourceAsStream(String name) {
            String text = texts.get(name);
            return text == null
                    ? super.getResourceAsStream(name)
                    : new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            return classes.containsKey(name) ? define(name) : super.loadClass(name, resolve);
        }

        synchronized Class<?> define(String name) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            byte[] code = Objects.requireNonNull(classes.get(name)).toByteArray();
            return defineClass(name, code, 0, code.length);
        }
    }
}
