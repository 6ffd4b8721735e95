package org.kemiri.sbc.internal.run;

import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;

/** Calls the user's Java, whose exceptions are the user's mistakes and never Kemiri's bugs. */
final class UserCode {
    /** Ends the run, where any other {@link KemiriException} fails one simulation. */
    static final class Failure extends KemiriException {
        Failure(String message) {
            super(message);
        }

        Failure(String message, Throwable cause) {
            super(message, cause);
        }
    }

    private UserCode() {}

    static <T> T call(String what, int number, Supplier<@Nullable T> code) {
        T result;
        try {
            result = code.get();
        } catch (CancellationException | Failure e) {
            throw e;
        } catch (ExceptionInInitializerError e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw new Failure(what + " threw in simulation " + number + ": " + describe(cause), e);
        } catch (OutOfMemoryError e) {
            throw e;
        } catch (Throwable e) { // Kotlin and Scala throw checked exceptions freely
            throw new Failure(what + " threw in simulation " + number + ": " + describe(e), e);
        }
        if (result == null) throw new Failure(what + " returned null in simulation " + number);
        return result;
    }

    /** The exception, with the first line of the user's own that it passed through. */
    static String describe(Throwable thrown) {
        String text = thrown instanceof KemiriException ? String.valueOf(thrown.getMessage()) : thrown.toString();
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (frame.getModuleName() == null && !frame.getClassName().startsWith("org.kemiri.")) {
                return text + " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")";
            }
        }
        return text;
    }
}
