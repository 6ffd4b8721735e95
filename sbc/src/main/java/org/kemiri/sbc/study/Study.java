package org.kemiri.sbc.study;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kemiri.KemiriException;
import org.kemiri.sampler.Nuts;
import org.kemiri.sampler.Sampler;

/**
 * An analysis that takes many fits, and how they are run. Immutable, and safe to share. The seed fixes the result:
 * threads, resuming and a cluster never change it. Interrupting the thread that runs a study ends it with a
 * {@link java.util.concurrent.CancellationException}.
 */
public abstract sealed class Study<S extends Study<S>> implements Cloneable
        permits Design, CrossValidation, Sensitivity {
    /** Told of each fit that is done, one at a time. The total grows when a study finds that it needs more. */
    @FunctionalInterface
    public interface Progress {
        void report(long done, long total);
    }

    long seed = 1;
    int threads = Runtime.getRuntime().availableProcessors();
    Sampler sampler = Nuts.defaults();
    Fits.Journal journal = Fits.Journal.NONE;
    Fits.@Nullable Cluster cluster;
    Progress progress = (done, total) -> {};
    Map<String, String> hashes = Map.of();

    Study() {}

    /** 1 by default. */
    public final S withSeed(long value) {
        return with(next -> next.seed = value);
    }

    /** Fits at a time; one for each processor by default. */
    public final S withThreads(int count) {
        require(count >= 1, "the number of threads must be at least 1, but is " + count);
        return with(next -> next.threads = count);
    }

    /** {@code Nuts.defaults()} unless set. */
    public final S withSampler(Sampler chosen) {
        return with(next -> next.sampler = chosen);
    }

    /** Saves each fit's result as it comes, and resumes from those already there. */
    public final S withJournal(Fits.Journal chosen) {
        return with(next -> next.journal = chosen);
    }

    /** Computes the fits on a cluster rather than on this machine's threads. */
    public final S withCluster(Fits.Cluster chosen) {
        return with(next -> next.cluster = chosen);
    }

    /**
     * Ties stored results to the content of something that Kemiri cannot see, such as a generator's source.
     *
     * @param name as in "the {@code name} changed"
     */
    public final S withInputHash(String name, String hash) {
        Map<String, String> more = new LinkedHashMap<>(hashes);
        more.put(name, hash);
        return with(next -> next.hashes = more);
    }

    public final S onProgress(Progress listener) {
        return with(next -> next.progress = listener);
    }

    /** For each process of a cluster: does the work that all fits share, and runs none of them. */
    public abstract Fits prepare();

    /** Only the fresh copy is ever changed. */
    @SuppressWarnings("unchecked")
    final S with(Consumer<S> change) {
        try {
            S next = (S) super.clone();
            change.accept(next);
            return next;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    static void require(boolean condition, String message) {
        if (!condition) throw new KemiriException(message);
    }
}
