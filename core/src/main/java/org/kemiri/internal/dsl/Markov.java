package org.kemiri.internal.dsl;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/** A series in which each element's law depends on the element before. */
public final class Markov extends Series {
    private final ScalarLaw first;
    private final Term last;
    private final ScalarLaw next;

    /** @param last the symbol by which {@code next} knows the element before */
    public Markov(ScalarLaw first, Term last, ScalarLaw next) {
        super("markov", List.of(), List.of(first, next));
        this.first = first;
        this.last = last;
        this.next = next;
    }

    @Override
    List<Term> symbols() {
        return List.of(last);
    }

    @Override
    boolean canBeNonCentred() {
        return first.canBeNonCentred() && next.canBeNonCentred();
    }

    @Override
    boolean isUnbounded() {
        return first.isUnbounded() && next.isUnbounded();
    }

    @Override
    void scan(Scope scope, Declaration variable, @Nullable Tensor known, Visit visit) {
        Builder builder = scope.builder;
        scope.prepare(terms(), variable.axes());
        Node size = scope.size(variable.axes().get(0));
        Node start = scope.atIfKnown(variable.firstState, At.NOWHERE);
        Variable state = builder.cell("state", start);
        Node fresh = start.isNaN();
        builder.ifThen(
                fresh.and(size.gt(0)),
                () -> builder.set(state, step(scope.nested(), variable, first, List.of(Node.of(0)), visit)));
        // Reading the element before from memory leaves the passes independent, so that they can vectorise.
        Tensor past = fresh.isConstant(1) ? known : null;
        builder.loop(size.minus(fresh), pass -> {
            Scope inner = scope.nested();
            inner.bind(
                    last,
                    Tensor.scalar(
                            past == null
                                    ? builder.get(state)
                                    : past.at(builder, pass).toReal()));
            inner.prepare(next.terms(), variable.axes());
            Node value = step(inner, variable, next, List.of(pass.plus(fresh)), visit);
            if (past == null) {
                builder.set(state, value);
            }
        });
        if (past != null) {
            builder.ifThen(size.gt(0), () -> builder.set(state, past.at(builder, size.minus(1))));
        }
        scope.bind(variable.lastState, Tensor.scalar(builder.get(state)));
    }

    @Override
    void checkData(Scope scope, Declaration variable, @Nullable Tensor observed) {
        Builder builder = scope.builder;
        scope.prepare(terms(), variable.axes());
        builder.loop(
                scope.size(variable.axes().get(0)),
                t -> builder.ifElse(
                        t.eq(0),
                        () -> first.checkElement(scope, variable, observed, List.of(t)),
                        () -> next.checkElement(scope, variable, observed, List.of(t))));
    }
}
