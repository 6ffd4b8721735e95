package org.kemiri.sampler;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.InverseErfc;
import org.kemiri.sampler.Problem.Kind;
import org.kemiri.sampler.Summary.Row;
import org.kemiri.sampler.Summary.Undefined;
import org.kemiri.sampler.internal.diagnose.ChainPatterns;
import org.kemiri.sampler.internal.diagnose.SplitChains;
import org.kemiri.sampler.internal.rescale.Rescaling;
import org.kemiri.util.internal.Decimals;
import org.kemiri.util.internal.ElementNames;

/** Turns a summary's figures into problems, each with what to try. */
final class Diagnosis {
    private static final double RHAT_LIMIT = 1.01;
    private static final int ESS_PER_CHAIN = 100;
    private static final double E_BFMI_LIMIT = 0.3;
    private static final int FEWEST_DRAWS = 6;
    private static final int NAMED = 5;
    private static final String UNSTICK = "Try other initial values, and look for a discontinuity or a missing bound.";

    private final int chains;
    private final int drawsPerChain;
    private final List<Row> rows;
    private final List<ChainHealth> health;
    private final Map<Integer, Integer> copies;
    private final List<Integer> frozen;
    private final Bunching bunching;
    private final Function<String, Optional<String>> priors;
    private final List<Problem> problems = new ArrayList<>();

    Diagnosis(
            int chains,
            int drawsPerChain,
            List<Row> rows,
            List<ChainHealth> health,
            ChainPatterns patterns,
            Bunching bunching,
            Function<String, Optional<String>> priors) {
        this.priors = priors;
        this.chains = chains;
        this.drawsPerChain = drawsPerChain;
        this.rows = rows;
        this.health = health;
        this.bunching = bunching;
        copies = patterns.copies();
        frozen = drawsPerChain < FEWEST_DRAWS ? List.of() : patterns.frozen();
    }

    /** The serious ones first, and causes before their symptoms. */
    List<Problem> problems() {
        if (drawsPerChain < FEWEST_DRAWS) {
            add(
                    Kind.TOO_FEW_DRAWS,
                    true,
                    List.of(),
                    "With " + drawsPerChain + " draws a chain, convergence cannot be judged.",
                    "Take more draws.");
        } else {
            copies();
            frozen();
            stuck();
        }
        findings(Kind.OTHER_MODE);
        findings(Kind.WALL);
        divergences();
        if (drawsPerChain >= FEWEST_DRAWS) {
            disagreement();
            lowEss();
            energy();
        }
        treeDepth();
        notFinite();
        problems.sort(Comparator.comparing(problem -> !problem.serious()));
        return List.copyOf(problems);
    }

    /** One chain's will do. */
    private void findings(Kind kind) {
        health.stream()
                .flatMap(chain -> chain.findings().stream())
                .filter(finding -> finding.kind() == kind)
                .findFirst()
                .ifPresent(problems::add);
    }

    private boolean has(Kind kind) {
        return problems.stream().anyMatch(problem -> problem.kind() == kind);
    }

    private void copies() {
        if (!copies.isEmpty()) {
            add(
                    Kind.IDENTICAL_CHAINS,
                    true,
                    List.of(),
                    "Some chains are identical, so R-hat and the effective sample sizes overstate the evidence: "
                            + list(
                                    List.copyOf(copies.keySet()),
                                    chain -> "chain " + chain + " repeats chain " + copies.get(chain))
                            + ".",
                    "Give each run its own seed, and each file only once.");
        }
    }

    private void frozen() {
        if (!frozen.isEmpty()) {
            String which = (frozen.size() == 1 ? "Chain " : "Chains ") + list(frozen, String::valueOf);
            add(Kind.STUCK, true, List.of(), which + " stood still.", UNSTICK);
        }
    }

