package org.kemiri.sampler.internal.approximate;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.kemiri.sampler.internal.Vectors;
import org.kemiri.sampler.internal.optimize.Ascent;
import org.kemiri.sampler.internal.optimize.Curvature;
import org.kemiri.sampler.internal.optimize.Iterate;

/**
 * Of the normal approximations that L-BFGS implies along its path, finds the one with the highest ELBO (Zhang, Carpenter,
 * Gelman and Vehtari 2022). Later ones tend to be better, so each batch is judged from its end, and a candidate is given
 * up once its first few draws have all fallen below the best ELBO so far.
 */
public final class BestOnPath implements Consumer<Ascent> {
    private static final int BATCH = 50;

    /** A batch ends sooner once its points have this many coordinates, each of which takes about 40 bytes. */
    private static final long BATCH_COORDINATES = 1_000_000;

    /** Log ratios mostly lie above their mean, so an equal candidate is given up less than once in 32 times. */
    private static final int FIRST_DRAWS = 5;

    private record Candidate(Iterate point, Curvature curvature) {}

    private final ThreadDensity density;
    private final int draws;
    private final RandomGenerator rng;
    private final Deque<Candidate> waiting = new ArrayDeque<>();
    private @Nullable Gaussian best;
    private double bestElbo = Double.NEGATIVE_INFINITY;

    /** @param draws for each estimate of the ELBO */
    public BestOnPath(ThreadDensity density, int draws, RandomGenerator rng) {
        this.density = density;
        this.draws = draws;
        this.rng = rng;
    }

    /** Takes the path's next point. */
    @Override
    public void accept(Ascent ascent) {
        waiting.push(new Candidate(ascent.current(), ascent.curvature()));
        if (waiting.size() == BATCH
                || (long) waiting.size() * ascent.current().position().length >= BATCH_COORDINATES) {
            judgeWaiting();
        }
    }

    /** Empty if the target's density was zero at every draw of every candidate. */
    public Optional<Gaussian> best() {
        judgeWaiting();
        return Optional.ofNullable(best);
    }

    private void judgeWaiting() {
        while (!waiting.isEmpty()) {
            Gaussian candidate = gaussian(waiting.pop());
            Elbo elbo = new Elbo(candidate, density);
            for (int draw = 0; draw < draws && (draw < FIRST_DRAWS || elbo.largestLogRatio() >= bestElbo); draw++) {
                elbo.add(candidate.noise(rng));
            }
            if (elbo.value() > bestElbo) {
                best = candidate;
                bestElbo = elbo.value();
            }
        }
    }

    /** It is centred a Newton step from the point, once there is a curvature to take one by. */
    private static Gaussian gaussian(Candidate candidate) {
        double[] mean = candidate.point.position().clone();
        if (!candidate.curvature.isEmpty()) {
            Vectors.addScaled(mean, 1, candidate.curvature.direction(candidate.point.gradient()));
        }
        return new Gaussian(mean, new SecantFactor(candidate.curvature));
    }
}
