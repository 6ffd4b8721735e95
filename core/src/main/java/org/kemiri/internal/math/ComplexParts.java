package org.kemiri.internal.math;

/**
 * Elementary functions of x + iy whose obvious forms overflow or cancel, after Kahan (1987), "Branch cuts for complex
 * elementary functions". Each gives the real part for a {@code part} of 0, and otherwise the imaginary one. On a branch
 * cut the sign of a zero picks the side, as in C.
 */
public final class ComplexParts {
    /** Beyond this, 1 is nothing beside a square, and the square itself is still finite. */
    private static final double HUGE = 1e150;

    private ComplexParts() {}

    public static double sqrt(double x, double y, int part) {
        if (Double.isInfinite(y) || (x == 0 && y == 0)) {
            return part == 0 ? Math.abs(y) : y;
        }
        double scale = Math.abs(x) + Math.abs(y) > HUGE ? 0.25 : 1;
        double larger = Math.sqrt((Math.abs(scale * x) + Math.hypot(scale * x, scale * y)) / (2 * scale));
        double size = (part == 0) == (x >= 0) ? larger : Math.abs(y) / (2 * larger);
        return part == 0 ? size : Math.copySign(size, y);
    }

    public static double log(double x, double y, int part) {
        if (part != 0) {
            return Math.atan2(y, x);
        }
        double larger = Math.max(Math.abs(x), Math.abs(y));
        double smaller = Math.min(Math.abs(x), Math.abs(y));
        if (larger > 0.5 && larger < 2) {
            return 0.5 * Elementary.log1p((larger - 1) * (larger + 1) + smaller * smaller);
        }
        double ratio = smaller == larger ? 1 : smaller / larger;
        return Math.log(larger) + 0.5 * Elementary.log1p(ratio * ratio);
    }

    public static double tanh(double x, double y, int part) {
        double tanh = Elementary.tanh(x);
        double tan = Math.tan(y);
        double small = Math.exp(-2 * Math.abs(x));
        double above = part == 0 ? tanh * (1 + tan * tan) : tan * 4 * small / ((1 + small) * (1 + small));
        return above / (1 + tanh * tanh * tan * tan);
    }

    public static double asin(double x, double y, int part) {
        double fromOne = sqrt(1 - x, -y, 0);
        double fromOneImaginary = sqrt(1 - x, -y, 1);
        double toOne = sqrt(1 + x, y, 0);
        double toOneImaginary = sqrt(1 + x, y, 1);
        return part == 0
                ? Math.atan2(x, fromOne * toOne - fromOneImaginary * toOneImaginary)
                : Elementary.asinh(fromOne * toOneImaginary - fromOneImaginary * toOne);
    }

    public static double acos(double x, double y, int part) {
        return part == 0 ? 2 * Math.atan2(sqrt(1 - x, -y, 0), sqrt(1 + x, y, 0)) : -asin(x, y, 1);
    }

    public static double atanh(double x, double y, int part) {
        double size = Math.abs(x);
        if (part != 0) {
            return size + Math.abs(y) > HUGE
                    ? Math.copySign(Math.PI / 2, y)
                    : 0.5 * Math.atan2(2 * y, (1 - size) * (1 + size) - y * y);
        }
        double distance = Math.hypot(1 - size, y);
        double logRatio =
                distance < 1 / HUGE ? 2 * Math.log(2 / distance) : Elementary.log1p(4 * (size / distance) / distance);
        return Math.copySign(0.25 * logRatio, x);
    }
}
