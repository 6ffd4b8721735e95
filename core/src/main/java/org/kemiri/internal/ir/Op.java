package org.kemiri.internal.ir;

/** What a {@link Node} does. An access has an index as its first input if its variable is a buffer. */
public enum Op {
    CONSTANT,
    /** A scalar that binding computed. */
    SHARED,
    PRIMITIVE,
    /** A loop's counter, from 0. */
    INDEX,
    READ,
    LENGTH,
    RANDOM,
    /** A call of a SIMD kernel on whole buffers. */
    KERNEL,
    WRITE,
    /** Adds to a cell or an element. Unlike a read and a write, additions may be reordered. */
    ADD,
    /** Gives a buffer a length, and sets every element to a constant. */
    ALLOCATE,
    /** Lengthens a buffer to at least the given length, keeping its contents. */
    GROW,
    /** Runs its block a given number of times. */
    FOR,
    /** Runs its block while a cell is not 0. */
    WHILE,
    IF,
    /** Fails unless its input is true. Its block, if it has one, writes the message. */
    CHECK,
    /** Prints the line that its block writes. */
    PRINT,
    /** Appends text, then its input if it has one, to a message. */
    TEXT,
    CALL;

    /** Whether the value depends on the inputs alone, so that it may be computed anywhere, or not at all. */
    public boolean isPure() {
        return this == CONSTANT || this == SHARED || this == PRIMITIVE;
    }

    public boolean hasValue() {
        return compareTo(KERNEL) <= 0;
    }
}
