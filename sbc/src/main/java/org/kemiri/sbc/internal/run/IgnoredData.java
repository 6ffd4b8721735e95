package org.kemiri.sbc.internal.run;

import static org.kemiri.sbc.internal.run.Influence.select;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.kemiri.Input;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.NdArray;
import org.kemiri.Program;
import org.kemiri.sbc.internal.report.Figures;
import org.kemiri.sbc.internal.run.Influence.Reading;

/** The simulated elements that reach the density in no simulation. They are a fault, unless held out or excluded. */
public final class IgnoredData {
    /** An element that has one value in this many simulations is padding. */
    private static final int SAMPLE = 64;

    /** Each element costs one binding, so a longer variable is tried in full only if some of this many are ignored. */
    private static final int MOST_TRIED = 1000;

    /** Of those, this many lie at each end, where a wrong limit of a loop shows. */
    private static final int AT_EACH_END = 100;

    /** @param fitted the elements that vary and reach the density */
    private record Usage(Influence influence, BitSet fitted, BitSet unread) {
        Layout.Entry variable() {
            return influence.variable();
        }
    }

    private final Settings settings;
    private final Scenarios scenarios;
    private final List<Usage> usages = new ArrayList<>();
    private final Map<String, String> faults = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();
    private final Map<String, int[]> excused = new LinkedHashMap<>();

    /** The model's variables that read excused elements. */
    private final Set<String> readers = new LinkedHashSet<>();

    /** Finds none, for a run in which there can be none. */
    IgnoredData(Settings settings, Scenarios scenarios) {
        this.settings = settings;
        this.scenarios = scenarios;
    }

    public IgnoredData(Settings settings, Scenarios scenarios, Program program, Layout layout) {
        this(settings, scenarios);
        for (String name : scenarios.simulated()) {
            Iterable<Scenario> sample = () -> IntStream.rangeClosed(1, Math.min(SAMPLE, scenarios.available()))
                    .mapToObj(scenarios::find)
                    .flatMap(Optional::stream)
                    .iterator();
            Influence influence = new Influence(scenarios, name, sample);
            BitSet unread = unread(influence, program);
            usages.add(new Usage(influence, minus(influence.varying(), unread), unread));
        }
        for (Usage usage : usages) {
            if (!usage.unread.isEmpty()) judge(usage, program, layout);
        }
    }

    private BitSet unread(Influence influence, Program program) {
        int[] varying = influence.varying().stream().toArray();
        if (varying.length > MOST_TRIED
                && unreadAmong(spread(varying), influence, program).isEmpty()) {
            notes.add("Of the " + varying.length + " elements of "
                    + influence.variable().name() + ", about " + MOST_TRIED
                    + " were tried, and all of those reach the density.");
            return new BitSet();
        }
        return unreadAmong(influence.varying(), influence, program);
    }

    /** Both ends, and between them multiples of the golden ratio, which fall into step with no period. */
    private static BitSet spread(int[] elements) {
        IntStream ends = IntStream.range(0, AT_EACH_END).flatMap(i -> IntStream.of(i, elements.length - 1 - i));
        IntStream between = IntStream.range(0, MOST_TRIED - 2 * AT_EACH_END)
                .map(i -> (int) (i * (Math.sqrt(5) - 1) / 2 % 1 * elements.length));
        return select(IntStream.concat(ends, between).map(i -> elements[i]));
    }

    private BitSet unreadAmong(BitSet elements, Influence influence, Program program) {
        BitSet unread = influence.without(elements, program, Influence.DENSITY);
        if (unread.isEmpty()) return unread;
        try {
            // The density drops a statement that has no parameter, but the likelihood keeps it.
            Program likelihood = program.likelihood(scenarios.simulated()).varying(scenarios.simulated());
            return influence.without(unread, likelihood, Influence.DENSITY);
        } catch (KemiriException inseparable) {
            return unread;
        }
    }

    private void judge(Usage usage, Program program, Layout layout) {
        Layout.Entry variable = usage.variable();
        List<String> outputs = layout.entries().stream()
                .map(Layout.Entry::name)
                .filter(output -> usage.influence.changes(usage.unread, program, reading(List.of(output))))
                .toList();
        BitSet heldOut = heldOut(usage, outputs, program);
        BitSet ignored =
                select(minus(usage.unread, heldOut).stream().filter(element -> !isExcluded(variable, element)));
        if (!heldOut.isEmpty()) {
            notes.add("Held out, since only " + Figures.names(outputs) + " can depend on them: "
                    + list(variable, heldOut) + ". The ranked quantities see another simulation's values there.");
        }
        if (!ignored.isEmpty()) faults.put(variable.name(), fault(variable, ignored));
        int[] rest = minus(usage.unread, ignored).stream().toArray();
        if (rest.length > 0) {
            excused.put(variable.name(), rest);
            readers.addAll(outputs);
        }
    }

