package org.kemiri.internal.dist;

import org.kemiri.internal.ir.Node;

public final class StandardNormal extends Reparameterised {
    public StandardNormal() {
        super("std_normal", new Normal(), Domain.NUMBER);
    }

    @Override
    Node[] convert(Node[] p) {
        return new Node[] {ZERO, ONE};
    }
}
