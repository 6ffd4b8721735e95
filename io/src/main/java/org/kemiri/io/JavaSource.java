package org.kemiri.io;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.List;
import org.kemiri.KemiriException;
import org.kemiri.ModelException;

/**
 * Models, generators and samplers that are given as a {@code .java} file. The file is compiled in memory, with any
 * neighbouring sources that it mentions, and runs with the caller's rights.
 */
public final class JavaSource {
    private JavaSource() {}

    /**
     * The top-level classes of {@code file}, the one that bears its name first.
     *
     * @throws ModelException if it does not compile
     */
    public static List<Class<?>> compile(Path file) {
        return MemoryCompiler.compile(file);
    }

    /** An instance of the class in {@code file} that is a {@code type}, made by its constructor without arguments. */
    public static <T> T instantiate(Path file, Class<T> type) {
        return type.cast(instantiate(file, List.of(type)));
    }

    /** As {@link #instantiate(Path, Class)}, for a file that may hold any one of several {@code types}. */
    public static Object instantiate(Path file, List<Class<?>> types) {
        List<Class<?>> candidates = compile(file).stream()
                .filter(found -> types.stream().anyMatch(type -> type.isAssignableFrom(found)))
                .filter(found -> !Modifier.isAbstract(found.getModifiers()))
                .toList();
        String wanted = String.join(" or ", types.stream().map(Class::getName).toList());
        if (candidates.isEmpty()) {
            throw new ModelException(file + " has no class of type " + wanted);
        }
        if (candidates.size() > 1 && !MemoryCompiler.isNamedAfter(file, candidates.get(0))) {
            throw new ModelException(file + " has several classes of type " + wanted + ": "
                    + candidates.stream().map(Class::getSimpleName).toList() + ". Name the file after the one to use");
        }
        return construct(file, candidates.get(0));
    }

    private static Object construct(Path file, Class<?> type) {
        try {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (InvocationTargetException | ExceptionInInitializerError e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            if (cause instanceof KemiriException explained) {
                throw explained;
            }
            throw new ModelException(place(file, cause) + ": making a " + type.getSimpleName() + " threw " + cause, e);
        } catch (ReflectiveOperationException e) {
            throw new ModelException(file + ": " + type.getSimpleName() + " needs a constructor without arguments", e);
        }
    }

    private static String place(Path file, Throwable thrown) {
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (file.getFileName().toString().equals(frame.getFileName())) {
                return file + ":" + frame.getLineNumber();
            }
        }
        return file.toString();
    }
}
