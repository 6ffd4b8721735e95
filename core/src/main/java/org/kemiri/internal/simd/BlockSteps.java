package org.kemiri.internal.simd;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.analysis.Accesses;
import org.kemiri.internal.analysis.Effects;
import org.kemiri.internal.analysis.LoopDependence;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.StaticMethod;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.simd.Step.Kind;

/** Chooses how each node of a parallel loop is done on blocks. */
final class BlockSteps {
    private final Block body;
    private final Accesses accesses;
    private final Effects effects;

    private BlockSteps(Node loop, Accesses accesses) {
        body = loop.body();
        this.accesses = accesses;
        effects = Effects.of(loop);
    }

    /** The steps in the body's order, which is one that they may run in. */
    static List<Step> of(Node loop, Accesses accesses) {
        BlockSteps chooser = new BlockSteps(loop, accesses);
        Set<Node> computed = new HashSet<>();
        chooser.choose(computed, Set.of());
        List<Step> steps = chooser.choose(new HashSet<>(), computed);
        Map<Variable, Step> latest = new HashMap<>();
        for (Step step : steps) {
            if (step.node.hasVariable() && chooser.isOrdered(step.node.variable())) {
                Step before = latest.put(step.node.variable(), step);
                if (before != null) {
                    step.after.add(before);
                }
            }
        }
        return steps;
    }

    /** Whether an integer is a linear function of the index. Such values are computed where they are used. */
    static boolean isAddress(Node value, Block body) {
        return value.home() == body && value.type() == Type.INT && LoopDependence.stride(value, body) != null;
    }

    private boolean isOrdered(Variable variable) {
        return effects.conflictsOn(variable, effects);
    }

    private List<Step> choose(Set<Node> needed, Set<Node> computedAnyway) {
        List<Step> steps = new ArrayList<>();
        for (int i = body.nodes().size() - 1; i >= 0; i--) {
            Node node = body.nodes().get(i);
            if (node.op().hasValue() && !needed.contains(node)) {
                continue;
            }
            boolean sum = node.op() == Op.ADD
                    && node.type() == Type.REAL
                    && (node.index() == null || node.input(0).home() != body);
            for (Step step : sum ? Sums.steps(node, accesses, computedAnyway::contains) : List.of(step(node))) {
                steps.add(step);
                needed.addAll(step.operands);
            }
        }
        Collections.reverse(steps);
        return steps;
    }

    private Step step(Node node) {
        if (node.op() == Op.CHECK) {
            return BlockChecks.step(node);
        } else if (node.op() == Op.PRIMITIVE && node.primitive() instanceof Special special) {
            StaticMethod kernel = kernel(special);
            return kernel != null ? twinned(node, kernel) : inLoop(Kind.SCALAR, node);
        } else if (node.op() == Op.PRIMITIVE) {
            return node.primitive() instanceof Basic basic && hasOnlyRealsAndTests(node)
                    ? primitive(node, basic)
                    : inLoop(Kind.SCALAR, node);
        }
        Node index = node.index();
        Node stride = index == null ? null : LoopDependence.stride(index, body);
        if (index != null && stride == null && !index.isTest() && node.op() == Op.ADD && node.type() == Type.REAL) {
            return new Step(Kind.KERNEL, node, node.inputs(), block -> block.scatter(node));
        } else if (index == null || stride == null || !stride.isConstant(1)) {
            return inLoop(Kind.SCALAR, node);
        } else if (node.op() == Op.READ) {
            Kind kind = isOrdered(node.variable()) ? Kind.KERNEL : Kind.LOAD;
            return new Step(kind, node, List.of(), block -> block.load(node));
        }
        return node.type() == Type.REAL
                ? new Step(Kind.KERNEL, node, List.of(node.value()), block -> block.store(node))
                : inLoop(Kind.SCALAR, node);
    }

    private static @Nullable StaticMethod kernel(Special function) {
        return switch (function) {
            case LGAMMA -> StaticMethod.of(GammaKernels.class, "lgamma");
            case DIGAMMA -> StaticMethod.of(GammaKernels.class, "digamma");
            case STIRLING_ERROR -> StaticMethod.of(GammaKernels.class, "stirlingError");
            case STIRLING_ERROR_SLOPE -> StaticMethod.of(GammaKernels.class, "stirlingErrorSlope");
            case LBETA -> StaticMethod.of(GammaKernels.class, "lbeta");
            case DIGAMMA_CHANGE -> StaticMethod.of(GammaKernels.class, "digammaChange");
            case SIN -> StaticMethod.of(ElementaryKernels.class, "sin");
            case COS -> StaticMethod.of(ElementaryKernels.class, "cos");
            case TANH -> StaticMethod.of(ElementaryKernels.class, "tanh");
            case LOG1M_EXP -> StaticMethod.of(ElementaryKernels.class, "log1mExp");
            case PHI -> StaticMethod.of(NormalKernels.class, "cdf");
            case LOG_PHI -> StaticMethod.of(NormalKernels.class, "logCdf");
            case LOG_PHI_SLOPE -> StaticMethod.of(NormalKernels.class, "logCdfSlope");
            case LOG_SCALED_PHI -> StaticMethod.of(NormalKernels.class, "logScaledCdf");
            case LOG_SCALED_PHI_SLOPE -> StaticMethod.of(NormalKernels.class, "logScaledCdfSlope");
            default -> null;
        };
    }

    private static boolean hasOnlyRealsAndTests(Node node) {
        boolean all = node.type() == Type.REAL || node.isTest();
        for (Node input : node.inputs()) {
            all &= input.type() == Type.REAL || input.isTest();
        }
        return all;
    }

    private Step primitive(Node node, Basic basic) {
        return switch (basic) {
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, NEGATE, ABS, MIN, MAX, SQRT, AND, OR, NOT, TO_REAL ->
                inLoop(Kind.ARITHMETIC, node);
            case EXP -> twinned(node, Kernels.named("exp"));
            case ODDS -> twinned(node, Kernels.named("odds"));
            case LOG -> twinned(node, Kernels.named("log"), Node.of(0.0));
            case LOG1P -> twinned(node, Kernels.named("log"), Node.of(1.0));
            case EXPM1 -> twinned(node, StaticMethod.of(ElementaryKernels.class, "expm1"));
            case POW -> twinned(node, StaticMethod.of(ElementaryKernels.class, "pow"));
            case LOGISTIC -> choice(node, "logistic");
            case LESS -> choice(node, "less");
            case LESS_OR_EQUAL -> choice(node, "lessOrEqual");
            case EQUAL -> choice(node, "equal");
            case SELECT -> choice(node, "select");
            case SCALE -> choice(node, "scale");
            default -> inLoop(Kind.SCALAR, node);
        };
    }

    private static Step choice(Node node, String kernel) {
        return new Step(Kind.CHOICE, node, node.inputs(), block -> block.elementwise(Kernels.named(kernel), node));
    }

    /** The kernel's last scalar says which of the {@link Twins} it uses. */
    private static Step twinned(Node node, StaticMethod kernel, Node... scalars) {
        return new Step(Kind.KERNEL, node, node.inputs(), block -> {
            Node[] arguments = Arrays.copyOf(scalars, scalars.length + 1);
            arguments[scalars.length] = Node.of(block.width);
            block.elementwise(kernel, node, arguments);
        });
    }

    private Step inLoop(Kind kind, Node node) {
        List<Node> operands = new ArrayList<>(node.inputs());
        operands.removeIf(input -> input.home() != body || isAddress(input, body));
        return new Step(kind, node, operands, block -> {});
    }
}
