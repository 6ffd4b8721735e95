package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.model.code.Indexing;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;

/** Emits {@code print}, {@code reject} and {@code fatal_error}. */
final class Messages {
    private Messages() {}

    static void emit(Activation frame, Stmt.Message message) {
        Runnable text = text(frame, message);
        if (message.kind() == Stmt.Message.Kind.PRINT) {
            frame.builder.print(text);
        } else {
            frame.builder.check(kind(message), Node.of(0), text);
        }
    }

    /**
     * Emits a branch that does nothing but fail as a check that {@code avoided} holds, which leaves the code around it
     * straight. Says whether the branch was such a one.
     */
    static boolean emitAsCheck(Activation frame, Stmt branch, Node avoided) {
        if (branch instanceof Stmt.Block block && block.statements().size() == 1) {
            return emitAsCheck(frame, block.statements().get(0), avoided);
        }
        if (!(branch instanceof Stmt.Message message) || message.kind() == Stmt.Message.Kind.PRINT) {
            return false;
        }
        for (Expr part : message.parts()) {
            if (Trees.any(part, inner -> inner instanceof Expr.Call)) {
                return false;
            }
        }
        frame.at(message.span());
        frame.builder.check(kind(message), avoided, () -> text(frame, message).run());
        return true;
    }

    private static Check kind(Stmt.Message message) {
        return message.kind() == Stmt.Message.Kind.REJECT ? Check.REJECT : Check.FATAL;
    }

    /** Evaluates the parts now, and returns what writes them. */
    private static Runnable text(Activation frame, Stmt.Message message) {
        List<Value> values = new ArrayList<>();
        for (Expr part : message.parts()) {
            values.add(part instanceof Expr.StringLiteral ? Value.VOID : frame.value(part));
        }
        return () -> {
            for (int i = 0; i < values.size(); i++) {
                Expr part = message.parts().get(i);
                if (part instanceof Expr.StringLiteral literal) {
                    frame.builder.text("{}", literal.value());
                } else {
                    write(frame.builder, part.type(), values.get(i));
                }
            }
        };
    }

    private static void write(Builder builder, Type type, Value value) {
        if (type.isScalar()) {
            builder.text("{}", value.tensor().at(builder));
        } else if (type == Type.COMPLEX) {
            builder.text(
                    "({},{})", value.tensor().at(builder), value.parts().get(1).at(builder));
        } else if (type instanceof Type.Tuple tuple) {
            List<Value> slots = Value.split(tuple.slots(), value.parts());
            for (int slot = 0; slot < slots.size(); slot++) {
                builder.text(slot == 0 ? "(" : ",");
                write(builder, tuple.slots().get(slot), slots.get(slot));
            }
            builder.text(")");
        } else {
            Type element = type == Type.MATRIX
                    ? Type.ROW_VECTOR
                    : type == Type.COMPLEX_MATRIX ? Type.COMPLEX_ROW_VECTOR : Indexing.element(type);
            builder.text("[");
            builder.loop(value.tensor().size(0), i -> {
                builder.ifThen(i.gt(0), () -> builder.text(","));
                write(builder, element, value.map(part -> part.slice(0, i)));
            });
            builder.text("]");
        }
    }
}
