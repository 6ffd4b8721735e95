package org.kemiri.internal.solve;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.kemiri.internal.autodiff.ChainRule;
import org.kemiri.internal.autodiff.Differentiate;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Function;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Rewriter;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.pass.Simplify;

/**
 * Turns the function of a small ODE into straight-line code for {@link OdeSystem#rate}. It holds a gradient for each
 * state, and the compiler then shares what those have in common.
 *
 * @param size of the vector that is integrated
 * @param active the positions of the arguments whose sensitivities come first
 */
record SensitivityRates(int states, int size, List<Integer> active) implements Function.Derivation {
    private static final int MOST_STATES = 8;
    private static final int MOST_PRODUCTS = 600;

    /** Whether the code is short enough to pay for its compilation. */
    static boolean suits(int states, int size) {
        return size > states && states <= MOST_STATES && (long) states * size <= MOST_PRODUCTS;
    }

    /** The plain code lets every partial derivative that is not finite spoil the first column of sensitivities. */
    @Override
    public boolean needsCare(double[] output) {
        return !Buffer.areFinite(output, 2 * states) && Buffer.areFinite(output, states);
    }

    @Override
    public Block apply(Block function, boolean careful) {
        ChainRule rule = careful ? ChainRule.CAREFUL : ChainRule.PLAIN;
        return Builder.procedure(builder -> {
            for (int state = 0; state < states; state++) {
                rates(builder, state, gradient(function, state, rule), careful);
            }
        });
    }

    private static Block gradient(Block function, int state, ChainRule rule) {
        Variable results = local("results");
        Block rate = Builder.procedure(builder -> {
            new Inliner(builder, Map.of(Function.RESULTS, results)).inline(function);
            builder.add(Variable.TARGET, builder.load(results, Node.of(state)));
        });
        return Differentiate.gradient(Simplify.apply(rate), Function.ARGUMENTS, rule);
    }

    private void rates(Builder builder, int state, Block gradientOfRate, boolean careful) {
        Variable gradient = local("partials");
        new Inliner(builder, Map.of(Variable.GRADIENT, gradient)).inline(gradientOfRate);
        builder.store(Function.OUTPUT, Node.of(state), builder.get(Variable.TARGET));
        List<Node> inStates = new ArrayList<>();
        for (int k = 0; k < states; k++) {
            inStates.add(builder.load(gradient, Node.of(1 + k)));
        }
        Node inOtherColumns = Node.of(0.0);
        for (int column = 1; column < active.size() && !careful; column++) {
            inOtherColumns = inOtherColumns.plus(builder.load(gradient, Node.of(active.get(column))));
        }
        Node zeroOrNaN = inOtherColumns.minus(inOtherColumns);
        for (int column = 0, block = states; block < size; column++, block += states) {
            Node sum = column < active.size() ? builder.load(gradient, Node.of(active.get(column))) : Node.of(0.0);
            for (int k = 0; k < states; k++) {
                sum = sum.plus(inStates.get(k).times(builder.load(Function.INPUT, Node.of(block + k))));
            }
            builder.store(Function.OUTPUT, Node.of(block + state), column == 0 ? sum.plus(zeroOrNaN) : sum);
        }
    }

    private static Variable local(String name) {
        return Variable.buffer(name, Type.REAL, Variable.Scope.LOCAL);
    }

    private static final class Inliner extends Rewriter {
        private final Map<Variable, Variable> names;

        Inliner(Builder builder, Map<Variable, Variable> names) {
            super(builder);
            this.names = names;
        }

        void inline(Block procedure) {
            block(procedure);
        }

        @Override
        protected Variable variable(Variable old) {
            return names.getOrDefault(old, old);
        }
    }
}
