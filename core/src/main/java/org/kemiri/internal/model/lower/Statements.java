package org.kemiri.internal.model.lower;

import java.util.List;
import java.util.Objects;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Variable;

/** Emits the statements that hold no others. */
final class Statements {
    private Statements() {}

    static void emit(Activation frame, Stmt statement) {
        Procedure procedure = frame.procedure;
        if (statement instanceof Stmt.Declare declaration) {
            LocalDeclarations.declare(frame, declaration);
        } else if (statement instanceof Stmt.Assign assignment) {
            Assignments.assign(frame, assignment);
        } else if (statement instanceof Stmt.Tilde tilde && procedure.unsettled.containsKey(tilde.subject())) {
            Variable parameter = Objects.requireNonNull(tilde.subject());
            new Laws(frame, tilde.density())
                    .define(parameter, Objects.requireNonNull(procedure.unsettled.get(parameter)));
        } else if (statement instanceof Stmt.Tilde tilde) {
            Calls.add(frame, procedure.target, tilde.density());
            if (tilde.truncation() != null) {
                frame.run(List.of(tilde.truncation().adjustment()));
            }
        } else if (statement instanceof Stmt.Increment increment) {
            if (procedure.jacobian || !increment.isJacobian()) {
                Increments.add(frame, procedure.target, increment.value());
            }
        } else if (statement instanceof Stmt.Let let) {
            frame.define(
                    let.variable(),
                    frame.value(let.value())
                            .map(let.variable().origin() == Variable.Origin.FORMULA ? Recipe::of : procedure::snapshot),
                    frame.dataStatus(let.value()));
        } else if (statement instanceof Stmt.Invoke invoke) {
            frame.value(invoke.call());
        } else {
            Messages.emit(frame, (Stmt.Message) statement);
        }
    }
}
