package org.kemiri.internal.runtime;

/** A procedure in a form that can run. Immutable: all state is in the frame. */
@FunctionalInterface
public interface Code {
    /** The procedure on this frame's storage. Running it may throw a {@link org.kemiri.internal.ir.Failure}. */
    Runnable link(Frame frame);
}
