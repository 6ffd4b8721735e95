package org.kemiri.sampler;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.kemiri.Target;

/** A fit ends, with its seed's draws, even if its executor never has a thread for it. */
@Timeout(60)
class BusyExecutorTest {
    private static final Target TARGET = Targets.standardNormal(1);
    private static final Sampling SHORT = Sampling.defaults().withDraws(50);
    private static final double[] DRAWS = draws(SHORT.run(TARGET));

    @Test
    void aPoolsOnlyThreadMayWaitForAFit() throws Exception {
        fillWithWaiters(Executors.newFixedThreadPool(1), 1, sampling -> () -> sampling.run(TARGET));
        fillWithWaiters(new ForkJoinPool(1), 1, sampling -> () -> sampling.run(TARGET));
    }

    @Test
    void everyThreadOfAPoolMayWaitWithADeadline() throws Exception {
        fillWithWaiters(Executors.newFixedThreadPool(3), 3, sampling -> () -> {
            try (Run run = sampling.start(TARGET)) {
                return run.await(Duration.ofSeconds(50));
            }
        });
    }

    @Test
    void anExecutorThatDropsItsTasksHangsNothing() {
        assertThat(draws(SHORT.withExecutor(task -> {}).run(TARGET))).isEqualTo(DRAWS);
    }

    @Test
    void aLateExecutorDoesNotPassTheLimitOnThreads() {
        Runnable[] queued = new Runnable[1];
        AtomicInteger running = new AtomicInteger(), most = new AtomicInteger();
        SHORT.withThreads(1)
                .withExecutor(task -> queued[0] = task)
                .withListener(id -> {
                    most.accumulateAndGet(running.incrementAndGet(), Math::max);
                    if (id == 1) {
                        CompletableFuture.runAsync(queued[0]).join();
                    }
                    running.decrementAndGet();
                    return new ChainListener() {};
                })
                .run(TARGET);
        assertThat(most).hasValue(1);
    }

    private static void fillWithWaiters(ExecutorService pool, int threads, Function<Sampling, Callable<Fit>> waiter)
            throws Exception {
        CyclicBarrier allBusy = new CyclicBarrier(threads);
        Callable<Fit> task = () -> {
            allBusy.await();
            return waiter.apply(SHORT.withExecutor(pool)).call();
        };
        try {
            for (Future<Fit> fit :
                    Stream.generate(() -> pool.submit(task)).limit(threads).toList()) {
                assertThat(draws(fit.get(55, TimeUnit.SECONDS))).isEqualTo(DRAWS);
            }
        } finally {
            pool.shutdownNow();
        }
    }

    private static double[] draws(Fit fit) {
        return fit.vec("q").at(0).toArray();
    }
}
