package org.kemiri.internal.model.derive;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.ModelException;
import org.kemiri.internal.audit.Derived;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Variable;

/** How the lack of a sound generator is reported, whether the text shows it or only a run does. */
public final class Refusal {
    static final String PREFIX = Derived.REFUSAL;

    private static final String OR_GENERATOR = ", or write a generator and pass it with --generator";

    /** A refusal that the text shows, which another way of drawing may avoid. */
    @SuppressWarnings("serial") // it is never serialised
    static final class Obstacle extends ModelException {
        final Span span;

        private Obstacle(Span span, String message) {
            super(new Diagnostic(span, message).toString());
            this.span = span;
        }
    }

    private Refusal() {}

    /** {@code remedy} is an instruction without its full stop. */
    static ModelException at(Span span, String reason, String remedy) {
        return new Obstacle(span, PREFIX + reason + "\n" + advice(remedy));
    }

    /** The statement that ends a run; the parts are strings and expressions. */
    static Stmt fatal(Code code, String remedy, Object... reason) {
        List<Expr> parts = new ArrayList<>(List.of(code.string(PREFIX)));
        for (Object part : reason) {
            parts.add(part instanceof Expr expr ? expr : code.string(part.toString()));
        }
        parts.add(code.string(". " + advice(remedy)));
        return new Stmt.Message(Stmt.Message.Kind.FATAL_ERROR, parts, code.span());
    }

    static boolean isFatal(Stmt statement) {
        return statement instanceof Stmt.Message message
                && !message.parts().isEmpty()
                && message.parts().get(0) instanceof Expr.StringLiteral start
                && start.value().equals(PREFIX);
    }

    /** The same, about one element of a variable. */
    static Stmt fatalAbout(Code code, String remedy, Variable variable, List<Expr> position, String reason) {
        List<Object> parts = new ArrayList<>(List.of(variable.name()));
        for (int i = 0; i < position.size(); i++) {
            parts.add(i == 0 ? "[" : ",");
            parts.add(position.get(i));
        }
        parts.add((position.isEmpty() ? " " : "] ") + reason);
        return fatal(code, remedy, parts.toArray());
    }

    private static String advice(String remedy) {
        return remedy + OR_GENERATOR + ".";
    }

    /** The message of a refusal, for a task that takes no generator. */
    public static String withoutGenerator(ModelException refusal) {
        return String.valueOf(refusal.getMessage()).replace(PREFIX, "").replace(OR_GENERATOR, "");
    }
}
