package org.kemiri.internal.model.builtin;

import org.kemiri.internal.dist.multivariate.WeightedSum;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.tensor.HypergeometricSeries;
import org.kemiri.internal.tensor.Reductions;
import org.kemiri.internal.tensor.Shapes;
import org.kemiri.internal.tensor.Sizes;
import org.kemiri.internal.tensor.Sorting;
import org.kemiri.internal.tensor.Tensor;

/** Reductions of containers, and sorting. */
final class Statistics implements Section {
    @Override
    public String table() {
        return """
            sum prod min max: S[] => S; M => real
            mean variance sd log_sum_exp: real[] => real; M => real
            norm1 norm2: vector|row_vector|real[] => real
            dot_self: V => real
            dot_product: vector|row_vector, vector|row_vector => real; real[], real[] => real
            distance squared_distance: vector|row_vector, vector|row_vector => real
            squared_distance: real, real => real
            rows_dot_product: M, M => vector
            rows_dot_self: M => vector
            columns_dot_product: M, M => row_vector
            columns_dot_self: M => row_vector
            softmax log_softmax: vector => vector
            log_mix: vector|row_vector|real[], vector|row_vector|real[]|vector[]|row_vector[] => real
            cumulative_sum sort_asc sort_desc: V => V; S[] => S[]
            sort_indices_asc sort_indices_desc: V => int[]; S[] => int[]
            rank: V, int => int; S[], int => int
            quantile: data vector|row_vector|real[], data real => real; data vector|row_vector|real[], data real[] => real[]
            hypergeometric_3F2 hypergeometric_pFq: vector|row_vector|real[], vector|row_vector|real[], real => real
            """;
    }

    @Override
    public Tensor value(Call call) {
        Builder builder = call.builder();
        String name = call.name();
        Tensor x = call.get(0);
        return switch (name) {
            case "rows_dot_product" -> Reductions.rowDots(builder, name, call.matrix(0), call.matrix(1));
            case "rows_dot_self" -> Reductions.rowSums(Reductions.squares(call.matrix(0)));
            case "columns_dot_product" -> {
                Sizes.same(builder, name, x, call.get(1));
                yield Reductions.rowDots(
                        builder, name, Shapes.transpose(call.matrix(0)), Shapes.transpose(call.matrix(1)));
            }
            case "columns_dot_self" -> Reductions.rowSums(Reductions.squares(Shapes.transpose(call.matrix(0))));
            case "softmax" -> Reductions.softmax(builder, x);
            case "log_softmax" -> Reductions.logSoftmax(builder, x);
            case "cumulative_sum" -> Reductions.cumulativeSum(builder, x);
            case "sort_asc", "sort_desc" -> Sorting.sort(builder, name, x, name.endsWith("desc"));
            case "sort_indices_asc", "sort_indices_desc" ->
                Sorting.order(builder, name, x, name.endsWith("desc")).map(call.elementType(), i -> i.plus(1));
            case "quantile" -> Sorting.quantiles(builder, name, x, call.get(1));
            default -> Tensor.scalar(scalar(call, builder, name, x));
        };
    }

    private static Node scalar(Call call, Builder builder, String name, Tensor x) {
        return switch (name) {
            case "sum" -> Reductions.sum(builder, x);
            case "prod" -> Reductions.product(builder, x);
            case "min", "max" -> {
                if (call.type(0).isIntegral()) {
                    Sizes.atLeast(builder, name, "the number of integers", x.length(), 1);
                }
                yield name.equals("min") ? Reductions.min(builder, x) : Reductions.max(builder, x);
            }
            case "mean" -> Reductions.mean(builder, name, x);
            case "variance" -> Reductions.variance(builder, name, x);
            case "sd" -> Reductions.root(Reductions.variance(builder, name, x));
            case "log_sum_exp" -> Reductions.logSumExp(builder, x);
            case "norm1" -> Reductions.sum(builder, x.map(x.type(), Node::abs));
            case "norm2" -> Reductions.root(Reductions.sumOfSquares(builder, x));
            case "dot_self" -> Reductions.sumOfSquares(builder, x);
            case "dot_product" -> Reductions.dot(builder, name, x, call.get(1));
            case "distance" -> Reductions.root(Reductions.squaredDistance(builder, name, x, call.get(1)));
            case "squared_distance" -> Reductions.squaredDistance(builder, name, x, call.get(1));
            case "log_mix" -> WeightedSum.logDensity(builder, name, x, call.get(1));
            case "rank" -> Sorting.rank(builder, name, x, call.scalar(1));
            case "hypergeometric_3F2", "hypergeometric_pFq" -> {
                if (name.endsWith("3F2")) {
                    Sizes.equal(builder, name, "the size of a", x.size(0), "what it takes", Node.of(3));
                    Sizes.equal(builder, name, "the size of b", call.get(1).size(0), "what it takes", Node.of(2));
                }
                yield HypergeometricSeries.sum(builder, name, x, call.get(1), call.scalar(2));
            }
            default -> throw call.unknown();
        };
    }
}
