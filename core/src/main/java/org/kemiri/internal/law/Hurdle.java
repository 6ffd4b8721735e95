package org.kemiri.internal.law;

import java.util.List;
import java.util.function.Consumer;
import org.kemiri.internal.dist.StandardDraws;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Stable;
import org.kemiri.internal.ir.Type;

/** Exactly 0 with some probability, which is its own argument, and otherwise a real number from another law. */
public record Hurdle(ScalarLaw rest) implements ScalarLaw {
    @Override
    public Type type() {
        return Type.REAL;
    }

    @Override
    public List<Integer> ranks() {
        return Parts.ranks(List.of(rest), 0);
    }

    @Override
    public boolean isCustom() {
        return rest.isCustom();
    }

    @Override
    public Marginal at(Builder builder, List<Operand> arguments) {
        Marginal base = Parts.at(rest, builder, arguments, 0);
        Operand chance = arguments.get(arguments.size() - 1);
        return new Marginal(builder) {
            @Override
            public Node admits(Node y) {
                return y.eq(0).or(base.admits(y));
            }

            @Override
            public void checkData(Consumer<Operand> origin) {
                if (chance.isData()) {
                    share(origin);
                }
                base.checkData(origin);
            }

            private Node share(Consumer<Operand> origin) {
                return Parts.probability(builder, "the probability of a hurdle", chance, origin);
            }

            @Override
            public Node logDensity(Node y) {
                Node share = share(unused -> {});
                return builder.choose(
                        Type.REAL,
                        y.eq(0),
                        share::log,
                        () -> Stable.log1m(share).plus(base.logDensity(y)));
            }

            @Override
            Node draw() {
                return builder.choose(
                        Type.REAL,
                        StandardDraws.uniform(builder).lt(share(unused -> {})),
                        () -> Node.of(0.0),
                        base::draw);
            }
        };
    }
}
