package org.kemiri.internal.compile;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.kemiri.ModelException;
import org.kemiri.Recorder;
import org.kemiri.internal.compile.Compilation.Task;
import org.kemiri.internal.ir.Buffer;
import org.kemiri.internal.ir.Check;
import org.kemiri.internal.ir.Failure;
import org.kemiri.internal.ir.Variable;
import org.kemiri.internal.math.RandomStream;
import org.kemiri.internal.runtime.Frame;

/** One thread's copy of a bound model's record procedure. Each row has a seed of its own, so that it can be replayed. */
public final class RowWriter implements Recorder {
    private static final int MOST_ATTEMPTS = 1000;

    private final Binding binding;
    private final boolean redraws;
    private final Consumer<String> rejections;
    private final Frame frame;
    private final Buffer positionPort;
    private final Buffer rowPort;
    private final Runnable code;

    /** @param redraws whether a rejected row is drawn again, as a generator's is */
    public RowWriter(
            Binding binding,
            boolean interpreted,
            Consumer<String> printer,
            Consumer<String> rejections,
            boolean redraws) {
        this.redraws = redraws;
        this.binding = binding;
        this.rejections = rejections;
        frame = binding.frame(printer, interpreted);
        positionPort = frame.buffer(Variable.POSITION);
        rowPort = frame.buffer(Variable.ROW);
        code = binding.code(Task.RECORD, interpreted).link(frame);
    }

    @Override
    public void record(double[] position, RandomGenerator rng, double[] row) {
        record(() -> position, rng, row);
    }

    /** The same, with a position for each attempt. */
    public void record(Supplier<double[]> positions, RandomGenerator rng, double[] row) {
        for (int attempt = 1; ; attempt++) {
            double[] position = positions.get();
            long seed = rng.nextLong();
            RuntimeException thrown = attempt(position, seed, row);
            if (thrown == null) {
                return;
            }
            boolean again = redraws && isRejection(thrown);
            if (!again || attempt == MOST_ATTEMPTS) {
                String reason = explain(position, seed, row, thrown);
                rejections.accept(again ? "all of " + attempt + " draws were rejected, the last at " + reason : reason);
                return;
            }
        }
    }

    /** Runs the procedure once, and gives its failure, if any. */
    @Nullable
    RuntimeException attempt(double[] position, long seed, double[] row) {
        positionPort.wrap(position);
        rowPort.wrap(row);
        frame.context().reset();
        frame.context().rng = new RandomStream(seed);
        try {
            code.run();
            return null;
        } catch (Failure | IndexOutOfBoundsException e) {
            return e;
        }
    }

    static boolean isRejection(RuntimeException thrown) {
        return thrown instanceof Failure failure && failure.kind() == Check.REJECT;
    }

    /** Leaves in the row what the interpreter computes before it fails. */
    String explain(double[] position, long seed, double[] row, RuntimeException thrown) {
        Arrays.fill(row, 0, binding.layout().width(), Double.NaN);
        Consumer<Frame> setUp = replay -> {
            replay.buffer(Variable.POSITION).wrap(position);
            replay.buffer(Variable.ROW).wrap(row);
            replay.context().rng = new RandomStream(seed);
        };
        Failure failure = binding.explain(Task.RECORD, setUp, thrown);
        if (failure.kind() == Check.FATAL) {
            throw new ModelException(failure.text(), failure);
        }
        return failure.text();
    }
}
