package org.kemiri.internal.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.kemiri.internal.autodiff.ChainRule;
import org.kemiri.internal.autodiff.Differentiate;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.CodeSizeEvaluator;

class BytecodeTest {
    private static final int HOTSPOT_LIMIT = 8000;

    @Test
    void noMethodIsTooLongForTheJitCompiler() {
        Block density = Builder.procedure(builder -> {
            chain(builder, Node.of(0));
            builder.loop(builder.length(Variable.POSITION), i -> {
                chain(builder, i);
                builder.ifElse(i.lt(3), () -> chain(builder, i), () -> chain(builder, i.minus(1)));
            });
        });
        List<Integer> sizes = methodSizes(Differentiate.gradient(density, ChainRule.PLAIN));
        assertThat(sizes.stream().mapToInt(Integer::intValue).sum()).isGreaterThan(10 * HOTSPOT_LIMIT);
        assertThat(sizes).allMatch(size -> size < HOTSPOT_LIMIT);
    }

    private static void chain(Builder builder, Node index) {
        Node x = builder.load(Variable.POSITION, index);
        for (int k = 1; k <= 200; k++) {
            x = Node.select(x.lt(k), x.exp(), x.times(builder.load(Variable.POSITION, index.plus(k))));
            builder.add(Variable.TARGET, x);
        }
    }

    private static List<Integer> methodSizes(Block procedure) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        Bytecode.write(procedure, writer);
        List<CodeSizeEvaluator> methods = new ArrayList<>();
        new ClassReader(writer.toByteArray())
                .accept(
                        new ClassVisitor(Opcodes.ASM9) {
                            @Override
                            public MethodVisitor visitMethod(
                                    int access, String name, String type, String signature, String[] thrown) {
                                methods.add(new CodeSizeEvaluator(null));
                                return methods.get(methods.size() - 1);
                            }
                        },
                        0);
        return methods.stream().map(CodeSizeEvaluator::getMaxSize).toList();
    }
}
