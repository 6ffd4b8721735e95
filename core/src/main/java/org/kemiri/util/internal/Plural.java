package org.kemiri.util.internal;

/** Counted nouns in messages. */
public final class Plural {
    private Plural() {}

    /** "1 fit", "2 fits". */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
