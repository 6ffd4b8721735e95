package org.kemiri.sampler.internal.approximate;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs numbered tasks on a few threads, none of which outlives the call. */
public final class Workers {
    private Workers() {}

    /**
     * The results in order. Of the tasks that fail, the first in that order has its exception thrown.
     *
     * @throws CancellationException if the caller is interrupted; the tasks are too, and the interrupt stays set
     */
    public static <T> List<T> map(int count, int threads, IntFunction<T> task) {
        if (Math.min(count, threads) == 1) {
            return IntStream.range(0, count).mapToObj(task).toList();
        }
        ExecutorService pool = Executors.newFixedThreadPool(Math.min(count, threads));
        try {
            List<Future<T>> futures = IntStream.range(0, count)
                    .mapToObj(number -> pool.submit(() -> task.apply(number)))
                    .toList();
            List<T> results = new ArrayList<>();
            for (Future<T> future : futures) {
                results.add(future.get());
            }
            return results;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the thread was interrupted");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } finally {
            stop(pool);
        }
    }

    private static void stop(ExecutorService pool) {
        pool.shutdownNow();
        boolean interrupted = false;
        while (!pool.isTerminated()) {
            try {
                pool.awaitTermination(1, TimeUnit.DAYS);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
