package org.kemiri;

import java.util.function.Predicate;
import org.kemiri.internal.spi.Stop;

/** A mistake in what Kemiri was given. The message says what, where, the value, and what to try. */
public class KemiriException extends RuntimeException {
    public KemiriException(String message) {
        super(message);
    }

    public KemiriException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Whether a running program stopped at a bad index, at sizes that do not match or at {@code fatal_error}. */
    public boolean isFatalError() {
        return causedBy(Stop::isFatalError);
    }

    /** Whether a running program, which may be right, passed a limit of work, memory or arithmetic. */
    public boolean isLimit() {
        return causedBy(Stop::isLimit);
    }

    private boolean causedBy(Predicate<Stop> test) {
        return getCause() instanceof Stop stop
                ? test.test(stop)
                : getCause() instanceof KemiriException cause && cause.causedBy(test);
    }
}
