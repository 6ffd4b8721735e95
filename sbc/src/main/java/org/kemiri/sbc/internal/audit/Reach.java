package org.kemiri.sbc.internal.audit;

import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.kemiri.Layout;
import org.kemiri.internal.audit.AuditPlan;

/** Watches the sites' events for signs that they are not their variables' distributions after all. */
final class Reach {
    /** Bounds whose mass varies by less than this tilt no prior noticeably. */
    private static final double STEADY = 1e-3;

    /** The variables with an element that has two statements. */
    final Set<String> repeated = new LinkedHashSet<>();

    /** Those whose declared bounds cut off a mass that depends on other parameters, and flags of events. */
    final Set<String> tilting = new LinkedHashSet<>();

    /** Whether each variable that may count events has been only 0 or 1. Then it is no Poisson draw. */
    private final Map<String, Boolean> isFlag = new HashMap<>();

    private final double[] masses;
    private final Map<String, BitSet> inDraw = new HashMap<>();
    private final Map<String, Integer> numbersInDraw = new HashMap<>();

    private final Map<String, Integer> mostNumbers = new HashMap<>();

    Reach(int sites) {
        masses = new double[sites];
    }

    void watchMass(int number, AuditPlan.Site site, double mass) {
        if (masses[number] == 0) masses[number] = mass;
        if (!site.isFixed() && Math.abs(mass - masses[number]) > STEADY) tilting.add(site.variable());
    }

    /** Takes one record of each event. */
    void survey(AuditPlan.Site site, double[] row, int at) {
        if (site.aspect() == AuditPlan.Aspect.COMPONENT) return;
        if (site.mayCountEvents()) isFlag.merge(site.variable(), row[at + AuditPlan.VALUE] <= 1, Boolean::logicalAnd);
        int element = (int) row[at + AuditPlan.ELEMENT];
        BitSet seen = inDraw.computeIfAbsent(site.variable(), name -> new BitSet());
        if (seen.get(element)) repeated.add(site.variable());
        seen.set(element);
        int numbers = site.aspect() == AuditPlan.Aspect.DENSITY ? (int) row[at + AuditPlan.VALUE] : 1;
        numbersInDraw.merge(site.variable(), numbers, Integer::sum);
    }

    void endSurvey() {
        isFlag.keySet().stream().filter(isFlag::get).forEach(tilting::add);
    }

    void endDraw() {
        numbersInDraw.forEach((name, numbers) -> mostNumbers.merge(name, numbers, Math::max));
        inDraw.clear();
        numbersInDraw.clear();
    }

    /** Whether some element has no site. */
    boolean hasGap(Layout.Entry variable) {
        return mostNumbers.getOrDefault(variable.name(), 0) < variable.length();
    }
}
