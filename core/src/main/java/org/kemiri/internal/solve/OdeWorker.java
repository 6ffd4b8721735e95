package org.kemiri.internal.solve;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Function;
import org.kemiri.internal.ir.Routine.Operands;

/**
 * Runs an {@link OdeSolver}. The vector that it integrates holds the state, and then a block of sensitivities for each
 * input that needs an adjoint: the active arguments, the initial state, the initial time.
 */
final class OdeWorker extends SolverRun implements OdeSystem {
    private static final int INITIAL = 0;
    private static final int START = 1;
    private static final int TIMES = 2;
    private static final int SETTINGS = 3;

    private final OdeSolver.Method method;
    private @Nullable OdeStepper integrator;
    private double[] vector = {};
    private double[] jump = {};
    private int states;
    private int size;

    /** For a small system, the code of {@link #rate} and the positions of the active arguments that it was made for. */
    private Function.@Nullable Derived rates;

    private int[] ratesActive = {};

    OdeWorker(OdeSolver.Method method, String function, int inputCount) {
        super(function, SETTINGS + 1, inputCount);
        this.method = method;
    }

    private void prepare(Operands operands) {
        states = operands.input(INITIAL).length;
        prepare(operands, 1 + states);
        long blocks = 1L + activeCount + (operands.isActive(INITIAL) ? states : 0) + (operands.isActive(START) ? 1 : 0);
        if (blocks * states * Math.max(operands.input(TIMES).length, 16) > 500_000_000) {
            throw Failure.exhausted(name + " has too many states and parameters to hold their sensitivities");
        }
        size = (int) blocks * states;
        vector = vector.length < size ? new double[size] : vector;
        jump = jump.length < states ? new double[states] : jump;
    }

    @Override
    public void forward(Operands operands) {
        prepare(operands);
        boolean resized = integrator == null || integrator.states != states || integrator.size != size;
        if (resized || !Arrays.equals(active, 0, activeCount, ratesActive, 0, ratesActive.length)) {
            deriveRates();
        }
        if (integrator == null || resized) {
            integrator = method == OdeSolver.Method.STIFF
                    ? new BackwardDifferences(this, states, size)
                    : new DormandPrince(this, states, size);
        }
        Buffer times = operands.input(TIMES);
        double[] settings = operands.input(SETTINGS).reals;
        double start = operands.input(START).reals[0];
        setInitialVector(operands, start);
        integrator.start(start, times.reals[times.length - 1], vector, settings[0], settings[1]);

        boolean featureless = switches().isFeatureless(start);
        int extra = size - states;
        double[] solution = operands.output(0).resize(times.length * states).reals;
        double[] sensitivities = operands.output(1).resize(times.length * extra).reals;
        for (int i = 0, later = 0; i < times.length; i++) {
            while (later < times.length - 1 && times.reals[later] <= times.reals[i]) {
                later++;
            }
            // Where nothing moves, steps grow without bound. This ends one inside every interval between outputs.
            double limit =
                    featureless ? integrator.endTime : times.reals[i] + (times.reals[later] - times.reals[i]) / 2;
            OdeStepper.Outcome outcome = integrator.advance(times.reals[i], limit, (long) settings[2], vector);
            if (outcome != OdeStepper.Outcome.REACHED) {
                throw failure(outcome, integrator.time, times.reals[i], (long) settings[2]);
            }
            System.arraycopy(vector, 0, solution, i * states, states);
            System.arraycopy(vector, states, sensitivities, i * extra, extra);
        }
    }

    private void deriveRates() {
        ratesActive = Arrays.copyOf(active, activeCount);
        List<Integer> positions = Arrays.stream(ratesActive).boxed().toList();
        rates = SensitivityRates.suits(states, size)
                ? function().derive(new SensitivityRates(states, size, positions))
                : null;
    }

    private void setInitialVector(Operands operands, double start) {
        Arrays.fill(vector, 0, size, 0);
        System.arraycopy(operands.input(INITIAL).reals, 0, vector, 0, states);
        for (int i = 0; operands.isActive(INITIAL) && i < states; i++) {
            vector[(1 + activeCount + i) * states + i] = 1;
        }
        moveTo(start, vector, 0);
        double[] rate = evaluate();
        for (int i = 0; i < states; i++) {
            if (!Double.isFinite(rate[i])) {
                throw new Failure(
                        Check.REJECT,
                        "element " + (i + 1) + " of " + name + " is " + rate[i] + " at the initial state");
            } else if (operands.isActive(START)) {
                vector[size - states + i] = -rate[i];
            }
        }
    }

