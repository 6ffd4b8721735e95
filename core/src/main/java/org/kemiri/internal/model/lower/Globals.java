package org.kemiri.internal.model.lower;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kemiri.internal.ir.Function;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;

/** What all the procedures of a program have in common. Binding fills it in. */
final class Globals {
    final Facts facts;

    /** The data and transformed data. */
    final Map<Variable, List<Holder>> variables = new HashMap<>();

    /** The sizes of each part of each output, already checked. */
    final Map<Variable, List<List<Node>>> outputSizes = new HashMap<>();

    /** The sizes of data and outputs, which a local that has the same needs no check for. */
    final Set<List<Node>> checkedSizes = new HashSet<>();

    /** The user's functions that are called at run time, one copy for each way of treating constants and Jacobians. */
    final Map<List<Object>, Function> subroutines = new HashMap<>();

    /** Whether the bind procedure is still being emitted. */
    boolean binding = true;

    /** The functions whose rejections say nothing about the density. */
    final Set<UserFunction> fallible;

    Globals(ModelTree program, Set<UserFunction> fallible) {
        this.fallible = fallible;
        facts = new Facts(program);
    }
}
