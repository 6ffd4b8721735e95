package org.kemiri;

import org.kemiri.util.internal.Printable;

/** Data, or given parameter values, that the model cannot accept. Control characters in the message are escaped. */
public class DataException extends KemiriException {
    public DataException(String message) {
        super(Printable.lines(message));
    }

    public DataException(String message, Throwable cause) {
        super(Printable.lines(message), cause);
    }
}
