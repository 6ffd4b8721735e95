package org.kemiri.internal.threads;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Context;
import org.kemiri.internal.ir.Routine;
import org.kemiri.internal.ir.Type;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.runtime.CallSite;
import org.kemiri.internal.runtime.Executable;
import org.kemiri.internal.runtime.Frame;
import org.kemiri.internal.runtime.Linked;
import org.kemiri.internal.simd.KernelChoice;

/**
 * Runs a loop in chunks. Each sums into buffers of its own, and those are added to the outputs in order. So the result is
 * the same whichever threads run the chunks, and however many. The integers are the loop's count, and the least count
 * that is worth sharing.
 */
final class Chunks implements Routine {
    /** A chunk's first pass, in grains, and its number of passes. */
    static final Variable RANGE = Variable.buffer("range", Type.INT, Variable.Scope.PORT);

    private static final int MOST_CHUNKS = 64;

    /** Of the shortest loop that is shared. */
    private static final int LEAST_CHUNKS = 4;

    /** The elements that the chunks may clear and add up, over the least number of passes. Each costs several units of work. */
    private static final int SUMMED_ELEMENTS = 1 << 15;

    /** The last chunk of another thread usually ends sooner than a parked thread would wake. */
    private static final long SPIN_NANOS = 200_000;

    private final Supplier<Executable> compile;
    private final List<Variable> common;
    private final List<Variable> summed;
    private final int grain;

    private @Nullable Executable code;

    /** @param summed the outputs */
    Chunks(Supplier<Executable> compile, List<Variable> common, List<Variable> summed, int grain) {
        this.compile = compile;
        this.common = common;
        this.summed = summed;
        this.grain = grain;
    }

    @Override
    public String name() {
        return "chunks";
    }

    @Override
    public Worker newWorker() {
        return new Team();
    }

    private synchronized Executable code() {
        if (code == null) {
            code = compile.get();
        }
        return code;
    }

    /** What one chunk leaves. */
    private final class Result {
        final List<Buffer> sums =
                summed.stream().map(unused -> new Buffer(Type.REAL)).toList();
        final List<String> printed = new ArrayList<>();
        final Consumer<String> printer = printed::add;

        @Nullable
        Throwable failure;
    }

    /** The calling thread works too, and waits only for chunks that have been started, so a busy pool delays nothing. */
    private final class Team implements Worker {
        private final List<Member> members = new ArrayList<>();
        private final List<Result> results = new ArrayList<>();

        /** Setting this publishes the fields below. */
        private final AtomicInteger unclaimed = new AtomicInteger();

        private final Semaphore finished = new Semaphore(0);

        /** The chunks after one that has failed need not run. */
        private volatile int failed;

        private int count;
        private int chunks;
        private boolean vectorAlgebra;

        @Override
        public void forward(Operands operands) {
            count = operands.integer(0);
            chunks = chunks(operands);
            vectorAlgebra = KernelChoice.usesVectorAlgebra();
            while (results.size() < chunks) {
                results.add(new Result());
            }
            int helpers = Math.max(0, Math.min(SpareThreads.count(), chunks - 1));
            while (members.size() <= helpers) {
                members.add(new Member((CallSite) operands));
            }
            failed = chunks;
            unclaimed.set(chunks);
            for (int i = 1; i <= helpers; i++) {
                members.get(i).summon();
            }
            members.get(0).work();
            await();
            collect(operands);
        }

        /** A power of two, which most numbers of cores divide. */
        private int chunks(Operands operands) {
            double work = (double) count / operands.integer(1);
            long elements = 1;
            for (int i = 0; i < summed.size(); i++) {
                elements += operands.output(i).length;
            }
            double most = Math.min(work * LEAST_CHUNKS, work * SUMMED_ELEMENTS / elements);
            return Integer.highestOneBit((int) Math.max(1, Math.min(most, Math.min(grains(), MOST_CHUNKS))));
        }

        private int grains() {
            return (count - 1) / grain + 1;
        }

        private void await() {
            for (long start = System.nanoTime(); !finished.tryAcquire(chunks); Thread.onSpinWait()) {
                if (System.nanoTime() - start > SPIN_NANOS) {
                    finished.acquireUninterruptibly(chunks);
                    return;
                }
            }
        }

        private void collect(Operands operands) {
            for (int chunk = 0; chunk < chunks; chunk++) {
                Result result = results.get(chunk);
                result.printed.forEach(operands.context().printer);
                if (result.failure instanceof Error error) {
                    throw error;
                } else if (result.failure != null) {
                    throw (RuntimeException) result.failure;
                }
                for (int i = 0; i < summed.size(); i++) {
                    double[] sum = operands.output(i).reals;
                    double[] part = result.sums.get(i).reals;
                    for (int k = 0, length = operands.output(i).length; k < length; k++) {
                        sum[k] += part[k];
                    }
                }
            }
        }

        /** One thread's copy of the loop. */
        private final class Member implements Runnable {
            private final CallSite caller;
            private final Context context;
            private final Linked loop;
            private final int[] range;
            private final List<Buffer> sums;
            private final AtomicBoolean summoned = new AtomicBoolean();

            Member(CallSite caller) {
                this.caller = caller;
                Frame frame = caller.helperFrame(common);
                context = frame.context();
                range = frame.buffer(RANGE).resize(2).ints;
                sums = summed.stream().map(frame::buffer).toList();
                loop = code().link(frame);
            }

            void summon() {
                if (summoned.compareAndSet(false, true)) {
                    ForkJoinPool.commonPool().execute(this);
                }
            }

            @Override
            public void run() {
                try {
                    work();
                } finally {
                    summoned.set(false);
                }
            }

            void work() {
                for (int left; (left = unclaimed.getAndUpdate(n -> Math.max(n - 1, 0))) > 0; ) {
                    int chunk = chunks - left;
                    Result result = results.get(chunk);
                    try {
                        result.failure = null;
                        if (chunk < failed) {
                            run(chunk, result);
                        }
                    } catch (RuntimeException | Error e) {
                        result.failure = e;
                        failed = chunk;
                    }
                    finished.release();
                }
            }

            private void run(int chunk, Result result) {
                result.printed.clear();
                for (int i = 0; i < sums.size(); i++) {
                    Buffer part = result.sums.get(i);
                    part.allocate(caller.output(i).length, 0);
                    sums.get(i).wrap(part.reals);
                }
                range[0] = (int) ((long) grains() * chunk / chunks);
                range[1] = (int)
                        (Math.min((long) grains() * (chunk + 1) / chunks * grain, count) - (long) range[0] * grain);
                KernelChoice.useVectorAlgebra(vectorAlgebra);
                context.reset();
                context.printer = result.printer;
                context.muted = caller.context().muted;
                context.careful = caller.context().careful;
                loop.run();
            }
        }
    }
}
