package org.kemiri.internal.model.lower;

import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.law.Adds;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.tensor.Tensor;

/** The state of emitting one IR procedure, which the frames of all its inlined functions share. */
final class Procedure {
    final Builder builder;
    final Facts facts;
    final Globals globals;

    /** The cell that {@code target +=} adds to. */
    final org.kemiri.internal.ir.Variable target;

    /** Whether {@code jacobian +=} counts. */
    final boolean jacobian;

    /** The buffers of variables that get assigned after their declaration. */
    final Set<org.kemiri.internal.ir.Variable> changing = new HashSet<>();

    /** The parameters that get their values from their density statements. */
    final Map<Variable, Unsettled> unsettled = new HashMap<>();

    /** What those statements add to the target. */
    Adds priors = Adds.NOTHING;

    /** The number of passes of each counted loop, by its counter. */
    final Map<Node, Node> passes = new IdentityHashMap<>();

    /** In a function that is called at run time, what its callers have added to their targets. */
    Node callersTarget = Node.of(0.0);

    /** How many expressions and statements, of all frames, are under way. */
    int depth;

    Procedure(Builder builder, Globals globals, org.kemiri.internal.ir.Variable target, boolean jacobian) {
        this.builder = builder;
        this.globals = globals;
        this.facts = globals.facts;

        this.target = target;
        this.jacobian = jacobian;
    }

    /** A procedure whose log density, which {@code _lp} functions may still touch, goes no further. */
    static Procedure withOwnTarget(Builder builder, Globals globals, boolean jacobian) {
        return new Procedure(builder, globals, builder.cell("target", Node.of(0.0)), jacobian);
    }

    /** The value of {@code target()}. */
    Node targetSoFar() {
        return callersTarget.plus(builder.get(target));
    }

    /** The same values, safe from later assignments and cheap to read again. */
    Tensor snapshot(Tensor tensor) {
        Tensor.Storage storage = tensor.storage();
        return storage != null && changing.contains(storage.buffer()) ? tensor.copy(builder) : settle(tensor);
    }

    /** The same values, cheap to read again. */
    Tensor settle(Tensor tensor) {
        if (tensor.rank() > 0) {
            return tensor.stored(builder);
        }
        Node scalar = tensor.at(builder);
        // Left floating, it would be computed anew in each branch that uses it.
        return Tensor.scalar(scalar.isPortable() ? scalar : builder.place(scalar));
    }
}
