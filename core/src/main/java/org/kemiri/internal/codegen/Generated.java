package org.kemiri.internal.codegen;

/** The superclass of generated procedures. */
abstract class Generated implements Runnable {
    /** A new instance whose fields hold {@code links}: buffers, call sites and the context. */
    abstract Generated link(Object[] links);
}
