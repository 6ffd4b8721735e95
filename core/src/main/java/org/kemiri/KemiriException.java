package org.kemiri;

/** A mistake in what Kemiri was given. The message says what, where, the value, and what to try. */
public class KemiriException extends RuntimeException {
    public KemiriException(String message) {
        super(message);
    }

    public KemiriException(String message, Throwable cause) {
        super(message, cause);
    }
}
