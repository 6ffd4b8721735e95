package org.kemiri.sbc.internal.audit;

import static org.kemiri.internal.audit.AuditPlan.BELOW;
import static org.kemiri.internal.audit.AuditPlan.ELEMENT;
import static org.kemiri.internal.audit.AuditPlan.INPUTS;
import static org.kemiri.internal.audit.AuditPlan.UP_TO;
import static org.kemiri.internal.audit.AuditPlan.VALUE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.RegularizedBeta;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.audit.AuditPlan.Aspect;
import org.kemiri.internal.audit.AuditPlan.Refit;
import org.kemiri.internal.audit.AuditPlan.Site;
import org.kemiri.sbc.internal.stats.Normal;
import org.kemiri.util.internal.Decimals;

/** Tests that the normal scores of one statement's events are independent standard normals. */
final class SiteTests {
    /** No one event counts for more, since rounding can put it anywhere in a tail. */
    private static final double LARGEST_SCORE = 6;

    private static final double LEAST_CHANCE = Normal.cdf(-LARGEST_SCORE);
    private static final int MOST_ELEMENTS = 2000;
    private static final int MOST_KEPT = 20_000;

    /** The quantiles of an input that part its bins. A wrong link shows most in the tails. */
    private static final double[] CUTS = {0.02, 0.08, 0.25, 0.5, 0.75, 0.92, 0.98};

    private static final int BINS = CUTS.length + 1;

    /** The scores below -4, -3.5 and so on up to 4 are counted. */
    private static final int EDGES = 17;

    final Site site;

    private final NormalScores all = new NormalScores();
    private final List<NormalScores> byElement = new ArrayList<>();
    private final List<double[]> edges = new ArrayList<>();
    private final List<NormalScores> byInput = new ArrayList<>();

    /** In the same bins: how far each event lies above the median. For a flag, that is its value less its chance. */
    private final List<SelfNormalised> surpluses = new ArrayList<>();

    private final long[] histogram = new long[EDGES + 1];
    private final NormalScores byDraw = new NormalScores();
    private final DoubleStream.Builder[] surveyed;
    private double products;
    private double lagSquares;
    private double last;
    private double drawSum;
    private int drawCount;
    private double widths;

    private double[] values = new double[0];
    private int kept;
    private double @Nullable [] inputs;
    private boolean inputsVary;

    SiteTests(Site site) {
        this.site = site;
        surveyed = new DoubleStream.Builder[site.inputs().size()];
        Arrays.setAll(surveyed, i -> DoubleStream.builder());
    }

    /** Notes the inputs of an event that will not be tested, by which later ones are put into bins. */
    void survey(double[] row, int at) {
        for (int i = 0; i < surveyed.length; i++) surveyed[i].add(row[at + INPUTS + i]);
    }

    void endSurvey() {
        for (DoubleStream.Builder input : surveyed) {
            double[] sorted = input.build().sorted().toArray();
            edges.add(Arrays.stream(CUTS, 0, sorted.length == 0 ? 0 : CUTS.length)
                    .map(cut -> sorted[(int) (cut * sorted.length)])
                    .filter(edge -> edge > sorted[0])
                    .distinct()
                    .toArray());
            for (int bin = 0; bin < BINS; bin++) {
                byInput.add(new NormalScores());
                surpluses.add(new SelfNormalised());
            }
        }
    }

    void add(double[] row, int at, RandomGenerator rng) {
        double width = row[at + UP_TO] > row[at + BELOW] ? row[at + UP_TO] - row[at + BELOW] : 0;
        double chance = row[at + BELOW] + rng.nextDouble() * width;
        widths += width;
        double score = Normal.quantile(chance > LEAST_CHANCE ? Math.min(chance, 1 - LEAST_CHANCE) : LEAST_CHANCE);
        all.add(score);
        histogram[(int) Math.max(0, Math.min(EDGES, Math.floor(2 * score + EDGES / 2.0 + 0.5)))]++;
        int element = (int) row[at + ELEMENT];
        if (element < MOST_ELEMENTS) {
            while (byElement.size() <= element) byElement.add(new NormalScores());
            byElement.get(element).add(score);
        }
        for (int i = 0; i < edges.size(); i++) {
            double[] own = edges.get(i);
            int bin = 0;
            while (bin < own.length && row[at + INPUTS + i] >= own[bin]) bin++;
            if (own.length == 0) continue;
            byInput.get(i * BINS + bin).add(score);
            surpluses.get(i * BINS + bin).add(2 * row[at + BELOW] + width - 1);
        }
        if (drawCount++ > 0) {
            products += score * last;
            lagSquares += last * last;
        }
        last = score;
        drawSum += score;
        if (site.refit() != null) keep(row, at);
    }

    private void keep(double[] row, int at) {
        int from = at + INPUTS;
        if (inputs == null) inputs = Arrays.copyOfRange(row, from, from + surveyed.length);
        inputsVary |= !Arrays.equals(inputs, 0, inputs.length, row, from, from + inputs.length);
        if (kept == values.length && kept < MOST_KEPT)
            values = Arrays.copyOf(values, Math.min(MOST_KEPT, 2 * kept + 16));
        if (kept < values.length) values[kept++] = row[at + VALUE];
    }

