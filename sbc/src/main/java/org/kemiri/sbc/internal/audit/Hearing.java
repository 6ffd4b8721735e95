package org.kemiri.sbc.internal.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.kemiri.KemiriException;
import org.kemiri.internal.audit.AuditPlan;
import org.kemiri.sbc.internal.run.Purpose;

/** Runs the draws past one plan, until a difference is clear or the work is spent. */
final class Hearing {
    private static final int LEAST_DRAWS = 1000;
    private static final int SURVEYED = 64;

    /** The budgets for each draw allowed: numbers that the generator draws, and normal CDFs spent on the simulated data. */
    private static final double NUMBERS = 1000, DATA_COST = 50;

    /** Of the chance of a false alarm, each early look spends this share. */
    private static final double EARLY_SHARE = 0.05;

    private static final int[] EARLY_LOOKS = {1000, 5000};

    final AuditPlan plan;
    final Truths truths;
    final List<SiteTests> sites;
    final List<GroupTests> groups;
    final Reach reach;

    /** Why the model rejects some draws. */
    final List<String> rejections = new ArrayList<>();

    /** Those that the generator could not make, or that overflowed. */
    int lost;

    int draws;

    /** The p-value under which a test is a finding. */
    double level;

    private final Auditor.Effort effort;
    private final Prober prober;
    private final RandomGenerator rng;
    private double dataCost;

    Hearing(AuditPlan plan, Truths truths, Auditor.Effort effort) {
        this.effort = effort;
        this.plan = plan;
        this.truths = truths;
        sites = plan.sites().stream().map(SiteTests::new).toList();
        groups = plan.groups().stream()
                .map(group -> new GroupTests(group, truths.scenarios.simulated()))
                .toList();
        reach = new Reach(sites.size());
        prober = new Prober(plan);
        rng = Purpose.TIES.rng(truths.settings.seed, 0);
    }

    /** Looks at the first few draws, which set the tests up and are not tested themselves. */
    void survey() throws Truths.Refused {
        int last = Math.min(SURVEYED, 1 + truths.scenarios.available() / 4);
        while (draws < last) {
            next(truth -> {
                groups.forEach(group -> group.survey(truth));
                return prober.run(truth, true, rng, (number, row, at) -> {
                    sites.get(number).survey(row, at);
                    reach.survey(plan.sites().get(number), row, at);
                });
            });
            reach.endDraw();
        }
        reach.endSurvey();
        sites.forEach(SiteTests::endSurvey);
        groups.forEach(group -> group.endSurvey(rng));
    }

    /** Stops early if it shows that the plan was wrong: see {@link Reach#tilting}. */
    void test() throws Truths.Refused {
        double affordable = Math.max(LEAST_DRAWS, NUMBERS * effort.draws() / Math.max(1, truths.size()));
        int last = (int) Math.min(Math.min(effort.draws(), affordable), truths.scenarios.available());
        double tests = Math.max(1, sites.size() + groups.size());
        for (int look : EARLY_LOOKS) {
            if (look >= last) break;
            testUpTo(look);
            level = EARLY_SHARE * effort.falseAlarms() / tests;
            // A family's arguments are worth a few more draws.
            boolean refits = look == EARLY_LOOKS[0] && differing().anyMatch(site -> site.site.refit() != null);
            if (differs() && !refits) return;
        }
        testUpTo(last);
        level = (1 - EARLY_SHARE * EARLY_LOOKS.length) * effort.falseAlarms() / tests;
    }

    private Stream<SiteTests> differing() {
        return sites.stream().filter(site -> site.strongest(element -> "").p() < level);
    }

    private boolean differs() {
        return differing().findAny().isPresent()
                || groups.stream()
                        .flatMap(group -> group.pulls().stream())
                        .anyMatch(pull -> pull.difference().p() < level);
    }

    private void testUpTo(int last) throws Truths.Refused {
        while (draws < last && reach.tilting.isEmpty()) {
            if (Thread.currentThread().isInterrupted()) throw new CancellationException("the audit was interrupted");
            boolean withData = dataCost < DATA_COST * effort.draws() || draws < LEAST_DRAWS / 4;
            next(truth -> test(truth, withData));
        }
    }

    private Optional<String> test(Truth truth, boolean withData) {
        Optional<String> rejection = plan.mayReject() && withData ? truths.rejection(truth) : Optional.empty();
        if (rejection.isPresent()) return rejection;
        rejection = prober.run(truth, withData, rng, (number, row, at) -> {
            SiteTests tests = sites.get(number);
            tests.add(row, at, rng);
            reach.watchMass(number, tests.site, row[at + AuditPlan.MASS]);
            dataCost += tests.site.isParameter() ? 0 : tests.site.cost();
        });
        sites.forEach(SiteTests::endDraw);
        for (GroupTests group : groups) {
            if (rejection.isEmpty()) rejection = group.add(truth);
        }
        return rejection;
    }

    /** @param work says why the model rejects the draw, if it does */
    private void next(Function<Truth, Optional<String>> work) throws Truths.Refused {
        Truth truth = truths.get(++draws).orElse(null);
        if (truth == null) {
            lost++;
            return;
        }
        Optional<String> rejection;
        try {
            rejection = work.apply(truth);
        } catch (KemiriException failure) {
            rejection = Optional.of(String.valueOf(failure.getMessage()));
        }
        if (rejection.isPresent() && truths.isExtreme(truth)) {
            lost++;
        } else {
            rejection.ifPresent(rejections::add);
        }
    }
}
