package org.kemiri.internal.codegen;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.analysis.Effects;
import org.kemiri.internal.ir.Node;

/** The part of a procedure that one JVM method runs. */
final class Method {
    final String name;
    final List<Node> statements;

    /** Of its statements and everything in them. */
    final Effects effects = new Effects();

    final List<Method> callees = new ArrayList<>();

    /** The nodes whose code lies in this method itself, at any depth. */
    final List<Node> own = new ArrayList<>();

    Method(String name, List<Node> statements) {
        this.name = name;
        this.statements = statements;
        statements.forEach(effects::include);
    }
}
