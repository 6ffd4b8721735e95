package org.kemiri.internal.model.derive;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.tree.Variable;

/** Orders density statements so that each comes after those that it depends on. */
final class Stages {
    /** Statements that are drawn together; if recurrent, they depend on one another or themselves. */
    record Stage(List<Site> sites, boolean isRecurrent) {}

    private Stages() {}

    /** Those of the parameters come first, unless they depend on data that is drawn. */
    static List<Stage> order(List<Site> sites) {
        int count = sites.size();
        BitSet[] ancestors = new BitSet[count];
        for (int i = 0; i < count; i++) {
            ancestors[i] = new BitSet();
            for (int j = 0; j < count; j++) {
                ancestors[i].set(j, sites.get(i).inputs.contains(sites.get(j).variable()));
            }
        }
        for (int via = 0; via < count; via++) {
            for (BitSet of : ancestors) {
                if (of.get(via)) {
                    of.or(ancestors[via]);
                }
            }
        }
        // Counting a statement among its own ancestors, it has more of them than any in an earlier stage.
        Comparator<Integer> order = Comparator.<Integer, Boolean>comparing(i -> IntStream.concat(
                                IntStream.of(i), ancestors[i].stream())
                        .anyMatch(j -> !SplitDensity.isParameter(sites.get(j).variable())))
                .thenComparingInt(i -> ancestors[i].cardinality() + (ancestors[i].get(i) ? 0 : 1));
        List<Stage> stages = new ArrayList<>();
        BitSet placed = new BitSet();
        for (int i : IntStream.range(0, count).boxed().sorted(order).toList()) {
            if (!placed.get(i)) {
                boolean isRecurrent = ancestors[i].get(i);
                int[] members = isRecurrent
                        ? ancestors[i].stream().filter(j -> ancestors[j].get(i)).toArray()
                        : new int[] {i};
                IntStream.of(members).forEach(placed::set);
                IntStream.of(members).forEach(member -> sites.get(member).isRecurrent = isRecurrent);
                stages.add(checked(
                        new Stage(IntStream.of(members).mapToObj(sites::get).toList(), isRecurrent)));
            }
        }
        return stages;
    }

    private static Stage checked(Stage stage) {
        List<Variable> variables =
                stage.sites.stream().map(Site::variable).distinct().toList();
        Site last = stage.sites.get(stage.sites.size() - 1);
        if (stage.isRecurrent
                && variables.stream().allMatch(variable -> variable.type().isScalar())) {
            String names = variables.stream().map(Variable::name).collect(Collectors.joining(" and "));
            throw Refusal.at(
                    last.span(),
                    variables.size() == 1
                            ? "the distribution of " + names + " depends on itself"
                            : "the distributions of " + names + " depend on each other in a cycle",
                    "Give " + variables.get(0) + " a distribution that breaks the cycle");
        }
        for (Site site : stage.sites) {
            for (Variable variable : variables) {
                if (site.control.contains(variable) && stage.isRecurrent) {
                    throw Refusal.at(
                            site.span(),
                            "whether this statement applies depends on " + variable + ", which is drawn with it",
                            "Move the condition into the arguments");
                }
            }
        }
        return stage;
    }
}