    void endDraw() {
        if (drawCount > 1) byDraw.add(drawSum / Math.sqrt(drawCount));
        drawSum = 0;
        drawCount = 0;
    }

    List<Long> histogram() {
        return Arrays.stream(histogram).boxed().toList();
    }

    /** Whether the scores owe much to chance, as those of counts do, and so do not measure the draws in sds. */
    private boolean isRandomised() {
        return widths > 0.02 * all.count();
    }

    boolean isEmpty() {
        return all.count() == 0;
    }

    /** @param elementName names an element of the variable */
    Difference strongest(IntFunction<String> elementName) {
        if (isEmpty()) return Difference.NONE;
        String subject = subject(site.variable());
        List<Difference> pooled = List.of(
                new Difference(all.pOfMean(), subject + " " + all.describe(!isRandomised())),
                new Difference(all.pOfSpread(), subject + " " + all.describe(!isRandomised())));
        List<Difference> tests = new ArrayList<>(pooled);
        tests.add(shape(subject));
        if (byElement.stream().filter(each -> each.count() > 0).count() > 1) {
            tests.add(NormalScores.strongest(
                    byElement,
                    !isRandomised(),
                    element -> site.aspect() == Aspect.COMPONENT
                            ? "in their element " + (element + 1) + ", " + subject
                            : subject(elementName.apply(element))));
        }
        if (byInput.stream().anyMatch(each -> each.count() > 0)) {
            tests.add(NormalScores.strongest(
                    byInput, !isRandomised(), bin -> where(bin / BINS, bin % BINS) + ", " + subject));
        }
        if (isRandomised()) tests.add(surplus(subject));
        if (byDraw.count() > 0) {
            tests.add(new Difference(
                    byDraw.pOfSpread(),
                    "within one simulation, " + subject + " err together " + (byDraw.spread() > 1 ? "more" : "less")
                            + " than it says"));
            tests.add(new Difference(
                    Difference.twoSided(products / Math.sqrt(lagSquares)),
                    "each of " + subject + " depends on the one before, beyond what it says"));
        }
        Difference strongest = Difference.strongest(tests);
        // A wrong mean or spread shows in most of the other tests too, but is the plainer thing to say.
        Difference plain = Difference.strongest(pooled);
        return plain.p() <= Math.sqrt(strongest.p()) ? new Difference(strongest.p(), plain.words()) : strongest;
    }

    private String subject(String name) {
        return (site.aspect() == Aspect.DENSITY ? "the densities of the draws of " : "the draws of ") + name;
    }

    private String where(int input, int bin) {
        double[] own = edges.get(input);
        String from = bin == 0 ? "" : "at least " + Decimals.significant(own[bin - 1], 2);
        String to = bin == own.length ? "" : "below " + Decimals.significant(own[bin], 2);
        return "where " + site.inputs().get(input) + " is " + from + (from.isEmpty() || to.isEmpty() ? "" : " and ")
                + to;
    }

    /** Free of the noise that a count's score gets, and so far stronger against a wrong link. */
    private Difference surplus(String subject) {
        return Difference.strongest(IntStream.range(0, surpluses.size())
                .filter(bin -> byInput.get(bin).count() > 0)
                .mapToObj(bin -> new Difference(
                        surpluses.get(bin).p(),
                        where(bin / BINS, bin % BINS) + ", " + subject + " lie "
                                + (surpluses.get(bin).mean() > 0 ? "higher" : "lower") + " than it says"))
                .toList());
    }

    /** Exact binomial tests of the tails beyond each edge. */
    private Difference shape(String subject) {
        List<Difference> tests = new ArrayList<>();
        long below = 0;
        for (int edge = 0; edge < EDGES; edge++) {
            below += histogram[edge];
            double score = (edge - (EDGES - 1) / 2.0) / 2;
            double chance = Normal.cdf(-Math.abs(score));
            double n = (double) all.count();
            double beyond = score <= 0 ? (double) below : n - below;
            double atLeast = beyond == 0 ? 1 : RegularizedBeta.value(chance, beyond, n - beyond + 1);
            double atMost = beyond == n ? 1 : RegularizedBeta.complement(chance, beyond + 1, n - beyond);
            tests.add(new Difference(
                    2 * Math.min(atLeast, atMost),
                    Decimals.significant(100 * beyond / n, 2) + "% of " + subject + " lie in its "
                            + (score <= 0 ? "lowest " : "highest ") + Decimals.significant(100 * chance, 2) + "%"));
        }
        return Difference.strongest(tests);
    }

    /** The errors that lie outside a 99% interval. */
    String excluded() {
        double n = (double) all.count();
        String shift = Difference.bound(Math.abs(all.mean()) + Normal.Z99 / Math.sqrt(n));
        double scale = Math.abs(all.spread() - 1) + Normal.Z99 / Math.sqrt(2 * n);
        return isRandomised()
                ? "a shift over " + shift + " in the normal scores of its ranks"
                : "a shift over " + shift + " sd, or a scale off by " + Difference.bound(100 * scale) + "%";
    }

    /** Which member of the statement's family the draws follow, if they all have the same arguments. */
    Optional<String> refit() {
        Refit refit = site.refit();
        return refit == null || inputs == null || inputsVary
                ? Optional.empty()
                : Refits.describe(site, refit, Arrays.copyOf(values, kept), inputs);
    }
}
