package org.kemiri.internal.linalg;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The fast Fourier transform of one length, with its roots of unity and scratch space. It takes a Stockham pass for each
 * factor of 4 and each prime factor that is left. A length with a large one becomes a convolution of a longer length instead (Bluestein 1970).
 */
final class FourierPlan {
    /** Above this factor, the convolution is cheaper. */
    private static final int LARGEST_RADIX = 100;

    final int length;

    /** The powers of exp(-2 pi i / length); for a convolution, the chirp exp(-pi i k^2 / length). */
    private final double[] rootRe;

    private final double[] rootIm;

    private double[] re;
    private double[] im;
    private double[] nextRe;
    private double[] nextIm;

    /** If there is one, {@code re} and {@code im} hold the transform of what it convolves with. */
    private final @Nullable FourierPlan convolution;

    FourierPlan(int length) {
        this.length = length;
        int rest = length;
        for (int factor = 2; factor <= LARGEST_RADIX; factor++) {
            while (rest % factor == 0) {
                rest /= factor;
            }
        }
        int size = rest == 1 ? length : 2 * Integer.highestOneBit(2 * length - 2);
        convolution = rest == 1 ? null : new FourierPlan(size);
        rootRe = new double[length];
        rootIm = new double[length];
        re = new double[size];
        im = new double[size];
        nextRe = new double[size];
        nextIm = new double[size];
        for (int k = 0; k < length; k++) {
            double halfTurns = (rest == 1 ? 2.0 * k : (double) ((long) k * k % (2L * length))) / length;
            rootRe[k] = sinPi(0.5 - halfTurns);
            rootIm[k] = sinPi(-halfTurns);
            if (convolution != null) {
                re[k] = re[(size - k) % size] = rootRe[k] / size;
                im[k] = im[(size - k) % size] = -rootIm[k] / size;
            }
        }
        if (convolution != null) {
            convolution.transform(re, im, 0);
        }
    }

    /** Exact at multiples of a half. */
    private static double sinPi(double x) {
        double whole = Math.rint(x);
        return (whole % 2 == 0 ? 1 : -1) * Math.sin(Math.PI * (x - whole));
    }

    /** Overwrites the elements from an offset on. */
    void transform(double[] real, double[] imaginary, int from) {
        if (convolution != null) {
            Arrays.fill(nextRe, 0);
            Arrays.fill(nextIm, 0);
        }
        System.arraycopy(real, from, nextRe, 0, length);
        System.arraycopy(imaginary, from, nextIm, 0, length);
        if (convolution != null) {
            multiply(length, rootRe, rootIm);
            convolution.transform(nextRe, nextIm, 0);
            multiply(re.length, re, im);
            convolution.transform(nextIm, nextRe, 0);
            multiply(length, rootRe, rootIm);
        } else {
            int done = 1;
            for (; length / done % 4 == 0 && done < length; done *= 4) {
                pass(4, done);
            }
            for (int radix = 2; done < length; done *= radix) {
                while (length / done % radix != 0) {
                    radix++;
                }
                pass(radix, done);
            }
        }
        System.arraycopy(nextRe, 0, real, from, length);
        System.arraycopy(nextIm, 0, imaginary, from, length);
    }

    private void multiply(int count, double[] byRe, double[] byIm) {
        for (int k = 0; k < count; k++) {
            put(k, nextRe[k], nextIm[k], byRe[k], byIm[k]);
        }
    }

    private void put(int at, double x, double y, double byRe, double byIm) {
        nextRe[at] = x * byRe - y * byIm;
        nextIm[at] = x * byIm + y * byRe;
    }

    /** Splits each of {@code done} interleaved transforms into {@code radix} shorter ones. */
    private void pass(int radix, int done) {
        double[] spare = re;
        re = nextRe;
        nextRe = spare;
        spare = im;
        im = nextIm;
        nextIm = spare;
        int gap = length / radix;
        for (int first = 0; first < gap; first += done) {
            for (int from = first, to = first * radix; from < first + done; from++, to++) {
                if (radix == 2) {
                    nextRe[to] = re[from] + re[from + gap];
                    nextIm[to] = im[from] + im[from + gap];
                    put(to + done, re[from] - re[from + gap], im[from] - im[from + gap], rootRe[first], rootIm[first]);
                } else if (radix == 4) {
                    butterfly4(gap, from, to, done, first);
                } else if (radix == 5) {
                    butterfly5(gap, from, to, done, first);
                } else {
                    oddButterfly(radix, gap, from, to, done, first);
                }
            }
        }
    }

