package org.kemiri.internal.model.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.law.Adds;
import org.kemiri.internal.law.Law;
import org.kemiri.internal.law.Operand;
import org.kemiri.internal.model.builtin.LawCall;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Elements;

/** Emits the calls of laws, and the density statements that give a parameter its value. */
final class Laws {
    private final Activation frame;
    private final Builder builder;
    private final Expr.Call call;
    private final LawCall callee;
    private final Law law;
    private final List<Operand> operands = new ArrayList<>();
    private final List<Node> indices = new ArrayList<>();

    /** For a draw, the sizes of the event. */
    private final List<Node> sizes = new ArrayList<>();

    /** Evaluates all but the variate. */
    Laws(Activation frame, Expr.Call call) {
        this.frame = frame;
        this.builder = frame.builder;
        this.call = call;
        this.callee = (LawCall) call.callee();
        this.law = callee.law();
        List<Expr> arguments = call.arguments();
        int arity = law.ranks().size();
        for (Expr argument : arguments.subList(callee.use() == LawCall.Use.DRAW ? 0 : 1, arguments.size())) {
            if (operands.size() < arity) {
                operands.add(operand(argument));
            } else if (indices.size() < callee.indices()) {
                indices.add(frame.scalar(argument).minus(1));
            } else {
                sizes.add(frame.scalar(argument));
            }
        }
    }

    private Operand operand(Expr argument) {
        return new Operand(
                frame.value(argument).tensor(), frame.dataStatus(argument).get(0));
    }

    Tensor evaluate() {
        if (callee.use() == LawCall.Use.DRAW) {
            return about(() -> law.draw(builder, sizes, operands));
        } else if (callee.use() == LawCall.Use.STANDARD) {
            Unsettled parameter = frame.procedure.unsettled.get(Trees.root(variate()));
            return parameter != null
                    ? parameter.free().slice(positions())
                    : about(() -> law.unconstrain(
                            builder, callee.subject(), operand(variate()).value(), operands, true));
        }
        org.kemiri.internal.ir.Variable sum = builder.cell("sum", Node.of(0.0));
        add(sum);
        return Tensor.scalar(builder.get(sum));
    }

    void add(org.kemiri.internal.ir.Variable cell) {
        Operand y = operand(variate());
        about(() -> {
            law.addLogDensity(builder, cell, y, operands);
            return y;
        });
    }

    /** Gives the variate its value, from its coordinates, and adds its prior if the procedure is the density. */
    void define(Variable variable, Unsettled parameter) {
        List<Node> positions = positions();
        Tensor free = parameter.free().slice(positions);
        boolean nonCentred = parameter.constraint().nonCentred();
        Tensor given = parameter.given();
        if (given != null) {
            builder.ifThen(
                    parameter.isGiven(),
                    () -> free.assign(
                            builder,
                            about(() -> law.unconstrain(
                                    builder, callee.subject(), given.slice(positions), operands, nonCentred))));
        }
        Adds adds = callee.use() == LawCall.Use.CONSTRAINT ? Adds.NOTHING : frame.procedure.priors;
        List<Node> event =
                parameter.sizes().subList(positions.size(), parameter.sizes().size());
        Tensor value = about(() -> law.constrain(builder, free, event, operands, nonCentred, adds));
        if (positions.isEmpty()) {
            frame.define(variable, Value.of(frame.procedure.settle(value)));
        } else {
            frame.read(variable).tensor().slice(positions).assign(builder, value);
        }
    }

    private Expr variate() {
        return call.arguments().get(0);
    }

    /** Those of the variate in its variable, from 0. */
    private List<Node> positions() {
        List<Node> positions = new ArrayList<>();
        if (variate() instanceof Expr.Indexed element) {
            element.indices()
                    .forEach(index ->
                            positions.add(frame.scalar(index.children().get(0)).minus(1)));
        }
        return positions;
    }

    private <T> T about(Supplier<T> body) {
        return builder.about(() -> Elements.name(builder, callee.subject(), indices), body);
    }
}
