package org.kemiri.internal.codegen;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Context;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.runtime.CallSite;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The fields of a generated class, declared on first use: one for each variable, call site and escaping value. */
final class Fields {
    static final String OWNER = "org/kemiri/internal/codegen/Procedure";
    static final Type BUFFER = Type.getType(Buffer.class);
    static final Type CONTEXT = Type.getType(Context.class);
    static final Type CALL_SITE = Type.getType(CallSite.class);

    /** The keys of the fields that hold objects, which linking fills. */
    final List<Object> links = new ArrayList<>();

    private final ClassVisitor target;
    private final Map<Object, String> names = new HashMap<>();

    Fields(ClassVisitor target) {
        this.target = target;
    }

    static Type scalar(org.kemiri.internal.ir.Type type) {
        return type == org.kemiri.internal.ir.Type.INT ? Type.INT_TYPE : Type.DOUBLE_TYPE;
    }

    /** @param key a variable, a call, a value, or {@link #CONTEXT} */
    static Type type(Object key) {
        if (key instanceof Variable variable) {
            return variable.isBuffer() ? BUFFER : scalar(variable.type());
        }
        return key instanceof Node node ? node.op() == Op.CALL ? CALL_SITE : scalar(node.type()) : CONTEXT;
    }

    void get(MethodVisitor code, Object key) {
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitFieldInsn(Opcodes.GETFIELD, OWNER, name(key), type(key).getDescriptor());
    }

    void put(MethodVisitor code, Object key, Runnable pushValue) {
        code.visitVarInsn(Opcodes.ALOAD, 0);
        pushValue.run();
        code.visitFieldInsn(Opcodes.PUTFIELD, OWNER, name(key), type(key).getDescriptor());
    }

    private String name(Object key) {
        String name = names.get(key);
        if (name == null) {
            name = "f" + names.size();
            names.put(key, name);
            target.visitField(Opcodes.ACC_PRIVATE, name, type(key).getDescriptor(), null, null);
            if (type(key).getSort() == Type.OBJECT) {
                links.add(key);
            }
        }
        return name;
    }
}
