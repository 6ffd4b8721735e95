package org.kemiri;

/** Data, or given parameter values, that the model cannot accept. */
public class DataException extends KemiriException {
    public DataException(String message) {
        super(message);
    }

    public DataException(String message, Throwable cause) {
        super(message, cause);
    }
}
