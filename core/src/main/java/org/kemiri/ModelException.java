package org.kemiri;

/** A model that does not compile, or that fails as it runs. */
public class ModelException extends KemiriException {
    public ModelException(String message) {
        super(message);
    }

    public ModelException(String message, Throwable cause) {
        super(message, cause);
    }
}
