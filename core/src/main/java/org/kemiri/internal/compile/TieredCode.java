package org.kemiri.internal.compile;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.kemiri.ModelException;
import org.kemiri.internal.codegen.Bytecode;
import org.kemiri.internal.ir.Block;
import org.kemiri.internal.runtime.Executable;
import org.kemiri.internal.runtime.Frame;
import org.kemiri.internal.runtime.Linked;
import org.kemiri.internal.simd.KernelChoice;
import org.kemiri.internal.simd.LongJob;
import org.kemiri.internal.simd.Vectorise;
import org.kemiri.internal.threads.ShareLoops;

/**
 * A gradient in two forms that agree bit for bit. It starts in the plain one, which the JIT compiler soon optimises. Once
 * it has run long, an evaluation now and then tries the form with fused Vector API loops, which is very slow until it too
 * is optimised. That form takes over when it has proved faster, and is given up if it never does.
 */
final class TieredCode implements Executable {
    private static final int TIMED_ONE_IN = 64;

    /** During trials the timed evaluations come this often, and take turns between the forms. */
    private static final int TRIAL_SPACING = 4;

    /** The fused form pays for its compilation in about so long, and so much more for each node of its loops. */
    private static final long BASE_NANOS = 1_000_000_000;

    private static final long NODE_NANOS = 2_000_000;

    /** By then the faster linear algebra would have paid for its compilation. */
    private static final long ALGEBRA_NANOS = 1_500_000_000;

    /** No gradient with a blocked loop takes less in the plain form. */
    private static final long LEAST_NANOS = 100;

    /** Trials may take this many times the patience, and then this share of the time: a busy JIT compiler may yet deliver. */
    private static final int TRIAL_ALLOWANCE = 2;

    private static final double LATE_TRIAL_SHARE = 0.1;
    /** They end at this many times the patience. */
    private static final int TRIAL_LIMIT = 20;

    private final Block scalar;
    private final boolean shared;
    private final Executable plain;
    private final long patienceNanos;
    private final AtomicLong plainNanos = new AtomicLong();
    private final AtomicLong trialNanos = new AtomicLong();
    private volatile @Nullable Executable fused;
    private volatile @Nullable Executable winner;

    /** @param shared whether long loops run in chunks, which other threads can take */
    TieredCode(Block scalar, boolean shared) {
        this.scalar = scalar;
        this.shared = shared;
        Block blocked = blocked(0);
        plain = new Bytecode(blocked);
        patienceNanos = BASE_NANOS + NODE_NANOS * (blocked.size() - scalar.size());
        if (!shared && !Vectorise.hasKernels(blocked)) {
            winner = plain;
        } else if (KernelChoice.isForced()) {
            winner = fused();
        }
    }

    /** @param width the lanes of its vectors, or 0 for the plain form */
    Executable form(int width) {
        return new Bytecode(blocked(width));
    }

    private Block blocked(int width) {
        return Vectorise.apply(shared ? ShareLoops.apply(scalar, width) : scalar, width);
    }

    private boolean isOnTrial() {
        long nanos = plainNanos.get();
        return winner == null
                && trialNanos.get() < TRIAL_ALLOWANCE * patienceNanos + LATE_TRIAL_SHARE * nanos
                && (nanos > patienceNanos || LongJob.expectedGradients(nanos) > patienceNanos / LEAST_NANOS);
    }

    /** The plain form, which has then won, if there can be no other. */
    private synchronized Executable fused() {
        Executable code = fused;
        if (code == null) {
            int width = KernelChoice.width();
            try {
                code = width == 0 ? plain : form(width);
            } catch (ModelException | LinkageError tooLargeOrApiChanged) {
                code = plain;
            }
            winner = code == plain ? plain : winner;
            fused = code;
        }
        return code;
    }

    @Override
    public Linked link(Frame frame) {
        return new Race(frame);
    }

    private boolean hasRunLong() {
        return plainNanos.get() > ALGEBRA_NANOS;
    }

    /** One thread's timings of the two forms. */
    private final class Race extends Linked {
        private final Frame frame;
        private Executable code;
        private Linked usual;
        private @Nullable Linked challenger;
        private int untilTick = TIMED_ONE_IN;
        private boolean triedLast;
        private long latestNanos;
        private long bestNanos = Long.MAX_VALUE;

        Race(Frame frame) {
            this.frame = frame;
            Executable chosen = winner;
            code = chosen != null ? chosen : plain;
            usual = code.link(frame);
            KernelChoice.useVectorAlgebra(hasRunLong());
        }

        @Override
        public void run() {
            if (--untilTick > 0) {
                usual.run();
            } else {
                tick();
            }
        }

        private void tick() {
            Executable chosen = winner;
            if (chosen != null && chosen != code) {
                code = chosen;
                usual = chosen.link(frame);
            }
            KernelChoice.useVectorAlgebra(hasRunLong());
            boolean onTrial = isOnTrial();
            untilTick = onTrial ? TRIAL_SPACING : TIMED_ONE_IN;
            triedLast = onTrial && !triedLast;
            if (triedLast) {
                tryFused();
            } else if (chosen != null && hasRunLong()) {
                usual.run();
            } else {
                long nanos = time(usual);
                // The least of two readings, since one may include a pause of the whole thread.
                long spent = untilTick * Math.min(nanos, latestNanos);
                latestNanos = nanos;
                bestNanos = Math.min(bestNanos, nanos);
                plainNanos.addAndGet(spent);
                LongJob.spent(spent);
            }
        }

        private void tryFused() {
            if (challenger == null) {
                challenger = fused().link(frame);
            }
            long nanos = time(challenger);
            if (nanos < bestNanos && bestNanos < Long.MAX_VALUE) {
                winner = fused;
            } else if (trialNanos.addAndGet(nanos) > TRIAL_LIMIT * patienceNanos) {
                winner = plain;
            }
        }

        private static long time(Linked gradient) {
            long start = System.nanoTime();
            gradient.run();
            return System.nanoTime() - start;
        }
    }
}
