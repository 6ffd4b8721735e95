package org.kemiri.sampler.internal.rescale;

import java.util.List;

/** The powers of a parameter that an sd may be, ignoring their sign: 1, or a half for a variance or a precision. */
final class Powers {
    static final List<Double> ALL = List.of(1.0, 0.5);

    private static final double TOLERANCE = 0.1;

    private Powers() {}

    /** The power that a measured one stands for, or 0 if there is none. */
    static double nearest(double measured) {
        for (double power : ALL) {
            if (Math.abs(measured - power) < TOLERANCE) {
                return power;
            }
        }
        return 0;
    }
}
