import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeoutException;
import java.util.function.DoubleConsumer;
import org.kemiri.*;
import org.kemiri.sampler.*;

/** Fits on request, on a service's own threads and within a deadline. */
public final class Pricing {
    private final Linear m = new Linear();
    private final Program program = m.compile(); // immutable: share it between requests
    private final Sampling sampling;

    public Pricing(Executor pool) {
        sampling = Sampling.defaults().withExecutor(pool);
    }

    public Interval elasticity(double[] xs, double[] ys, long seed, DoubleConsumer bar)
            throws InterruptedException, TimeoutException {
        Target posterior = program.bind(Values.empty().with(m.x, xs).with(m.y, ys)); // bad data fails here
        try (Run run = sampling.withSeed(seed).onProgress(p -> bar.accept(p.fraction())).start(posterior)) {
            return run.await(Duration.ofSeconds(30)).requireReliable().get(m.beta).interval(0.9);
        } // closing cancels the chains that still run
    }
}
