package org.kemiri.internal.runtime;

/** A procedure on one frame's storage. A class, since an interface call that meets many kinds costs several nanoseconds. */
public abstract class Linked implements Runnable {
    /** May throw a {@link org.kemiri.internal.ir.Failure}. */
    @Override
    public abstract void run();
}
