package org.kemiri.internal.solve;

import java.util.List;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Node;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.tensor.Tensor;

/** Solves a square system of equations. Derivatives come from the implicit function theorem. */
public record AlgebraicSolver(String function, int inputCount) implements Routine {
    /** Stan's defaults. */
    public static final Node TOLERANCE = Node.of(1e-6);

    public static final Node MAX_STEPS = Node.of(1000);

    private static final int GUESS = 0;
    private static final int SETTINGS = 1;

    /**
     * A root near the guess, as precise as rounding allows. If none is found, the point is rejected.
     *
     * @param residual its operands are the unknowns, and then its arguments
     */
    public static Tensor solve(Builder builder, Callback residual, Tensor guess, Node tolerance, Node maxSteps) {
        List<Tensor> inputs = List.of(
                Callback.finite(builder, "the initial guess", guess), Callback.settings(builder, tolerance, maxSteps));
        Variable root = Variable.buffer("root", Type.REAL, Variable.Scope.LOCAL);
        residual.call(builder, AlgebraicSolver::new, List.of(guess), inputs, List.of(root));
        return Tensor.packed(root, guess.sizes());
    }

    @Override
    public String name() {
        return "solveEquations";
    }

    @Override
    public Worker newWorker() {
        return new Search(function, inputCount);
    }

    private static final class Search extends SolverRun implements RootFinder.Equations {
        private RootFinder finder = new RootFinder(this, 0);
        private double[] unknowns = {};
        private double[] weights = {};

        Search(String function, int inputCount) {
            super(function, SETTINGS + 1, inputCount);
        }

        private void startAt(Operands operands, double[] start) {
            int size = operands.input(GUESS).length;
            prepare(operands, size);
            if (unknowns.length != size) {
                finder = new RootFinder(this, size);
                unknowns = new double[size];
                weights = new double[size];
            }
            System.arraycopy(start, 0, unknowns, 0, size);
        }

        @Override
        public void forward(Operands operands) {
            startAt(operands, operands.input(GUESS).reals);
            double[] settings = operands.input(SETTINGS).reals;
            RootFinder.Outcome outcome = unknowns.length == 0
                    ? RootFinder.Outcome.SOLVED
                    : finder.solve(unknowns, settings[0], (long) settings[1]);
            if (outcome != RootFinder.Outcome.SOLVED) {
                String reason = outcome == RootFinder.Outcome.STALLED ? "no step reduces it" : "the steps ran out";
                throw new Failure(
                        Check.LIMIT,
                        "found no root of " + name + ": the residual is " + finder.residualNorm() + ", and " + reason
                                + "; try another initial guess");
            }
            System.arraycopy(unknowns, 0, operands.output(0).resize(unknowns.length).reals, 0, unknowns.length);
        }

        @Override
        public void backward(Operands operands) {
            startAt(operands, operands.output(0).reals);
            if (unknowns.length == 0) {
                return;
            }
            for (int i = 0; i < weights.length; i++) {
                weights[i] = -operands.outputAdjoint(0)[i];
            }
            finder.solveTransposed(unknowns, weights);
            double[] adjoints = pullBack(weights);
            for (int i = 0; i < activeCount; i++) {
                adjoints[i] = adjoints[active[i]];
            }
            addToArguments(operands, adjoints, 0);
        }

        @Override
        public void residual(double[] at, double[] residual) {
            System.arraycopy(at, 0, point(), 0, at.length);
            System.arraycopy(evaluate(), 0, residual, 0, at.length);
        }

        @Override
        public boolean tryResidual(double[] at, double[] residual) {
            try {
                residual(at, residual);
                return true;
            } catch (Failure failure) {
                if (failure.kind() == Check.FATAL) {
                    throw failure;
                }
                return false;
            }
        }

        @Override
        public void jacobian(double[] at, double[] jacobian) {
            System.arraycopy(at, 0, point(), 0, at.length);
            for (int i = 0; i < at.length; i++) {
                System.arraycopy(gradient(i), 0, jacobian, i * at.length, at.length);
            }
        }
    }
}
