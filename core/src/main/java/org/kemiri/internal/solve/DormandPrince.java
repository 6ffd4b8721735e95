package org.kemiri.internal.solve;

/**
 * The explicit Runge-Kutta pair of orders 5 and 4 of Dormand and Prince (1980), with its continuous
 * extension of order 4 (Hairer, Norsett and Wanner, Solving ODEs I, sections II.5 and II.6).
 */
final class DormandPrince extends OdeStepper {
    private double[] current;
    private double[] previous;
    private double[] first;
    private final double[] second;
    private final double[] third;
    private final double[] fourth;
    private final double[] fifth;
    private final double[] sixth;

    /** The rate at the current point, which is also the first stage of the next step. */
    private double[] last;

    private double lastStep;
    private boolean retrying;

    DormandPrince(OdeSystem system, int states, int size) {
        super(system, states, size);
        current = new double[size];
        previous = new double[size];
        first = new double[size];
        second = new double[size];
        third = new double[size];
        fourth = new double[size];
        fifth = new double[size];
        sixth = new double[size];
        last = new double[size];
    }

    @Override
    void begin(double[] initial) {
        System.arraycopy(initial, 0, current, 0, size);
        retrying = false;
        system.rate(time, current, last);
        step = firstStep(current, last, 5);
    }

    @Override
    double[] vector() {
        return current;
    }

    @Override
    void attempt(double end) {
        swap();
        double h = end - time;
        stages(h, end);
        double error = error(h);
        // NaN counts as a large error, since a shorter step may stay inside the function's domain.
        double growth = Double.isNaN(error) ? 0 : 0.87 * inverseFifthRoot(error);
        step = Math.min(h, step) * Math.max(0.2, Math.min(growth, retrying ? 1 : 10));
        retrying = !(error <= 1);
        if (retrying) {
            swap();
        } else {
            time = end;
            lastStep = h;
        }
    }

    /** Up to 8% too high, as a number's bits are nearly its logarithm. The next step waits for it, and needs no more. */
    private static double inverseFifthRoot(double x) {
        long one = Double.doubleToRawLongBits(1);
        return Double.longBitsToDouble(one - (rank(x) - one) / 5);
    }

    private void swap() {
        double[] spare = previous;
        previous = current;
        current = spare;
        spare = first;
        first = last;
        last = spare;
    }

    private void stages(double h, double end) {
        double[] y = previous;
        double[] at = current;
        double[] k1 = first;
        double[] k2 = second;
        double[] k3 = third;
        double[] k4 = fourth;
        double[] k5 = fifth;
        double[] k6 = sixth;
        for (int i = 0; i < size; i++) {
            at[i] = y[i] + h * (0.2 * k1[i]);
        }
        system.rate(time + 0.2 * h, at, k2);
        for (int i = 0; i < size; i++) {
            at[i] = y[i] + h * (3 / 40.0 * k1[i] + 9 / 40.0 * k2[i]);
        }
        system.rate(time + 0.3 * h, at, k3);
        for (int i = 0; i < size; i++) {
            at[i] = y[i] + h * (44 / 45.0 * k1[i] - 56 / 15.0 * k2[i] + 32 / 9.0 * k3[i]);
        }
        system.rate(time + 0.8 * h, at, k4);
        for (int i = 0; i < size; i++) {
            double early = 19372 / 6561.0 * k1[i] - 25360 / 2187.0 * k2[i] + 64448 / 6561.0 * k3[i];
            at[i] = y[i] + h * (early - 212 / 729.0 * k4[i]);
        }
        system.rate(time + 8 / 9.0 * h, at, k5);
        for (int i = 0; i < size; i++) {
            double early = 9017 / 3168.0 * k1[i] - 355 / 33.0 * k2[i] + 46732 / 5247.0 * k3[i];
            at[i] = y[i] + h * (early + 49 / 176.0 * k4[i] - 5103 / 18656.0 * k5[i]);
        }
        system.rate(end, at, k6);
        for (int i = 0; i < size; i++) {
            double early = 35 / 384.0 * k1[i] + 500 / 1113.0 * k3[i] + 125 / 192.0 * k4[i];
            at[i] = y[i] + h * (early - 2187 / 6784.0 * k5[i] + 11 / 84.0 * k6[i]);
        }
        system.rate(end, at, last);
    }

    /** The largest difference between the two orders, in units of the tolerance. */
    private double error(double h) {
        long worst = 0;
        for (int i = 0; i < size; i++) {
            double early = 71 / 57600.0 * first[i] - 71 / 16695.0 * third[i] + 71 / 1920.0 * fourth[i];
            double late = -17253 / 339200.0 * fifth[i] + 22 / 525.0 * sixth[i] - 1 / 40.0 * last[i];
            double allowed = tolerance(Double.longBitsToDouble(Math.max(rank(previous[i]), rank(current[i]))));
            worst = Math.max(worst, rank((early + late) / allowed));
        }
        return h * Double.longBitsToDouble(worst);
    }

    /** The bits of |x|, which order sizes with NaN last. The maximum of two reals is several times slower. */
    private static long rank(double x) {
        return Double.doubleToRawLongBits(x) & Long.MAX_VALUE;
    }

    @Override
    void interpolate(double target, double[] solution) {
        double h = lastStep;
        double back = (time - target) / h;
        double forth = 1 - back;
        for (int i = 0; i < size; i++) {
            double change = current[i] - previous[i];
            double quadratic = h * first[i] - change;
            double cubic = change - h * last[i] - quadratic;
            double quartic = -12715105075.0 / 11282082432.0 * first[i]
                    + 87487479700.0 / 32700410799.0 * third[i]
                    - 10690763975.0 / 1880347072.0 * fourth[i]
                    + 701980252875.0 / 199316789632.0 * fifth[i]
                    - 1453857185.0 / 822651844.0 * sixth[i]
                    + 69997945.0 / 29380423.0 * last[i];
            solution[i] = previous[i] + forth * (change + back * (quadratic + forth * (cubic + back * h * quartic)));
        }
    }
}
