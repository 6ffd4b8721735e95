package org.kemiri.internal.simd;

import java.util.Optional;

/**
 * Makes the Vector API available to Kemiri's kernels. The usual way, {@code --add-modules}, prints a warning that no
 * option silences, and slows the start of commands that run no model. This is the call by which the JVM itself loads an
 * agent's modules late; only the command line's manifest grants access to it.
 */
public final class VectorModule {
    private static final String NAME = "jdk.incubator.vector";

    private static boolean tried;

    private VectorModule() {}

    public static synchronized void load() {
        if (tried) {
            return;
        }
        tried = true;
        Optional<Module> present = ModuleLayer.boot().findModule(NAME);
        if (present.isPresent()) {
            // Were the descriptor to require it, javac would warn each of Kemiri's users.
            VectorModule.class.getModule().addReads(present.get());
            return;
        }
        try {
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, NAME);
        } catch (ReflectiveOperationException unavailable) {
            // The plain kernels give the same results, more slowly.
        }
    }
}
