package org.kemiri.internal.compile;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.NdArray;
import org.kemiri.Values;
import org.kemiri.internal.codegen.Bytecode;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Context;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.RoutineCall;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.pass.Stage;
import org.kemiri.internal.runtime.Executable;

/**
 * The part of a bind procedure that needs neither the varying data nor random draws. It runs once, on the first data set,
 * and serves each later one whose other data are the same. Safe to share between threads.
 */
public final class FixedWork {
    /**
     * @param inputs all that was read
     * @param buffers what was left, which nothing changes again
     * @param rest what remains to be done for each data set
     */
    record Done(Map<String, Optional<NdArray>> inputs, Map<Variable, Buffer> buffers, Executable rest) {
        boolean serves(Values data) {
            for (Map.Entry<String, Optional<NdArray>> input : inputs.entrySet()) {
                if (!input.getValue().equals(data.find(input.getKey()))) {
                    return false;
                }
            }
            return true;
        }
    }

    private final Compilation compilation;
    private final Set<String> varying;
    private boolean tried;
    private @Nullable Done done;

    public FixedWork(Compilation compilation, Set<String> varying) {
        this.compilation = compilation;
        this.varying = Set.copyOf(varying);
    }

    /** Null if these data need the whole procedure. */
    @Nullable
    Done doneFor(Values data) {
        Done known = once(data);
        return known != null && known.serves(data) ? known : null;
    }

    private synchronized @Nullable Done once(Values data) {
        if (!tried) {
            done = run(data);
            tried = true;
        }
        return done;
    }

    private @Nullable Done run(Values data) {
        Stage.Halves halves = compilation.stagedBind(varying);
        Map<String, Optional<NdArray>> inputs = new HashMap<>();
        halves.early().walk(node -> {
            String name = node.op() == Op.CALL
                    ? node.subject(RoutineCall.class).routine().input()
                    : null;
            if (name != null) {
                inputs.put(name, data.find(name));
            }
        });
        Map<Variable, Buffer> buffers = new IdentityHashMap<>();
        Context context = new Context();
        context.inputs = data;
        try {
            new Bytecode(halves.early())
                    .link(compilation.frame(buffers, context, false))
                    .run();
        } catch (Failure | IndexOutOfBoundsException e) {
            return null;
        }
        return new Done(inputs, buffers, new Bytecode(halves.late()));
    }
}
