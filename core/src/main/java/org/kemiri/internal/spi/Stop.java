package org.kemiri.internal.spi;

/** Why a running program stopped. */
public interface Stop {
    /** Whether the program is at fault, and no other point would do better. */
    boolean isFatalError();

    /** Whether Kemiri gave up, though the program may be right. */
    boolean isLimit();
}
