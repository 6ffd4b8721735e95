package org.kemiri.internal.runtime;

/** A procedure in a form that can run. Immutable: all state is in the frame. */
@FunctionalInterface
public interface Executable {
    Linked link(Frame frame);
}
