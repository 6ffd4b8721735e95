package org.kemiri.sampler;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.Layout;
import org.kemiri.Target;
import org.kemiri.sampler.internal.Streams;
import org.kemiri.sampler.internal.optimize.OtherMode;
import org.kemiri.util.internal.Decimals;

/** Gathers evidence that draws cannot give: a mode that the chain never reaches, and the wall at which it diverges. */
final class Lookout {
    private final Target target;
    private final Chain chain;
    private @Nullable OtherMode unvisited;
    private double @Nullable [] wall;
    private long wallHits;

    /** Looks for another mode, so make it once warm-up has ended. */
    Lookout(Target target, Chain chain, RandomGenerator rng) {
        this.target = target;
        this.chain = chain;
        unvisited =
                chain.findOtherMode(() -> rng.doubles(target.dimension(), -2, 2).toArray());
    }

    void observe() {
        if (unvisited != null && unvisited.claims(chain.position())) {
            unvisited = null;
        }
        if (chain.latest().divergent() && chain.latest().wall().isPresent()) {
            wallHits++;
            wall = wall == null ? chain.latest().wall().orElseThrow().clone() : wall;
        }
    }

    List<Problem> findings() {
        List<Problem> findings = new ArrayList<>();
        if (unvisited != null) {
            findings.add(describe(unvisited));
        }
        if (wall != null && 2 * wallHits > chain.divergences()) {
            String cause = target.explain(wall)
                    .map(text -> ":\n      " + text.replace("\n", "\n      "))
                    .orElse(".");
            findings.add(new Problem(
                    Problem.Kind.WALL,
                    true,
                    "Paths end at a wall, where the density drops to zero or is undefined" + cause,
                    "Smaller steps will not help. Declare bounds on the parameters that keep them inside it.",
                    List.of()));
        }
        return findings;
    }

    private Problem describe(OtherMode mode) {
        int coordinate = mode.telltale();
        String parameter = target.coordinates().entries().stream()
                .filter(variable -> coordinate < variable.offset() + variable.length())
                .findFirst()
                .orElseThrow()
                .name();
        double[] here = record(mode.home().top().position()),
                there = record(mode.other().top().position());
        String where = "another value of " + parameter;
        List<String> quantities = List.of();
        Layout.Entry entry = target.layout().find(parameter).orElse(null);
        if (entry != null) {
            int column = IntStream.range(entry.offset(), entry.offset() + entry.length())
                    .boxed()
                    .max(Comparator.comparingDouble(i -> Math.abs(there[i] - here[i])))
                    .orElseThrow();
            quantities = List.of(target.layout().labelledName(entry, column - entry.offset()));
            where = quantities.get(0) + " = " + Decimals.significant(there[column], 3) + " and not "
                    + Decimals.significant(here[column], 3);
        }
        return new Problem(
                Problem.Kind.OTHER_MODE,
                true,
                "A chain never reached a second mode, with " + where + ", which holds roughly "
                        + Decimals.fixed(100 * mode.share(), 0) + "% of the mass of the two."
                        + target.priorOf(parameter)
                                .map(prior -> " Its prior is at " + prior)
                                .orElse(""),
                "If they mirror each other, order or bound the parameters to keep one. If not, fit each with bounds of its own.",
                quantities);
    }

    private double[] record(double[] position) {
        return target.row(position, Streams.of(0, 0));
    }
}
