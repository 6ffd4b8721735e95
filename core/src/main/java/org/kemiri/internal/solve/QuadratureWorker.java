package org.kemiri.internal.solve;

import java.util.Arrays;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Routine.Operands;

/**
 * Runs a {@link Quadrature}, cutting the range at the integrand's {@link Switches}. Its output is the integral, and then
 * the derivative in each active argument.
 */
final class QuadratureWorker extends SolverRun implements TanhSinh.Integrand {
    private static final int LOWER = 0;
    private static final int UPPER = 1;
    private static final int SETTINGS = 2;

    /** How far towards an infinite limit switches are sought. */
    private static final double HORIZON = 1e12;

    /**
     * A search for switches in so many cells. More than its most are taken for those of a series or of rounding, and
     * then none is used.
     */
    private enum Scan {
        NONE(0, 0),
        QUICK(16, 32),
        THOROUGH(4096, 10_000);

        final int cells;
        final int mostCuts;

        Scan(int cells, int mostCuts) {
            this.cells = cells;
            this.mostCuts = mostCuts;
        }
    }

    private TanhSinh rule = new TanhSinh(this, 1);
    private double[] cuts = new double[8];
    private int cutCount;

    /** The range in hand, which lies on one side of 0. */
    private double lower;

    private double upper;

    QuadratureWorker(String function, int inputCount) {
        super(function, SETTINGS + 1, inputCount);
    }

    @Override
    public void forward(Operands operands) {
        prepare(operands, 2);
        int size = 1 + activeCount;
        rule = rule.totals().length == size ? rule : new TanhSinh(this, size);
        double from = operands.input(LOWER).reals[0];
        double to = operands.input(UPPER).reals[0];
        double[] totals = operands.output(0).resize(size).reals;
        Arrays.fill(totals, 0, size, 0);
        // Integrands often have a kink or a pole at 0, and nodes crowd only towards the limits.
        boolean straddles = from < 0 && to > 0;
        for (lower = from; lower < to; lower = upper) {
            upper = straddles && lower < 0 ? 0 : to;
            integrate(operands.input(SETTINGS).reals[0], from, to);
            for (int i = 0; i < size; i++) {
                totals[i] += rule.totals()[i];
            }
            for (int i = 0; i < cutCount; i++) {
                addMovingJump(cuts[i], totals);
            }
        }
        if (straddles && activeCount > 0) {
            addMovingJumpAtZero(totals);
        }
    }

    private void integrate(double tolerance, double from, double to) {
        boolean finite = sumPieces(Scan.QUICK, tolerance);
        if (!finite && cutCount > 0) {
            // A piece may lie wholly where the integrand has faded and its formula overflows.
            finite = sumPieces(Scan.NONE, tolerance);
        } else if (finite && rule.firstInaccurate() >= 0) {
            finite = sumPieces(Scan.THOROUGH, tolerance);
        }
        if (!finite || rule.firstInaccurate() >= 0) {
            String reason = !finite
                    ? "it is not finite at " + point()[0]
                    : (rule.firstInaccurate() == 0 ? "the integral" : "its derivative in an argument")
                            + " does not meet the tolerance; split the range at any pole, and use xc near a singular limit";
            throw new Failure(Check.LIMIT, "cannot integrate " + name + " from " + from + " to " + to + ": " + reason);
        }
    }

    /** False if the integrand is not finite somewhere. */
    private boolean sumPieces(Scan scan, double tolerance) {
        findCuts(scan);
        rule.start(lower, upper, tolerance);
        for (int i = 0; i <= cutCount; i++) {
            double from = i == 0 ? lower : Math.nextUp(cuts[i - 1]);
            double to = i == cutCount ? upper : cuts[i];
            if (from < to && !rule.add(from, to)) {
                return false;
            }
        }
        return true;
    }

    private void findCuts(Scan scan) {
        cutCount = 0;
        for (int cell = 0; cell < scan.cells; cell++) {
            double end = across((cell + 1.0) / scan.cells);
            for (double x = across((double) cell / scan.cells); x < end; x = Math.nextUp(x)) {
                x = switches().first(x, end);
                if (x == end) {
                    break;
                } else if (cutCount == scan.mostCuts) {
                    cutCount = 0;
                    return;
                }
                cuts = cutCount < cuts.length ? cuts : Arrays.copyOf(cuts, 2 * cutCount);
                cuts[cutCount++] = x;
            }
        }
    }

    /** The point at a share of the range, kept off the limits, where an integrand often has a case of its own. */
    private double across(double share) {
        double inner = Math.max(1e-13, Math.min(share, 1 - 1e-13));
        if (Double.isInfinite(upper)) {
            return lower + Math.expm1(inner * Math.log(HORIZON));
        } else if (Double.isInfinite(lower)) {
            return upper - Math.expm1((1 - inner) * Math.log(HORIZON));
        }
        return lower + inner * (upper - lower);
    }

    /** The scans keep off 0, but a jump that an argument moves may lie just there. */
    private void addMovingJumpAtZero(double[] totals) {
        double cut = switches().first(-Double.MIN_NORMAL, Double.MIN_NORMAL);
        if (cut < Double.MIN_NORMAL) {
            addMovingJump(cut, totals);
        }
    }

    /** Leibniz's term for a jump whose position depends on the arguments. */
    private void addMovingJump(double cut, double[] totals) {
        for (int i = 0; i < activeCount; i++) {
            double drift = switches().drift(cut, active[i]);
            if (drift != 0) {
                double jump = valueAt(cut) - valueAt(Math.nextUp(cut));
                totals[1 + i] += Double.isFinite(jump) ? drift * jump : 0;
            }
        }
    }

    private double valueAt(double x) {
        moveAlong(x);
        return evaluateQuietly()[0];
    }

    @Override
    void moveAlong(double x) {
        point()[0] = x;
        point()[1] = TanhSinh.complement(lower, upper, x);
    }

    @Override
    public void backward(Operands operands) {
        prepare(operands, 2);
        double[] adjoints = operands.outputAdjoint(0);
        double adjoint = adjoints[0];
        for (int limit = LOWER; limit <= UPPER; limit++) {
            double[] limitAdjoint = operands.inputAdjoint(limit);
            double x = operands.input(limit).reals[0];
            if (limitAdjoint != null && Double.isFinite(x)) {
                point()[0] = x;
                point()[1] = 0;
                limitAdjoint[0] += (limit == LOWER ? -adjoint : adjoint) * evaluateQuietly()[0];
            }
        }
        for (int i = 1; i <= activeCount; i++) {
            adjoints[i] = adjoint * operands.output(0).reals[i];
        }
        addToArguments(operands, adjoints, 1);
    }

    @Override
    public void evaluate(double x, double complement, double[] values) {
        point()[0] = x;
        point()[1] = complement;
        if (activeCount == 0) {
            values[0] = evaluate()[0];
            return;
        }
        double[] gradient = gradient(0);
        values[0] = results()[0];
        for (int i = 0; i < activeCount; i++) {
            values[1 + i] = gradient[active[i]];
        }
    }
}
