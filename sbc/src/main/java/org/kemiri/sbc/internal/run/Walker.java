package org.kemiri.sbc.internal.run;

import java.util.Iterator;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.Target;
import org.kemiri.Values;
import org.kemiri.sampler.Chain;
import org.kemiri.sampler.Init;
import org.kemiri.sbc.Backend;

/** A warmed-up chain that can be continued, whether it is Kemiri's or a backend's. */
interface Walker {
    /** Takes more iterations. False if the draws have run out. */
    boolean advance(int iterations);

    /** A copy of the current position. */
    double[] position();

    /** The current log density, or NaN if it is not known. */
    default double logDensity() {
        return Double.NaN;
    }

    default long gradients() {
        return 0;
    }

    default int divergences() {
        return 0;
    }

    /** Starts at random, never at the true values. */
    static Walker start(Settings settings, Target target, Values data, long seed) {
        if (settings.backend != null) return new OfBackend(settings.backend, target, data, seed);
        Chain chain = Chain.start(target, settings.sampler, Init.random(), settings.warmup(), seed);
        chain.warmUp();
        return new OfChain(chain);
    }

    record OfChain(Chain chain) implements Walker {
        @Override
        public boolean advance(int iterations) {
            return chain.advance(iterations);
        }

        @Override
        public double[] position() {
            return chain.position().clone();
        }

        @Override
        public double logDensity() {
            return chain.latest().logDensity();
        }

        @Override
        public long gradients() {
            return chain.gradients();
        }

        @Override
        public int divergences() {
            return (int) chain.divergences();
        }
    }

    final class OfBackend implements Walker {
        private final Target target;
        private final Iterator<Values> draws;
        private Values draw = Values.empty();

        OfBackend(Backend backend, Target target, Values data, long seed) {
            this.target = target;
            try {
                draws = backend.sample(data, new SplittableRandom(seed));
            } catch (RuntimeException e) {
                throw failure(e);
            }
        }

        @Override
        public boolean advance(int iterations) {
            try {
                for (int i = 0; i < iterations; i++) {
                    if (Thread.currentThread().isInterrupted()) throw new CancellationException();
                    if (!draws.hasNext()) return false;
                    draw = draws.next();
                }
                return true;
            } catch (RuntimeException e) {
                throw failure(e);
            }
        }

        @Override
        public double[] position() {
            for (Layout.Entry entry : target.layout().entries()) {
                if (entry.role() == Layout.Role.PARAMETER
                        && draw.find(entry.name()).isEmpty()) {
                    throw new UserCode.Failure(
                            "the backend's draws have no " + entry.name() + ", only " + draw.names());
                }
            }
            return target.unconstrain(draw, new double[target.dimension()]);
        }

        private static RuntimeException failure(RuntimeException e) {
            return e instanceof CancellationException
                    ? e
                    : new KemiriException("the backend threw " + UserCode.describe(e), e);
        }
    }
}
