package org.kemiri.internal.runtime;

import java.util.IdentityHashMap;
import java.util.Map;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Context;
import org.kemiri.internal.ir.RoutineCall;
import org.kemiri.internal.ir.Variable;

/** The buffers of one thread's copy of a procedure. */
public final class Frame {
    private final Engine engine;
    private final Map<Variable, Buffer> shared;
    private final Context context;
    private final Map<Variable, Buffer> own = new IdentityHashMap<>();

    /** @param shared the buffers of one binding, which its threads use under the map's lock */
    public Frame(Engine engine, Map<Variable, Buffer> shared, Context context) {
        this.engine = engine;
        this.shared = shared;
        this.context = context;
    }

    public Buffer buffer(Variable variable) {
        Map<Variable, Buffer> buffers = variable.scope() == Variable.Scope.SHARED ? shared : own;
        synchronized (buffers) {
            return buffers.computeIfAbsent(variable, key -> new Buffer(key.type()));
        }
    }

    public CallSite callSite(RoutineCall call, int integers) {
        return new CallSite(call, integers, this);
    }

    public Context context() {
        return context;
    }

    Engine engine() {
        return engine;
    }

    /** A frame for another thread, which has these buffers in common with its maker. */
    Frame helper(Map<Variable, Buffer> common) {
        Frame helper = new Frame(engine, shared, new Context());
        helper.own.putAll(common);
        return helper;
    }

    /** An empty frame for a function that this one calls. */
    Frame callee() {
        return new Frame(engine, shared, context);
    }
}
