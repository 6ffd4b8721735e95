package org.kemiri.internal.ir;

/** A failed check. It has no stack trace, as rejections are routine, and it never reaches the user unwrapped. */
public final class Failure extends RuntimeException {
    private final Check kind;
    private final String text;

    public Failure(Check kind, String text) {
        super(text, null, false, false);
        this.kind = kind;
        this.text = text;
    }

    public Check kind() {
        return kind;
    }

    public String text() {
        return text;
    }
}
