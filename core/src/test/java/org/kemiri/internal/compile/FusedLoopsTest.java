package org.kemiri.internal.compile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.kemiri.NdArray;
import org.kemiri.Values;
import org.kemiri.internal.autodiff.ChainRule;
import org.kemiri.internal.compile.Compilation.Task;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Special;
import org.kemiri.internal.ir.Stable;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.runtime.Frame;
import org.kemiri.internal.simd.KernelChoice;
import org.kemiri.internal.simd.LongJob;
import org.kemiri.internal.tensor.Inputs;
import org.kemiri.internal.tensor.Outputs;
import org.kemiri.internal.tensor.Tensor;

/** Other tests hold the plain form against independent answers; these hold the fused form against it. */
class FusedLoopsTest {
    private interface Row {
        Node term(Builder builder, Node a, Node z);
    }

    /** The data are positive, so each of these is infinite or fails a check in the padding, where they are 0. */
    private static final List<Row> ROWS = List.of(
            (builder, a, z) -> Stable.logInvLogit(z.log()),
            (builder, a, z) -> Stable.log1pExp(z.reciprocal()),
            (builder, a, z) -> Stable.logInvLogit(z.log()).minus(Stable.log1pExp(z.log())),
            (builder, a, z) -> z.reciprocal().square().log1p(),
            (builder, a, z) -> z.reciprocal().negate().exp().plus(z.sqrt()).plus(Special.LGAMMA.of(z)),
            (builder, a, z) -> Node.select(
                    z.lt(1).or(z.gt(2).and(a.gt(0))), z.log(), z.min(a).abs()),
            (builder, a, z) -> Special.LOG_PHI.of(z.log()).plus(Special.PHI.of(z)),
            (builder, a, z) -> z.minus(1).max(Node.of(0.0)).scale(z.log()),
            (builder, a, z) -> checked(builder, z.gt(0), z),
            (builder, a, z) -> checked(builder, z.reciprocal().lt(1e6), z),
            (builder, a, z) -> checked(builder, z.log().isFinite(), z),
            (builder, a, z) -> checked(builder, z.div(z).isNaN().not(), z),
            (builder, a, z) -> checked(builder, z.gt(a.times(1e-3)).and(z.ne(0)), z));

    private static Node checked(Builder builder, Node condition, Node z) {
        builder.require(condition, "no");
        return z.log();
    }

    @ParameterizedTest
    @ValueSource(ints = {41, 64, 515})
    void everyWidthGivesThePlainBitsAtOrdinaryAndExtremePoints(int n) {
        for (Row row : ROWS) {
            Binding binding = bind(row, n);
            double[][] positions = {{0.7}, {1e-120}, {1e200}, {0}, {-1}, {Double.NaN}};
            Densities.assertFormsAgree(binding, "row " + ROWS.indexOf(row), positions);
            Densities.assertFormsAgree(binding, ChainRule.CAREFUL, "careful row " + ROWS.indexOf(row), positions);
        }
    }

    @Test
    void trialsOfTheFusedFormChangeNoResult() {
        Binding binding = bind(ROWS.get(0), 41);
        var code = Densities.tiered(binding.fastGradient(Task.DENSITY), ChainRule.PLAIN);
        Frame frame = binding.frame(line -> {}, false);
        Runnable racing = code.link(frame);
        Runnable plain = code.form(0).link(frame);
        new LongJob(Long.MAX_VALUE).run(() -> {
            for (int i = 1; i <= 1000; i++) {
                double[] position = {0.01 * i};
                assertThat(Densities.outcome(frame, racing, position))
                        .isEqualTo(Densities.outcome(frame, plain, position));
            }
        });
    }

    @Test
    void oneThreadsChoiceOfKernelsReachesNoOther() {
        KernelChoice.useVectorAlgebra(true);
        new LongJob(7).run(() -> {
            assertThat(LongJob.expectedGradients(0)).isEqualTo(7);
            assertThat(CompletableFuture.supplyAsync(
                                    () -> List.of(LongJob.expectedGradients(0), KernelChoice.usesVectorAlgebra()),
                                    task -> new Thread(task).start())
                            .join())
                    .isEqualTo(List.of(0L, KernelChoice.isForced()));
        });
        assertThat(LongJob.expectedGradients(0)).isZero();

        Binding binding = bind(ROWS.get(0), 41);
        binding.fastGradient(Task.DENSITY).link(binding.frame(line -> {}, false));
        assertThat(KernelChoice.usesVectorAlgebra())
                .as("for a model that has not run")
                .isEqualTo(KernelChoice.isForced());
    }

    private static Binding bind(Row row, int n) {
        var source = Densities.source(bind -> {
            List<Node> length =
                    List.of(Inputs.data(bind, "N", Type.INT, List.of()).at(bind));
            Tensor x = Inputs.data(bind, "x", Type.REAL, length);
            Tensor q = new Outputs(bind).coordinates("q", List.of(Node.of(1)), 0);
            return builder -> {
                Node a = q.at(builder, Node.of(0));
                builder.loop(
                        x.size(0), i -> builder.add(Variable.TARGET, row.term(builder, a, a.times(x.at(builder, i)))));
            };
        });
        Values data = Values.empty()
                .with("N", NdArray.of(n))
                .with("x", NdArray.of(new Random(n).doubles(n, 0.1, 4).toArray()));
        return new Binding(new Compilation(source, Set.of()), null, "test", data, 0, line -> {});
    }
}
