package org.kemiri.internal.dist.multivariate;

import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Tensor;

/**
 * A weighted sum of densities that are given as logs.
 *
 * @param terms each weight times its density, over {@code exp(shift)}
 */
public record WeightedSum(Tensor terms, Node total, Node shift) {
    /** Weights stay outside the exponentials, so that one of 0 keeps its derivative. Both vectors are read twice. */
    static WeightedSum of(Builder builder, Tensor weights, Tensor logDensities) {
        return of(builder, weights, weights, logDensities);
    }

    /** @param possible positive for the components whose densities set the shift, which include all that have weight */
    static WeightedSum of(Builder builder, Tensor weights, Tensor possible, Tensor logDensities) {
        Node never = Node.of(Double.NEGATIVE_INFINITY);
        Node largest = Reductions.max(
                builder,
                possible.zip(
                        Type.REAL,
                        logDensities,
                        (w, log) -> Node.select(w.gt(0), log, never).detached()));
        Node shift = Node.select(largest.isFinite(), largest, Node.of(0.0));
        Tensor densities = possible.zip(
                Type.REAL,
                logDensities,
                (w, log) -> Node.select(
                                w.gt(0), log.minus(shift), log.minus(shift).min(700))
                        .exp());
        Tensor terms = weights.zip(Type.REAL, densities, Node::times).copy(builder);
        return new WeightedSum(terms, Reductions.sum(builder, terms), shift);
    }

    /** The log density of the mixture, summed over the rows if {@code logDensities} is a matrix. */
    public static Node logDensity(Builder builder, String function, Tensor weights, Tensor logDensities) {
        Arguments call = new Arguments(builder, function);
        call.sameSize("the number of weights", weights.size(0), "of densities", Arguments.width(logDensities));
        Tensor checked = call.probability("weight", weights);
        Tensor logs = call.notNaN("log density", logDensities);
        return Reductions.sum(
                builder,
                Tensor.of(
                        Type.REAL,
                        Arguments.leading(logs),
                        (b, at) -> of(b, checked, Arguments.row(logs, at)).logDensity()));
    }

    Node logDensity() {
        return Node.select(total.eq(0), Node.of(Double.NEGATIVE_INFINITY), shift.plus(total.log()));
    }

    /** The share of each component, all 0 if none is possible. */
    Tensor responsibilities() {
        Node divisor = Node.select(total.eq(0).rarely(), Node.of(1.0), total);
        return terms.map(Type.REAL, term -> term.div(divisor));
    }
}
