package org.kemiri.internal.nest;

import java.util.HashSet;
import java.util.Set;
import org.kemiri.internal.analysis.Accesses;
import org.kemiri.internal.analysis.BindingTimes;
import org.kemiri.internal.analysis.Effects;
import org.kemiri.internal.ir.Basic;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Op;
import org.kemiri.internal.ir.RoutineCall;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/** An outermost loop whose shape the data alone decide, and what its statements do to its variables. */
final class Nest {
    final Node loop;
    final Accesses accesses;
    final BindingTimes times;

    /** The statements of the loop's body that do the same in every pass, and so need run only once. */
    final Set<Node> invariant;

    private final Set<Variable> varying;

    /** Calls that could be made for all passes at once, but for their part in a recursion. */
    private final Set<Node> sequential = new HashSet<>();

    Nest(Node loop, Accesses accesses, BindingTimes times) {
        this.loop = loop;
        this.accesses = accesses;
        this.times = times;
        invariant = Invariants.of(loop, accesses, times);
        varying = Effects.of(loop).written;
        invariant.forEach(statement -> varying.removeAll(Effects.of(statement).written));
    }

    /** Checks will change places, so nothing in the loop may print, draw, call back or run on without end. */
    static boolean matches(Node loop, BindingTimes times) {
        if (loop.op() != Op.FOR || loop.home().loopDepth() > 0 || times.isLate(loop) || !times.holdsLateWork(loop)) {
            return false;
        }
        boolean[] quiet = {true};
        loop.body()
                .walk(node -> quiet[0] &= !times.isLate(node)
                        || switch (node.op()) {
                            case PRINT, WHILE, RANDOM -> false;
                            case CALL -> {
                                RoutineCall call = node.subject(RoutineCall.class);
                                yield call.routine().isPure()
                                        && call.functions().isEmpty();
                            }
                            default -> true;
                        });
        return quiet[0];
    }

    boolean holds(Node node) {
        return loop.body().encloses(node.home());
    }

    /** Whether its contents may differ from one pass to the next. */
    boolean varies(Variable variable) {
        return varying.contains(variable);
    }

    /** Whether the node is worth a trip through memory to reach a SIMD kernel, or to be shared by equal rows. */
    boolean isCostly(Node node) {
        if (node.op() != Op.PRIMITIVE || !times.isLate(node)) {
            return false;
        }
        return !(node.primitive() instanceof Basic basic)
                || (!basic.isCheap() && node.type() == Type.REAL && basic != Basic.DIVIDE && basic != Basic.SQRT);
    }

    /** The statement that starts each life of a local variable. */
    Node definition(Variable variable) {
        return accesses.of(variable).get(0);
    }

    /** Whether each run of the block can be given a copy of the variable, in one long buffer. */
    boolean isExpandable(Variable variable, Block block) {
        Node definition = definition(variable);
        if (!accesses.isPrivateTo(variable, block) || definition.home() != block) {
            return false;
        }
        for (Node access : accesses.of(variable)) {
            boolean fits = switch (access.op()) {
                case READ, WRITE, ADD, LENGTH -> true;
                case ALLOCATE -> access == definition && !times.isLate(access.input(0));
                case CALL -> access.home() == block && isStackable(access);
                default -> false;
            };
            if (!fits) {
                return false;
            }
        }
        return true;
    }

    /** Whether the node is a call that applies the same matrix to columns of the same length in every pass. */
    boolean isStackable(Node node) {
        if (node.op() != Op.CALL || sequential.contains(node)) {
            return false;
        }
        RoutineCall call = node.subject(RoutineCall.class);
        return call.routine().actsOnColumns()
                && node.inputs().stream().noneMatch(integer -> holds(integer) || times.isLate(integer))
                && !varies(call.inputs().get(0))
                && varies(call.inputs().get(1))
                && accesses.writesOf(call.outputs().get(0)).size() == 1;
    }

    /** Says whether that is news. */
    boolean markSequential(Node call) {
        return isStackable(call) && sequential.add(call);
    }
}
