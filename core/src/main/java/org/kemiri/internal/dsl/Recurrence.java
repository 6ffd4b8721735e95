package org.kemiri.internal.dsl;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/** A series with a hidden state, which each element updates. */
public final class Recurrence extends Series {
    private final Term initial;
    private final Term state;
    private final ScalarLaw law;
    private final Term element;
    private final Term update;

    /** {@code law} reads the symbol {@code state}; {@code update} reads that and the symbol {@code element}. */
    public Recurrence(Term initial, Term state, ScalarLaw law, Term element, Term update) {
        super("recurrence", List.of(initial, update), List.of(law));
        this.initial = initial;
        this.state = state;
        this.law = law;
        this.element = element;
        this.update = update;
    }

    @Override
    List<Term> symbols() {
        return List.of(state, element);
    }

    @Override
    boolean canBeNonCentred() {
        return law.canBeNonCentred();
    }

    @Override
    boolean isUnbounded() {
        return law.isUnbounded();
    }

    @Override
    void scan(Scope scope, Declaration variable, @Nullable Tensor known, Visit visit) {
        Builder builder = scope.builder;
        scope.prepare(terms(), variable.axes());
        Term start = scope.find(variable.firstState) == null ? initial : variable.firstState;
        Variable current = builder.cell("state", scope.at(start, At.NOWHERE).toReal());
        builder.loop(scope.size(variable.axes().get(0)), t -> {
            Scope inner = scope.nested();
            inner.bind(state, Tensor.scalar(builder.get(current)));
            inner.prepare(law.terms(), variable.axes());
            inner.bind(
                    element,
                    Tensor.scalar(step(inner, variable, law, List.of(t), visit).toReal()));
            builder.set(current, inner.at(update, new At(variable.axes(), List.of(t))));
        });
        scope.bind(variable.lastState, Tensor.scalar(builder.get(current)));
    }

    @Override
    void checkData(Scope scope, Declaration variable, @Nullable Tensor observed) {
        Builder builder = scope.builder;
        law.checkData(scope, variable, observed);
        builder.ifThen(scope.size(variable.axes().get(0)).gt(0), () -> {
            Scope inner = scope.nested();
            inner.equate(state, initial, At.NOWHERE);
            inner.prepare(law.terms(), variable.axes());
            law.checkElement(inner, variable, null, List.of(Node.of(0)));
        });
    }
}
