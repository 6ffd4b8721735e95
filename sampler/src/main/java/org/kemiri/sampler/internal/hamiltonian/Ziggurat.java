package org.kemiri.sampler.internal.hamiltonian;

import java.util.random.RandomGenerator;

/**
 * Standard normal draws by Marsaglia and Tsang's ziggurat. Commons RNG's has 256 layers, and leaves its fast path so often
 * that it takes longer; the JDK's algorithm is unspecified, and so may change a seed's draws between releases.
 */
public final class Ziggurat {
    private static final int LAYER_BITS = 10;
    private static final int LAYERS = 1 << LAYER_BITS;

    // With these, layers of equal area under exp(-x^2 / 2) end at its peak. The lowest includes the tail.
    private static final double TAIL_START = 4.038849846109505;
    private static final double LAYER_AREA = 0.0012263246463530852;

    /** Layer i is {@code WIDTHS[i]} wide, and lies wholly under the curve up to the next one's width. */
    private static final double[] WIDTHS = new double[LAYERS + 1];

    static {
        WIDTHS[0] = LAYER_AREA / height(TAIL_START);
        WIDTHS[1] = TAIL_START;
        for (int layer = 1; layer < LAYERS - 1; layer++) {
            WIDTHS[layer + 1] = Math.sqrt(-2 * StrictMath.log(height(WIDTHS[layer]) + LAYER_AREA / WIDTHS[layer]));
        }
    }

    private Ziggurat() {}

    /** Fills each row, and gives the sum of its squares. */
    public static void fill(RandomGenerator rng, double[][] rows, double[] squares) {
        for (int row = 0; row < rows.length; row++) {
            double[] draws = rows[row];
            double sum = 0;
            for (int i = 0; i < draws.length; ) {
                long bits = rng.nextLong();
                int layer = (int) bits & (LAYERS - 1);
                double x = (bits >> LAYER_BITS) * 0x1p-53 * WIDTHS[layer];
                if (Math.abs(x) >= WIDTHS[layer + 1]) {
                    if (layer == 0) {
                        x = Math.copySign(inTail(rng), x);
                    } else if (!isUnderCurve(rng, layer, x)) {
                        continue;
                    }
                }
                draws[i++] = x;
                sum += x * x;
            }
            squares[row] = sum;
        }
    }

    private static boolean isUnderCurve(RandomGenerator rng, int layer, double x) {
        return height(WIDTHS[layer]) + rng.nextDouble() * LAYER_AREA / WIDTHS[layer] < height(x);
    }

    private static double inTail(RandomGenerator rng) {
        double excess;
        do {
            excess = -StrictMath.log(1 - rng.nextDouble()) / TAIL_START;
        } while (rng.nextDouble() >= height(excess));
        return TAIL_START + excess;
    }

    private static double height(double x) {
        return StrictMath.exp(-0.5 * x * x);
    }
}
