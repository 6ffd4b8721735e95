package org.kemiri.internal.dist.multivariate;

import java.util.List;
import org.kemiri.internal.dist.StandardDraws;
import org.kemiri.internal.dist.StandardNormal;
import org.kemiri.internal.dist.Univariate;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Stable;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Tensor;
import org.kemiri.internal.transform.Structure;

/** The category between whose cut points a location plus logistic or normal noise falls. */
public record Ordinal(boolean logistic) implements MultivariateFamily {
    private static final Node ZERO = Node.of(0.0);

    /** Up to this, the product of two exponentials is finite. */
    private static final double OVERFLOWING = 300;

    @Override
    public Types types() {
        return new Types(
                "int, real, vector; int[], vector, vector|vector[]"
                        + (logistic ? "" : "; int[], real, vector|vector[]"),
                "real, vector => int");
    }

    @Override
    public void logDensity(Density density, Tensor y, List<Tensor> arguments) {
        Builder builder = density.builder();
        Arguments call = density.call();
        Tensor locations = arguments.get(0);
        Tensor cuts = check(call, arguments.get(1));
        Node last = Arguments.width(cuts);
        List<Node> observations = call.observations(List.of(y.sizes(), locations.sizes(), Arguments.leading(cuts)));
        boolean tallied = logistic && y.rank() == 1 && cuts.rank() == 1 && density.keepsAny();
        Tensor categories = tallied ? y.stored(builder) : y;
        Tensor.forEachIndex(builder, observations, at -> {
            Node category = call.category(categories.at(builder, at), last.plus(1));
            Node location = call.finite("the location", Tensor.scalar(locations.at(builder, at)))
                    .at(builder);
            if (density.keepsAny()) {
                Interval interval = Interval.of(builder, Arguments.row(cuts, at), category);
                density.add(logistic ? interval.logisticTails(location) : interval.normalMass(builder, location));
                if (logistic && !tallied) {
                    density.add(interval.logisticWidth());
                }
            }
        });
        if (tallied) {
            addWidths(density, categories, cuts);
        }
    }

    /** The term that does not read the location is needed only once for each category. */
    private static void addWidths(Density density, Tensor y, Tensor cuts) {
        Builder builder = density.builder();
        Node last = cuts.size(0);
        Variable counts = builder.buffer("counts", Type.REAL, last.plus(1), 0);
        builder.loop(
                y.size(0),
                n -> builder.addAt(counts, y.at(builder, n).minus(1).min(last).max(0), Node.of(1.0)));
        builder.loop(last.minus(1), k -> {
            Node gap = cuts.at(builder, k).minus(cuts.at(builder, k.plus(1)));
            density.add(builder.load(counts, k.plus(1)).times(Stable.log1mExp(gap)));
        });
    }

    private static Tensor check(Arguments call, Tensor cuts) {
        Sizes.atLeast(call.builder(), call.name(), "the number of cut points", Arguments.width(cuts), 1);
        return call.valid("cut points", Structure.ORDERED, call.finite("cut points", cuts));
    }

    /** The cut points around a category. One that is absent holds a finite stand-in, so that no branch is needed. */
    private record Interval(Node hasLower, Node lower, Node hasUpper, Node upper) {
        static Interval of(Builder builder, Tensor cuts, Node category) {
            Node count = cuts.size(0);
            return new Interval(
                    category.gt(0),
                    cuts.at(builder, category.minus(1).max(0)),
                    category.lt(count),
                    cuts.at(builder, category.min(count.minus(1))));
        }

        /**
         * The logistic mass of an interval is P(above lower) P(below upper) (1 - exp(lower - upper)), in which nothing
         * cancels. This is the log of the first two factors, which share one logarithm.
         */
        Node logisticTails(Node location) {
            Node above = location.minus(lower);
            Node below = upper.minus(location);
            Node first = hasLower.times(above.negate().exp());
            Node second = hasUpper.times(below.negate().exp());
            Node plain = first.plus(second).plus(first.times(second)).log1p().negate();
            Node apart = hasLower.times(Stable.logInvLogit(above)).plus(hasUpper.times(Stable.logInvLogit(below)));
            return Node.select(
                    above.lt(-OVERFLOWING).rarely(),
                    apart,
                    Node.select(below.lt(-OVERFLOWING).rarely(), apart, plain));
        }

        Node logisticWidth() {
            return Node.select(
                    hasLower.and(hasUpper), lower.minus(upper).expm1().negate().log(), ZERO);
        }

        /** An infinite limit would leave the SIMD kernels. Its stand-in cuts off under 1e-22 of either tail at the other limit. */
        Node normalMass(Builder builder, Node location) {
            Node far = Node.select(hasLower, lower, upper)
                    .minus(location)
                    .detached()
                    .abs()
                    .times(1.5)
                    .plus(10);
            return Univariate.checked(builder, new StandardNormal(), List.of())
                    .logMass(
                            Node.select(hasLower, lower.minus(location), far.negate()),
                            Node.select(hasUpper, upper.minus(location), far));
        }
    }

    @Override
    public Tensor draw(Arguments call, List<Tensor> arguments) {
        Tensor locations = call.finite("the location", arguments.get(0));
        Tensor cuts = check(call, arguments.get(1));
        List<Node> observations = call.observations(List.of(locations.sizes(), Arguments.leading(cuts)));
        return Tensor.of(Type.INT, observations, (builder, at) -> {
            Node latent = locations
                    .at(builder, at)
                    .plus(logistic ? StandardDraws.logistic(builder) : StandardDraws.normal(builder));
            return Reductions.sum(builder, Arguments.row(cuts, at).map(Type.INT, cut -> cut.lt(latent)))
                    .plus(1);
        });
    }
}