    private void butterfly4(int gap, int from, int to, int done, int twiddle) {
        int b = from + gap, c = b + gap, d = c + gap;
        double evenRe = re[from] + re[c], evenIm = im[from] + im[c];
        double oddRe = re[b] + re[d], oddIm = im[b] + im[d];
        double lessRe = re[from] - re[c], lessIm = im[from] - im[c];
        double turnedRe = im[b] - im[d], turnedIm = re[d] - re[b];
        nextRe[to] = evenRe + oddRe;
        nextIm[to] = evenIm + oddIm;
        put(to + done, lessRe + turnedRe, lessIm + turnedIm, rootRe[twiddle], rootIm[twiddle]);
        put(to + 2 * done, evenRe - oddRe, evenIm - oddIm, rootRe[2 * twiddle], rootIm[2 * twiddle]);
        put(to + 3 * done, lessRe - turnedRe, lessIm - turnedIm, rootRe[3 * twiddle], rootIm[3 * twiddle]);
    }

    /** {@link #oddButterfly} written out, since round lengths are common. */
    private void butterfly5(int gap, int from, int to, int done, int twiddle) {
        int b = from + gap, c = b + gap, d = c + gap, e = d + gap;
        double outerRe = re[b] + re[e], outerIm = im[b] + im[e], innerRe = re[c] + re[d], innerIm = im[c] + im[d];
        double acrossRe = im[e] - im[b], acrossIm = re[b] - re[e], withinRe = im[d] - im[c], withinIm = re[c] - re[d];
        double cos1 = rootRe[gap], sin1 = rootIm[gap], cos2 = rootRe[2 * gap], sin2 = rootIm[2 * gap];
        double re1 = re[from] + cos1 * outerRe + cos2 * innerRe, im1 = im[from] + cos1 * outerIm + cos2 * innerIm;
        double re2 = re[from] + cos2 * outerRe + cos1 * innerRe, im2 = im[from] + cos2 * outerIm + cos1 * innerIm;
        double oddRe1 = sin1 * acrossRe + sin2 * withinRe, oddIm1 = sin1 * acrossIm + sin2 * withinIm;
        double oddRe2 = sin2 * acrossRe - sin1 * withinRe, oddIm2 = sin2 * acrossIm - sin1 * withinIm;
        nextRe[to] = re[from] + outerRe + innerRe;
        nextIm[to] = im[from] + outerIm + innerIm;
        put(to + done, re1 + oddRe1, im1 + oddIm1, rootRe[twiddle], rootIm[twiddle]);
        put(to + 2 * done, re2 + oddRe2, im2 + oddIm2, rootRe[2 * twiddle], rootIm[2 * twiddle]);
        put(to + 3 * done, re2 - oddRe2, im2 - oddIm2, rootRe[3 * twiddle], rootIm[3 * twiddle]);
        put(to + 4 * done, re1 - oddRe1, im1 - oddIm1, rootRe[4 * twiddle], rootIm[4 * twiddle]);
    }

    /** Inputs at opposite angles share their products, and so do outputs. */
    private void oddButterfly(int radix, int gap, int from, int to, int done, int twiddle) {
        nextRe[to] = re[from];
        nextIm[to] = im[from];
        for (int k = 1; 2 * k < radix; k++) {
            double evenRe = re[from];
            double evenIm = im[from];
            double oddRe = 0;
            double oddIm = 0;
            for (int a = from + gap, b = from + length - gap, root = 0; a < b; a += gap, b -= gap) {
                root += k * gap;
                root -= root >= length ? length : 0;
                evenRe += (re[a] + re[b]) * rootRe[root];
                evenIm += (im[a] + im[b]) * rootRe[root];
                oddRe -= (im[a] - im[b]) * rootIm[root];
                oddIm += (re[a] - re[b]) * rootIm[root];
            }
            int mirror = radix - k;
            nextRe[to] += re[from + k * gap] + re[from + mirror * gap];
            nextIm[to] += im[from + k * gap] + im[from + mirror * gap];
            put(to + k * done, evenRe + oddRe, evenIm + oddIm, rootRe[k * twiddle], rootIm[k * twiddle]);
            put(to + mirror * done, evenRe - oddRe, evenIm - oddIm, rootRe[mirror * twiddle], rootIm[mirror * twiddle]);
        }
    }
}
