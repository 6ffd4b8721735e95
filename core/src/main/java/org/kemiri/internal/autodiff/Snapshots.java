package org.kemiri.internal.autodiff;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Journal;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;

/** A stack of copies of one buffer. */
final class Snapshots {
    private final Variable buffer;
    private final Journal elements = new Journal(Variable.Scope.LOCAL);
    private final Journal lengths = new Journal(Variable.Scope.LOCAL);
    private final Variable keptElements;
    private final Variable keptLengths;

    Snapshots(Variable buffer) {
        this.buffer = buffer;
        keptElements = elements.column(Node.of(0), buffer.type());
        keptLengths = lengths.column(Node.of(0), Type.INT);
    }

    List<Journal> journals() {
        return List.of(elements, lengths);
    }

    void push(Builder builder) {
        Node length = builder.length(buffer);
        builder.store(keptLengths, lengths.claim(builder, Node.of(1)), length);
        Node first = elements.claim(builder, length);
        builder.loop(length, i -> builder.store(keptElements, first.plus(i), builder.load(buffer, i)));
    }

    Variable pop(Builder builder) {
        Node length = builder.load(keptLengths, lengths.retreat(builder, Node.of(1)));
        Node first = elements.retreat(builder, length);
        Variable copy = builder.buffer("old_" + buffer, buffer.type(), length, 0);
        builder.loop(length, i -> builder.store(copy, i, builder.load(keptElements, first.plus(i))));
        return copy;
    }
}
