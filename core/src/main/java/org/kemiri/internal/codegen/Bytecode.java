package org.kemiri.internal.codegen;

import java.lang.invoke.MethodHandles;
import java.util.List;
import org.kemiri.ModelException;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.RoutineCall;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.runtime.Executable;
import org.kemiri.internal.runtime.Frame;
import org.kemiri.internal.runtime.Linked;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;

/** A procedure as a hidden class, which is unloaded once nothing refers to it. */
public final class Bytecode implements Executable {
    static final String SUPERCLASS = Type.getInternalName(Generated.class);

    private final Generated prototype;
    private final List<Object> links;

    /** The procedure's checks must have no messages. */
    public Bytecode(Block procedure) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        links = write(procedure, writer);
        try {
            Class<?> generated = MethodHandles.lookup()
                    .defineHiddenClass(writer.toByteArray(), true)
                    .lookupClass();
            prototype = (Generated) generated.getDeclaredConstructor().newInstance();
        } catch (ClassTooLargeException | MethodTooLargeException e) {
            throw new ModelException("the model is too large to compile (" + procedure.size()
                    + " operations): write repeated statements as loops over arrays");
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Writes the class, and returns what its instances must be linked to. */
    static List<Object> write(Block procedure, ClassWriter writer) {
        writer.visit(Opcodes.V17, Opcodes.ACC_FINAL, Fields.OWNER, null, SUPERCLASS, null);
        Fields fields = new Fields(writer);
        Partition partition = new Partition(procedure);
        for (Method method : partition.methods) {
            InstructionAdapter code = begin(writer, method.name, "()V");
            new MethodEmitter(method, partition, fields, code).emit(procedure);
            end(code, Type.VOID_TYPE);
        }
        InstructionAdapter constructor = begin(writer, "<init>", "()V");
        constructor.visitVarInsn(Opcodes.ALOAD, 0);
        constructor.invokespecial(SUPERCLASS, "<init>", "()V", false);
        end(constructor, Type.VOID_TYPE);
        writeLink(begin(writer, "link", "([Ljava/lang/Object;)L" + SUPERCLASS + ";"), fields);
        return fields.links;
    }

    private static void writeLink(InstructionAdapter code, Fields fields) {
        code.visitTypeInsn(Opcodes.NEW, Fields.OWNER);
        code.dup();
        code.invokespecial(Fields.OWNER, "<init>", "()V", false);
        code.visitVarInsn(Opcodes.ASTORE, 0);
        for (int i = 0; i < fields.links.size(); i++) {
            Object key = fields.links.get(i);
            int position = i;
            fields.put(code, key, () -> {
                code.visitVarInsn(Opcodes.ALOAD, 1);
                code.iconst(position);
                code.visitInsn(Opcodes.AALOAD);
                code.checkcast(Fields.type(key));
            });
        }
        code.visitVarInsn(Opcodes.ALOAD, 0);
        end(code, InstructionAdapter.OBJECT_TYPE);
    }

    private static InstructionAdapter begin(ClassWriter writer, String name, String descriptor) {
        InstructionAdapter code =
                new InstructionAdapter(writer.visitMethod(Opcodes.ACC_PUBLIC, name, descriptor, null, null));
        code.visitCode();
        return code;
    }

    private static void end(InstructionAdapter code, Type result) {
        code.areturn(result);
        code.visitMaxs(0, 0);
        code.visitEnd();
    }

    @Override
    public Linked link(Frame frame) {
        Object[] objects = new Object[links.size()];
        for (int i = 0; i < objects.length; i++) {
            Object key = links.get(i);
            if (key instanceof Variable buffer) {
                objects[i] = frame.buffer(buffer);
            } else if (key instanceof Node call) {
                objects[i] = frame.callSite(
                        call.subject(RoutineCall.class), call.inputs().size());
            } else if (key instanceof Overflow overflow) {
                objects[i] = overflow.newArray();
            } else {
                objects[i] = frame.context();
            }
        }
        return prototype.link(objects);
    }
}
