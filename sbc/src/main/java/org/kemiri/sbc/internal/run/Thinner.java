package org.kemiri.sbc.internal.run;

import java.util.ArrayList;
import java.util.List;
import org.kemiri.KemiriException;
import org.kemiri.Target;
import org.kemiri.Values;
import org.kemiri.sampler.internal.Streams;
import org.kemiri.sbc.FitHealth;
import org.kemiri.sbc.FitHealth.Status;

/**
 * One fit: continues its chains until the kept draws are nearly independent. It holds at most eight
 * states for each kept draw, and drops every other one whenever the chains double in length.
 */
final class Thinner {
    static final int FIRST_STATES = 4;
    private static final int MOST_STATES = 8;
    private static final int MOST_THIN = 512;

    /** A fit is divergent beyond this share of its iterations. Fewer barely move a rank among 100. */
    private static final double STRAY_DIVERGENCES = 0.02;

    /** @param unthinned every state that was held, of which {@code positions} are some */
    record Result(List<double[]> positions, List<double[]> unthinned, FitHealth health) {}

    private record State(double[] position, double logDensity) {}

    private final Settings settings;
    private final int dimension;
    private final int keptPerChain;
    private final List<Walker> walkers = new ArrayList<>();
    private List<List<State>> states = new ArrayList<>();
    private long iterations;

    private Thinner(Settings settings, Target target, Values data, int number) {
        this.settings = settings;
        dimension = target.dimension();
        keptPerChain = (settings.draws - 1) / settings.chains + 1;
        long seed = Purpose.FIT.seed(settings.seed, number);
        for (int chain = 1; chain <= settings.chains; chain++) {
            // Seeded as Sampling seeds its chains, so that a replay's full fit begins with these very ones.
            walkers.add(Walker.start(settings, target, data, Streams.derive(seed, chain)));
            states.add(new ArrayList<>());
        }
    }

    /** @throws KemiriException if the fit fails */
    static Result fit(Settings settings, Target target, Values data, int number) {
        if (settings.approximation != null) return ApproximateFit.of(settings.approximation, settings, target, number);
        Thinner thinner = new Thinner(settings, target, data, number);
        return settings.thin == null
                ? thinner.lengthen(neededEss(settings.draws, number))
                : thinner.fixed(settings.thin);
    }

    /**
     * Correlation between kept draws piles ranks at the ends, and n simulations see an excess of order
     * 1 / sqrt(n). Simulation i must not depend on n, so its correlation is made to fall as 1 / sqrt(i).
     */
    private static double neededEss(int draws, int number) {
        return draws * (1 + Math.log(Math.max(1, number / 250.0)) / 4);
    }

    private Result fixed(int thin) {
        int perDraw = Math.min(thin, FIRST_STATES);
        if (!extend(states, perDraw * keptPerChain, thin, perDraw)) throw tooFewDraws((long) thin * keptPerChain);
        return result(leastEss());
    }

    private Result lengthen(double neededEss) {
        long warmupGradients = gradients();
        boolean more = extend(states, FIRST_STATES * keptPerChain, 1, 1);
        if (states.stream().anyMatch(chain -> chain.size() < keptPerChain)) throw tooFewDraws(keptPerChain);
        double ess = leastEss();
        for (int thin = FIRST_STATES; more && ess < neededEss && thin < MOST_THIN; thin *= 2) {
            if (2 * gradients() - warmupGradients > settings.maxGradients) break;
            List<List<State>> longer = thin < MOST_STATES ? states : halved();
            more = extend(longer, MOST_STATES * keptPerChain, 2L * thin, MOST_STATES);
            if (more) states = longer;
            ess = leastEss();
        }
        return result(ess);
    }

    /** Fills each chain to {@code size} states, taking {@code perDraw} in every {@code thin} iterations. */
    private boolean extend(List<List<State>> chains, int size, long thin, int perDraw) {
        boolean filled = true;
        for (int c = 0; c < walkers.size(); c++) {
            Walker walker = walkers.get(c);
            List<State> chain = chains.get(c);
            while (chain.size() < size) {
                int step = (int) ((chain.size() + 1) * thin / perDraw - chain.size() * thin / perDraw);
                if (!walker.advance(step)) break;
                iterations += step;
                chain.add(new State(walker.position(), walker.logDensity()));
            }
            filled &= chain.size() == size;
        }
        return filled;
    }

    private List<List<State>> halved() {
        List<List<State>> halved = new ArrayList<>();
        for (List<State> chain : states) {
            List<State> half = new ArrayList<>(chain.size());
            for (int i = 1; i < chain.size(); i += 2) half.add(chain.get(i));
            halved.add(half);
        }
        return halved;
    }

    private int stateCount() {
        int count = 0;
        for (List<State> chain : states) count += chain.size();
        return count;
    }

    /** Over the coordinates and the log density, which often mixes more slowly than any of them. */
    private double leastEss() {
        double[] series = new double[stateCount()];
        double least = Double.POSITIVE_INFINITY;
        for (int d = 0; d <= dimension; d++) {
            int i = 0;
            for (List<State> chain : states) {
                for (State state : chain) series[i++] = d < dimension ? state.position[d] : state.logDensity;
            }
            least = Math.min(least, Mixing.ess(series));
        }
        // Kemiri's chain has not moved at all, but a backend's posterior may well be a single value.
        return Double.isFinite(least) ? least : settings.backend == null ? 1 : series.length;
    }

    private Result result(double ess) {
        List<double[]> kept = new ArrayList<>(settings.draws);
        for (int draw = 0; draw < settings.draws; draw++) {
            List<State> chain = states.get(draw % walkers.size());
            kept.add(chain.get((int) ((draw / walkers.size() + 1L) * chain.size() / keptPerChain) - 1).position);
        }
        int divergences = 0;
        for (Walker walker : walkers) divergences += walker.divergences();
        Status status = Status.HEALTHY;
        if (divergences > Math.max(1, STRAY_DIVERGENCES * iterations)) status = Status.DIVERGENT;
        if (ess * Mixing.noise(stateCount(), dimension + 1) < settings.draws / 2.0) status = Status.POORLY_MIXED;
        int thin = (int) (iterations / ((long) keptPerChain * walkers.size()));
        List<double[]> all = new ArrayList<>(stateCount());
        for (List<State> chain : states) chain.forEach(state -> all.add(state.position));
        return new Result(kept, all, new FitHealth(status, thin, Math.rint(ess), divergences, gradients(), ""));
    }

    private long gradients() {
        long gradients = 0;
        for (Walker walker : walkers) gradients += walker.gradients();
        return gradients;
    }

    private static KemiriException tooFewDraws(long needed) {
        return new KemiriException("the backend gave fewer than the " + needed + " draws that each chain needs");
    }
}
