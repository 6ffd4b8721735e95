package org.kemiri.internal.model.derive;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.kemiri.internal.audit.Mass;
import org.kemiri.internal.model.tree.Builtins;
import org.kemiri.internal.model.tree.ModelTree;

/** Derives a generator from a model: by its laws alone if that can be done, and else after recasting it. */
public final class Generators {
    /** What a generator may be asked to do besides. */
    public enum Option {
        /** Reject, and do not draw again, unless a declared bound or type is broken. */
        EXPOSE_REDRAWS,
        /** Let simulated data break their declared bounds. */
        IGNORE_BOUNDS,
        /** The model is a {@link Replica}, so every term that reads the simulated data counts as their likelihood. */
        REPLICA,
        /** Cut each draw of the data to its declared bounds, as the model would if it said {@code T[,]}. */
        TRUNCATE,
        /** Also output the logarithm of each of the {@link Result#masses}. */
        WEIGH
    }

    /**
     * @param tree outputs the simulated data, and the parameters but for those given, which are data. Its own
     *     parameters, if it has any, are to be drawn from its density first
     * @param ways a sentence for each way of drawing that it uses
     * @param censored the outcomes that flags censor, and those flags
     * @param masses the parts of the likelihood that are not normalised by their form
     */
    public record Result(ModelTree tree, List<String> ways, Set<String> censored, List<Mass> masses) {}

    private Generators() {}

    public static Result derive(
            ModelTree written, Builtins builtins, Set<String> simulated, Set<String> given, Set<Option> options) {
        boolean weighs = options.contains(Option.WEIGH);
        var plain = new Recast(written, written, builtins, simulated, given, weighs);
        try {
            plain.asLaws();
            plain.masses.addBounds();
            return result(plain, written, options);
        } catch (Refusal.Obstacle needsRecasting) {
            // If recasting does not remove it, it is met again.
        }
        var recast = new Recast(written, written, builtins, simulated, given, weighs);
        Aliases.resolve(recast);
        Censoring.apply(recast, !options.contains(Option.REPLICA));
        Substitution.apply(recast);
        Aliases.localise(recast);
        recast.asLaws();
        ForwardRun.refuseSimulatedShapes(recast); // before the prior of such a parameter is taken for a likelihood
        Regions.apply(recast);
        recast.masses.addBounds();
        FlatPriors.refuseImproper(recast);
        while (true) {
            try {
                return result(recast, written, options);
            } catch (Refusal.Obstacle obstacle) {
                if (!PriorBlock.grow(recast, obstacle.span)) {
                    throw obstacle;
                }
            }
        }
    }

    private static Result result(Recast recast, ModelTree written, Set<Option> options) {
        ModelTree tree = ForwardRun.derive(recast, written, options);
        Map<String, List<String>> names = new LinkedHashMap<>();
        Stream.concat(recast.random().stream(), recast.exposed.stream())
                .filter(variable -> !recast.hidden.contains(variable))
                .sorted(Comparator.comparing(recast.simulated::contains))
                .forEach(variable -> names.computeIfAbsent(
                                recast.chained.contains(variable)
                                        ? "by MCMC (or exactly, if large and normal)"
                                        : recast.ways.getOrDefault(variable.name(), "forwards"),
                                way -> new ArrayList<>())
                        .add(variable.name()));
        List<String> ways = new ArrayList<>();
        names.forEach((way, drawn) -> ways.add("Drawn " + way + ": " + String.join(", ", drawn) + "."));
        return new Result(tree, ways, recast.censored, recast.masses.all());
    }
}
