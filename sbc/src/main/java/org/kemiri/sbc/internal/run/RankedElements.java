package org.kemiri.sbc.internal.run;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.random.RandomGenerator;
import org.kemiri.KemiriException;
import org.kemiri.Layout;
import org.kemiri.Layout.Role;
import org.kemiri.ModelException;
import org.kemiri.sbc.RunInfo;
import org.kemiri.sbc.internal.report.Figures;

/** Chooses which elements of the model's variables are ranked. */
public final class RankedElements {
    /** One element of a variable. */
    public record Column(String name, Layout.Entry variable, int element) {}

    private final List<Column> columns = new ArrayList<>();
    private final Set<String> known = new LinkedHashSet<>();
    private final List<String> notes = new ArrayList<>();
    private boolean knowsAllParameters = true;

    RankedElements(Settings settings, Scenarios scenarios, List<BoundScenario> pilots) {
        boolean independent = scenarios.origin().isIndependent();
        BoundScenario first = pilots.get(0);
        Set<String> given = first.scenario().truth().names();
        Set<String> undetermined = undetermined(settings, pilots);
        Set<String> unmatched = new TreeSet<>(settings.excluded);
        unmatched.addAll(settings.included);
        unmatched.removeAll(Set.of(RunInfo.LOG_LIKELIHOOD, RunInfo.PRIOR_DISTANCE));
        unmatched.removeIf(name -> settings.excluded.contains(name)
                && scenarios.simulated().contains(name.replaceFirst("\\[[\\d,]+]$", "")));
        List<String> lengthy = new ArrayList<>();
        for (Layout.Entry entry : first.layout().entries()) {
            String name = entry.name();
            boolean parameter = entry.role() == Role.PARAMETER;
            boolean supplied = given.contains(name);
            unmatched.remove(name);
            if (parameter) unmatched.remove(PriorDistance.name(name));
            for (int i = 0; i < entry.length() && !unmatched.isEmpty(); i++) {
                unmatched.remove(first.layout().labelledName(entry, i));
            }
            if (parameter && !supplied && entry.length() > 0) {
                if (!settings.excluded.contains(name)) throw noTruth(name, given);
                knowsAllParameters = false;
                continue;
            }
            // The discrete unknowns that made the new data are not those of the real data, which the draws hold.
            if (supplied && entry.role() == Role.GENERATED && scenarios.conditioning() != null) continue;
            if (!supplied && undetermined.contains(name)) continue;
            known.add(name);
            if (settings.excluded.contains(name) || name.equals(RunInfo.LOG_LIKELIHOOD)) continue;
            if (!parameter && !settings.included.contains(name)) {
                if (name.equals(LikelihoodQuantity.POINTWISE)) continue;
                // A predictor for each observation would multiply the tests and add next to nothing to them.
                boolean chosen = entry.role() == Role.GENERATED || (supplied && independent);
                if (!chosen && entry.length() > first.target().dimension()) {
                    lengthy.add(name);
                    continue;
                }
            }
            for (int i = 0; i < entry.length(); i++) {
                String element = first.layout().labelledName(entry, i);
                if (!settings.excluded.contains(element)) columns.add(new Column(element, entry, i));
            }
        }
        if (!unmatched.isEmpty()) {
            throw new KemiriException(settings.name() + " has no variable " + Figures.names(unmatched) + ". It has "
                    + Figures.names(first.layout().entries().stream()
                            .map(Layout.Entry::name)
                            .toList()) + ".");
        }
        if (!settings.excluded.isEmpty()) notes.add("Excluded: " + Figures.names(settings.excluded) + ".");
        if (!lengthy.isEmpty()) {
            notes.add("Not ranked, having more elements than there are parameters: " + Figures.names(lengthy)
                    + ". To rank one, name it with --include.");
        }
    }

    private static KemiriException noTruth(String name, Set<String> given) {
        return new KemiriException("the parameter " + name + " has no simulated value: the generator gives " + given
                + ". Simulate it, or leave it unranked with --exclude " + name + " (in Java, excluding).");
    }

    /**
     * The variables that the true values do not fix: they draw random numbers, or read an excluded
     * parameter. A rare draw that slips through does no harm, since the truth gets a draw of its own.
     */
    private static Set<String> undetermined(Settings settings, List<BoundScenario> pilots) {
        Set<String> undetermined = new HashSet<>();
        RandomGenerator rng = Purpose.PROBE.rng(settings.seed, 0);
        for (BoundScenario pilot : pilots) {
            double[] one;
            double[] other;
            try {
                one = pilot.truth(-0.7, rng).row();
                other = pilot.truth(0.4, rng).row();
            } catch (ModelException crashed) {
                continue; // the simulation itself reports it
            }
            for (Layout.Entry entry : pilot.layout().entries()) {
                for (int i = entry.offset(), end = i + entry.length(); i < end; i++) {
                    if (Double.compare(one[i], other[i]) != 0) undetermined.add(entry.name());
                }
            }
        }
        return undetermined;
    }

    public List<Column> all() {
        return columns;
    }

    /** The variables that have a true value, ranked or not. */
    Set<String> known() {
        return known;
    }

    boolean knowsAllParameters() {
        return knowsAllParameters;
    }

    List<String> notes() {
        return notes;
    }
}