    /**
     * An output that treats unread elements as it treats fitted ones, as a {@code log_lik} over all rows does, shows that
     * they were meant to be fitted, unless the design marks them.
     */
    private BitSet heldOut(Usage usage, List<String> outputs, Program program) {
        if (usages.stream().allMatch(other -> other.fitted.isEmpty())) return new BitSet();
        List<String> dedicated = isMarked(usage)
                ? outputs
                : outputs.stream()
                        .filter(output -> !readsFitted(output, usage, program))
                        .toList();
        if (dedicated.isEmpty()) return new BitSet();
        if (usage.fitted.isEmpty()) return usage.unread;
        return minus(usage.unread, usage.influence.without(usage.unread, program, reading(dedicated)));
    }

    private boolean readsFitted(String output, Usage usage, Program program) {
        List<Usage> rivals = output.equals(LikelihoodQuantity.POINTWISE) ? usages : List.of(usage);
        return rivals.stream()
                .anyMatch(rival -> rival.influence.changes(rival.fitted, program, reading(List.of(output))));
    }

    /** Whether some data of the design are 0 at each fitted element and 1 at each unread one, or the other way round. */
    private boolean isMarked(Usage usage) {
        return Objects.requireNonNull(settings.program).inputs().stream()
                .map(Input::name)
                .filter(name -> !scenarios.simulated().contains(name))
                .flatMap(name -> settings.design.find(name).stream())
                .filter(mask -> mask.length() == usage.variable().length() && !usage.fitted.isEmpty())
                .anyMatch(mask -> marks(mask, usage, 0) || marks(mask, usage, 1));
    }

    private static boolean marks(NdArray mask, Usage usage, int unread) {
        return usage.unread.stream().allMatch(i -> mask.get(i) == unread)
                && usage.fitted.stream().allMatch(i -> mask.get(i) == 1 - unread);
    }

    private boolean isExcluded(Layout.Entry variable, int element) {
        return settings.excluded.contains(variable.name()) || settings.excluded.contains(variable.elementName(element));
    }

    private static Reading reading(List<String> outputs) {
        return (target, position) -> {
            double[] row = target.row(position, Purpose.PROBE.rng(0, 0));
            return outputs.stream()
                    .flatMapToDouble(name -> Arrays.stream(
                            target.layout().find(name).orElseThrow().read(row).toDoubles()))
                    .toArray();
        };
    }

    private static String fault(Layout.Entry variable, BitSet ignored) {
        String name = variable.name();
        String subject = ignored.cardinality() == variable.length()
                ? "The density does not depend on " + name + " in any simulation."
                : ignored.cardinality() + " of the " + variable.length() + " elements of " + name + " never reach"
                        + (ignored.cardinality() == 1 ? "es" : "") + " the density: " + list(variable, ignored) + ".";
        return subject
                + " Look for data that the model leaves out, by a loop's limits, a condition or a missing statement."
                + " If that is meant, say so with --exclude " + name + " (in Java, excluding).";
    }

    /** A vector's runs of elements are named by their ends. */
    private static String list(Layout.Entry variable, BitSet elements) {
        if (elements.cardinality() == variable.length()) return variable.name();
        List<String> runs = new ArrayList<>();
        for (int from = elements.nextSetBit(0), to; from >= 0; from = elements.nextSetBit(to + 1)) {
            to = variable.sizes().size() == 1 ? elements.nextClearBit(from) - 1 : from;
            runs.add(variable.elementName(from) + (to > from ? " to " + variable.elementName(to) : ""));
        }
        return Figures.names(runs);
    }

    private static BitSet minus(BitSet all, BitSet some) {
        BitSet rest = (BitSet) all.clone();
        rest.andNot(some);
        return rest;
    }

    /** A sentence for each variable that has ignored elements. */
    public Map<String, String> faults() {
        return faults;
    }

    List<String> notes() {
        return notes;
    }

    /**
     * The scenario with another's values for the held-out and excluded elements, which leaves its posterior as it is. Its
     * own would favour the true values in any quantity that reads them, and so bend a right model's ranks.
     */
    Optional<Scenario> blinded(Scenario scenario) {
        if (excused.isEmpty()) return Optional.empty();
        List<Scenario> pilots = scenarios.pilots();
        Scenario donor = pilots.get(pilots.get(0).number() == scenario.number() ? pilots.size() - 1 : 0);
        Scenario blinded = scenario.withoutTruths(readers);
        for (Map.Entry<String, int[]> elements : excused.entrySet()) {
            NdArray other = donor.data().get(elements.getKey());
            int[] shared = Arrays.stream(elements.getValue())
                    .filter(i -> i < other.length())
                    .toArray();
            blinded = blinded.withElements(elements.getKey(), shared, other::get);
        }
        return Optional.of(blinded);
    }
}