    private Failure failure(OdeStepper.Outcome outcome, double time, double target, long maxSteps) {
        String reason = outcome == OdeStepper.Outcome.STALLED
                ? "the step size vanished, as it does where a solution blows up or a rate is NaN"
                : "it took " + maxSteps + " steps; "
                        + (method == OdeSolver.Method.STIFF
                                ? "a Stan program can raise that limit or the tolerances"
                                : "try the stiff solver, or in a Stan program raise that limit");
        return new Failure(
                Check.LIMIT, "the ODE " + name + " stopped at time " + time + ", short of " + target + ": " + reason);
    }

    @Override
    public void backward(Operands operands) {
        prepare(operands);
        Buffer times = operands.input(TIMES);
        double[] adjoints = operands.outputAdjoint(0);
        double[] sensitivities = operands.output(1).reals;
        double[] timeAdjoints = operands.inputAdjoint(TIMES);
        int columns = size / states - 1;
        Arrays.fill(vector, 0, columns, 0);
        for (int i = 0; i < times.length; i++) {
            for (int column = 0; column < columns; column++) {
                vector[column] += dot(adjoints, i * states, sensitivities, (i * columns + column) * states);
            }
            if (timeAdjoints != null) {
                moveTo(times.reals[i], operands.output(0).reals, i * states);
                timeAdjoints[i] += dot(adjoints, i * states, evaluateQuietly(), 0);
            }
        }
        addToArguments(operands, vector, 0);
        double[] initialAdjoints = operands.inputAdjoint(INITIAL);
        for (int i = 0; initialAdjoints != null && i < states; i++) {
            initialAdjoints[i] += vector[activeCount + i];
        }
        double[] startAdjoint = operands.inputAdjoint(START);
        if (startAdjoint != null) {
            startAdjoint[0] += vector[columns - 1];
        }
    }

    @Override
    public void rate(double time, double[] at, double[] rate) {
        moveTo(time, at, 0);
        if (rates != null) {
            rates.run(at, rate);
        } else if (size == states) {
            System.arraycopy(evaluate(), 0, rate, 0, states);
        } else {
            rateByGradients(at, rate);
        }
    }

    private void rateByGradients(double[] at, double[] rate) {
        for (int i = 0; i < states; i++) {
            double[] gradient = gradient(i);
            rate[i] = results()[i];
            for (int column = 0, block = states; block < size; column++, block += states) {
                rate[block + i] = dot(gradient, 1, at, block) + (column < activeCount ? gradient[active[column]] : 0);
            }
        }
    }

    @Override
    public void jacobian(double time, double[] at, double[] jacobian) {
        moveTo(time, at, 0);
        for (int i = 0; i < states; i++) {
            System.arraycopy(gradient(i), 1, jacobian, i * states, states);
        }
    }

    @Override
    public double firstSwitch(double from, double to, double[] at) {
        moveTo(from, at, 0);
        return switches().first(from, to);
    }

    @Override
    public void cross(double time, double[] at) {
        if (activeCount == 0) {
            return;
        }
        moveTo(time, at, 0);
        System.arraycopy(evaluateQuietly(), 0, jump, 0, states);
        moveAlong(Math.nextUp(time));
        double[] after = evaluateQuietly();
        for (int i = 0; i < states; i++) {
            jump[i] -= after[i];
        }
        for (int column = 0; column < activeCount; column++) {
            double drift = switches().drift(time, active[column]);
            for (int i = 0; drift != 0 && i < states; i++) {
                at[(1 + column) * states + i] += drift * jump[i];
            }
        }
    }

    private void moveTo(double time, double[] values, int offset) {
        double[] point = point();
        point[0] = time;
        for (int i = 0; i < states; i++) {
            point[1 + i] = values[offset + i];
        }
    }

    private double dot(double[] left, int leftOffset, double[] right, int rightOffset) {
        double sum = 0;
        for (int i = 0; i < states; i++) {
            sum += left[leftOffset + i] * right[rightOffset + i];
        }
        return sum;
    }
}
