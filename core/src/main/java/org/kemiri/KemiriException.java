package org.kemiri;

import java.util.function.Predicate;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Failure;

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
        return causedBy(failure -> failure.kind() == Check.FATAL && !failure.isLimit());
    }

    /** Whether a running program, which may be right, passed a limit of work, memory or arithmetic. */
    public boolean isLimit() {
        return causedBy(Failure::isLimit);
    }

    private boolean causedBy(Predicate<Failure> test) {
        return getCause() instanceof Failure failure
                ? test.test(failure)
                : getCause() instanceof KemiriException cause && cause.causedBy(test);
    }
}
