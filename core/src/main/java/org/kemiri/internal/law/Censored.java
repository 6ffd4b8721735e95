package org.kemiri.internal.law;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;

/**
 * A measurement that reads as a limit whenever the true value lies at it or beyond. Its own arguments are the two limits,
 * and a flag that is 1 where the true value is known only to exceed the one recorded. A draw ignores the flag.
 */
public record Censored(ScalarLaw latent) implements ScalarLaw {
    @Override
    public Type type() {
        return latent.type();
    }

    @Override
    public boolean isCustom() {
        return latent.isCustom();
    }

    @Override
    public List<Integer> ranks() {
        return Parts.ranks(List.of(latent), 0, 0, 0);
    }

    @Override
    public Marginal at(Builder builder, List<Operand> arguments) {
        Marginal base = Parts.at(latent, builder, arguments, 0);
        List<Operand> own = Parts.last(arguments, 3);
        Node low = own.get(0).number(builder).toReal();
        Node high = own.get(1).number(builder).toReal();
        Node flag = own.get(2).number(builder);
        return new Marginal(builder) {
            @Override
            public Node admits(Node y) {
                return base.admits(y).and(Parts.within(y, low, high));
            }

            @Override
            public void checkData(Consumer<Operand> origin) {
                base.checkData(origin);
                builder.check(Check.REJECT, Parts.within(flag, Node.of(0), Node.of(1)), () -> {
                    builder.text("the flag of censoring must be 0 or 1, but is {}", flag);
                    origin.accept(own.get(2));
                });
            }

            @Override
            public Node logDensity(Node y) {
                Node atTop = (high.isConstant(Double.POSITIVE_INFINITY) ? Node.of(0) : y.ge(high)).or(flag);
                Node atBottom = low.isConstant(Double.NEGATIVE_INFINITY) ? Node.of(0) : y.le(low);
                // With one point for both, the density and the tail can share their work.
                Node point = high.isConstant(Double.POSITIVE_INFINITY)
                        ? y
                        : y.toReal().min(high);
                Supplier<Node> otherwise = () -> builder.choose(
                        Type.REAL, atBottom, () -> base.logMass(MINUS_INFINITY, low), () -> base.logDensity(point));
                return builder.choose(Type.REAL, atTop, () -> base.logMass(point.toReal(), INFINITY), otherwise);
            }

            @Override
            Node draw() {
                Node reading = base.draw().toReal().max(low).min(high);
                return type() == Type.INT ? reading.toInt() : reading;
            }
        };
    }
}
