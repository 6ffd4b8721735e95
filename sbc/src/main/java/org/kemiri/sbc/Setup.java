package org.kemiri.sbc;

/**
 * Gives the command line what only code can say: test quantities, a rejection rule or a backend. A
 * {@code .java} file given to {@code --setup} holds one of these.
 */
@FunctionalInterface
public interface Setup {
    /** Returns {@code sbc} with further settings. */
    Sbc configure(Sbc sbc);
}
