package org.kemiri.internal.ir;

import org.kemiri.internal.spi.Stop;

/** A failed check. It has no stack trace, as rejections are routine, and it never reaches the user unwrapped. */
public final class Failure extends RuntimeException implements Stop {
    /** What compiled code throws, by the name of the {@link Check}. The interpreter runs the same point again if a message is needed. */
    public static final Failure REJECT = new Failure(Check.REJECT, "a check failed", true);

    public static final Failure LIMIT = new Failure(Check.LIMIT, "a check failed", true);

    public static final Failure FATAL = new Failure(Check.FATAL, "a check failed", true);

    public static final Failure ASSUMPTION = new Failure(Check.ASSUMPTION, "an assumption failed", true);

    public static final Failure CAPACITY = new Failure(Check.CAPACITY, "the columns grew too long", true);

    private final Check kind;
    private final String text;
    private final boolean located;
    private final boolean exhausted;

    public Failure(Check kind, String text) {
        this(kind, text, false);
    }

    private Failure(Check kind, String text, boolean located) {
        this(kind, text, located, false);
    }

    private Failure(Check kind, String text, boolean located, boolean exhausted) {
        super(text, null, false, false);
        this.kind = kind;
        this.text = text;
        this.located = located;
        this.exhausted = exhausted;
    }

    /** Ends the run at a limit of work or memory, which a right program may reach. */
    public static Failure exhausted(String text) {
        return new Failure(Check.FATAL, text, false, true);
    }

    /** This failure with a position in the user's model, unless it has one. */
    public Failure at(String where) {
        return located ? this : new Failure(kind, where.isEmpty() ? text : where + ": " + text, true, exhausted);
    }

    public Check kind() {
        return kind;
    }

    @Override
    public boolean isFatalError() {
        return kind == Check.FATAL && !isLimit();
    }

    @Override
    public boolean isLimit() {
        return exhausted || kind == Check.LIMIT;
    }

    public String text() {
        return text;
    }
}