    /** A constraint can pin an element to 0 or 1, as on a correlation's diagonal, but not to anything else. */
    private void stuck() {
        boolean nothingMoved = rows.stream().allMatch(row -> is(row, Undefined.CONSTANT));
        boolean sampled = total(ChainHealth::divergences) > 0 || rows.stream().anyMatch(Row::parameter);
        List<Row> stuck = select(row -> is(row, Undefined.CONSTANT)
                && ((nothingMoved && sampled)
                        || (row.parameter() && row.median() != 0 && Math.abs(row.median() - 1) > 1e-12)));
        if (!stuck.isEmpty()) {
            add(Kind.STUCK, true, stuck, list(stuck, Row::name) + " never moved.", UNSTICK);
        }
    }

    private void divergences() {
        long count = total(ChainHealth::divergences);
        if (count == 0) {
            return;
        }
        boolean rolesKnown = rows.stream().anyMatch(Row::parameter);
        List<Row> candidates =
                select(row -> rolesKnown ? row.parameter() : !row.name().endsWith("__"));
        // Two-sided, at a family-wise 5%.
        double limit = Math.sqrt(2) * InverseErfc.value(0.05 / Math.max(1, candidates.size()));
        List<Row> clusters = candidates.stream()
                .filter(row -> frozen.isEmpty() && Math.abs(row.divergenceScore()) > limit)
                .sorted(Comparator.comparingDouble(row -> -Math.abs(row.divergenceScore())))
                .toList();
        String where = list(clusters, row -> row.name() + (row.divergenceScore() < 0 ? " is low" : " is high"));
        add(
                Kind.DIVERGENCES,
                true,
                clusters,
                share(count) + " diverged, so the chains may have missed part of the posterior."
                        + (clusters.isEmpty() ? "" : " They cluster where " + where + "."),
                has(Kind.WALL)
                        ? "Remove the wall first."
                        : unlessStuck(
                                funnel(clusters, limit)
                                        .orElse(
                                                clusters.isEmpty()
                                                        ? "Raise the target acceptance rate to 0.95; if they remain, look for a missing bound."
                                                        : "Raise the target acceptance rate to 0.95; if they remain, look for a missing bound, or"
                                                                + " there for an undefined expression, or tighten the prior.")));
    }

