package org.kemiri;

/** No starting point with a finite log density and gradient was found. */
public class InitializationException extends KemiriException {
    public InitializationException(String message) {
        super(message);
    }

    public InitializationException(String message, Throwable cause) {
        super(message, cause);
    }
}