    /** The sign of a centred hierarchy: at divergences one parameter is low, and the elements of another bunch up. */
    private Optional<String> funnel(List<Row> clusters, double limit) {
        return bunching.scores().entrySet().stream()
                .filter(group -> group.getValue() < -limit)
                .min(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .flatMap(group -> clusters.stream()
                        .filter(row -> !ElementNames.variable(row.name()).equals(group))
                        .findFirst()
                        .filter(scale -> scale.divergenceScore() < 0)
                        .map(scale -> funnelAdvice(group, scale.name())));
    }

    private String funnelAdvice(String group, String scale) {
        boolean rescaled = health.stream()
                .allMatch(chain -> chain.measures().stream().anyMatch(measure -> Rescaling.describes(measure, group)));
        return "The elements of " + group + " bunch up there"
                + priors.apply(group).map(prior -> " (" + prior + ")").orElse("")
                + (rescaled
                        ? ", although they were rescaled. Raise the target acceptance rate to 0.95, or give " + scale
                                + " a prior that keeps it from zero."
                        : ": if " + scale + " sets their scale, write " + group + " in non-centred form.");
    }

    /** A chain that stands still, or is held in one mode, trips the other diagnostics and says nothing of the posterior's shape. */
    private String unlessStuck(String advice) {
        return !frozen.isEmpty()
                ? "Get every chain moving first."
                : has(Kind.OTHER_MODE) ? "Deal with the second mode first." : advice;
    }

    private void disagreement() {
        List<Row> high = worst(row -> row.rhat() > RHAT_LIMIT, row -> -row.rhat());
        if (high.isEmpty()) {
            return;
        }
        // The largest of many R-hats passes 1.01 by chance, so the bar for distrust rises with their number.
        boolean serious = high.get(0).rhat() > RHAT_LIMIT + 0.005 * Math.log10(rows.size());
        String which = "R-hat is above 1.01 for "
                + list(high, row -> row.name() + " (" + SplitChains.formatRhat(row.rhat()) + ")") + ".";
        add(
                Kind.CHAINS_DISAGREE,
                serious,
                high,
                serious ? (chains == 1 ? "The halves of the chain" : "The chains") + " disagree: " + which : which,
                unlessStuck(
                        high.get(0).rhat() > 1.1
                                ? "Look at the traces for several modes or a parameter that the data cannot identify."
                                : serious ? "Take more draws." : "That can be chance; more draws would settle it."));
    }

    private void lowEss() {
        int needed = ESS_PER_CHAIN * Math.min(chains, 4);
        List<Row> low = worst(row -> leastEss(row) < needed, Diagnosis::leastEss);
        if (!low.isEmpty()) {
            double enough = 100 * Math.ceil(1.5 * drawsPerChain * needed / leastEss(low.get(0)) / 100);
            add(
                    Kind.LOW_ESS,
                    true,
                    low,
                    "There are fewer than " + needed + " effective draws of "
                            + list(low, row -> row.name() + " (" + (long) leastEss(row) + ")")
                            + ", so estimates are noisy.",
                    unlessStuck("Take at least " + Decimals.fixed(enough, 0) + " draws a chain, or reparameterise."));
        }
    }

    private void energy() {
        List<Integer> low = IntStream.range(0, health.size())
                .filter(i -> health.get(i).eBfmi() < E_BFMI_LIMIT)
                .boxed()
                .toList();
        if (!low.isEmpty()) {
            add(
                    Kind.LOW_E_BFMI,
                    true,
                    List.of(),
                    "E-BFMI is below 0.3 in "
                            + list(
                                    low,
                                    i -> "chain " + (i + 1) + " ("
                                            + Decimals.fixed(health.get(i).eBfmi(), 2) + ")")
                            + ", so the tails may be unexplored.",
                    unlessStuck(
                            "Look for a parameter whose tails are heavy or whose scale ranges widely, and tighten its prior."));
        }
    }

    private void treeDepth() {
        long count = total(ChainHealth::saturations);
        if (count > 0) {
            add(
                    Kind.TREE_DEPTH,
                    false,
                    List.of(),
                    share(count) + " reached the maximum tree depth. That costs speed, not accuracy.",
                    "Look for parameters that the data barely identify, or raise the maximum depth.");
        }
    }

    private void notFinite() {
        List<Row> bad = select(row -> drawsPerChain > 0 && !Double.isFinite(row.mean()));
        if (!bad.isEmpty()) {
            add(
                    Kind.NOT_FINITE,
                    bad.stream().anyMatch(Row::parameter),
                    bad,
                    "Some draws of " + list(bad, Row::name) + " are NaN or infinite.",
                    "Look for an overflow, a variable left unassigned or a failed statement.");
        }
    }

    private static double leastEss(Row row) {
        return row.essTail() < row.essBulk() ? row.essTail() : row.essBulk();
    }

    private static boolean is(Row row, Undefined reason) {
        return row.undefined().orElse(null) == reason;
    }

    private List<Row> select(Predicate<Row> test) {
        return rows.stream().filter(test).toList();
    }

    private List<Row> worst(Predicate<Row> test, ToDoubleFunction<Row> goodness) {
        return rows.stream()
                .filter(test)
                .sorted(Comparator.comparingDouble(goodness))
                .toList();
    }

    private long total(ToLongFunction<ChainHealth> count) {
        return health.stream().mapToLong(count).sum();
    }

    private String share(long count) {
        return count + " of " + total(ChainHealth::iterations) + " iterations";
    }

    private static <T> String list(List<T> items, Function<T, String> text) {
        List<String> parts =
                new ArrayList<>(items.stream().limit(NAMED).map(text).toList());
        if (items.size() > NAMED) {
            parts.add(items.size() - NAMED + " more");
        }
        int last = parts.size() - 1;
        return last < 1
                ? String.join("", parts)
                : String.join(", ", parts.subList(0, last)) + " and " + parts.get(last);
    }

    private void add(Kind kind, boolean serious, List<Row> involved, String description, String advice) {
        problems.add(new Problem(
                kind,
                serious,
                description,
                advice,
                involved.stream().limit(NAMED).map(Row::name).toList()));
    }
}
