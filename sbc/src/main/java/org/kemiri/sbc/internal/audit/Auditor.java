package org.kemiri.sbc.internal.audit;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.kemiri.KemiriException;
import org.kemiri.Values;
import org.kemiri.internal.audit.AuditPlan;
import org.kemiri.internal.audit.Auditable;
import org.kemiri.sbc.AuditReport;
import org.kemiri.sbc.internal.report.Tally;
import org.kemiri.sbc.internal.run.Scenarios;
import org.kemiri.sbc.internal.run.Settings;

/** Finds the plan that holds for a model, and has it heard. */
public final class Auditor {
    private static final int MOST_DRAWS = 20_000;

    /** Within a calibration, the audit may look at this many draws for each fit. */
    private static final int DRAWS_PER_FIT = 20;

    /** @param draws at most */
    record Effort(int draws, double falseAlarms) {}

    private final Effort effort;
    private final Truths truths;
    private final Auditable model;
    private final Set<String> entangled = new HashSet<>();

    private final Set<String> repeated = new HashSet<>();

    private Auditor(Settings given, Effort effort) {
        Settings settings = given.copy();
        settings.rejection = null;
        this.effort = effort;
        truths = new Truths(settings, new Scenarios(settings));
        model = (Auditable) Objects.requireNonNull(settings.program);
    }

    /** Whether there is a model, and a source of draws that owes nothing to it. */
    private static boolean applies(Settings settings) {
        return settings.program != null
                && (settings.generator != null || settings.generatorProgram != null || settings.datasets != null);
    }

    public static AuditReport run(Settings settings) {
        if (!applies(settings)) {
            throw new KemiriException(
                    "an audit compares a model with a generator that shares no code with it."
                            + " Give one with --generator, or its draws with --datasets (in Java, withGenerator or withDatasets).");
        } else if (settings.generatorFilters) {
            throw new KemiriException("a generator that filters its data sets cannot be audited: what it keeps does not"
                    + " follow the model. Move its rule into rejectingIf, which the audit does not apply.");
        }
        return new Auditor(settings, new Effort(MOST_DRAWS, Tally.FALSE_ALARMS)).report();
    }

    /** The audit that is part of a calibration, if it has one. */
    public static Optional<AuditReport> within(Settings settings) {
        if (!applies(settings) || settings.conditional || settings.generatorFilters || settings.backend != null)
            return Optional.empty();
        int draws = (int) Math.min(MOST_DRAWS, (long) DRAWS_PER_FIT * settings.simulations());
        try {
            return Optional.of(new Auditor(settings, new Effort(draws, Tally.AUDIT_FALSE_ALARMS)).report());
        } catch (KemiriException | CancellationException stopped) {
            List<String> doubts = List.of("The audit stopped: " + stopped.getMessage());
            return Optional.of(new AuditReport(settings.name(), 0, List.of(), List.of(), doubts, Map.of()));
        }
    }

    /** A model is right if any reading of it is, so a finding stands only if none is free of them. */
    private AuditReport report() {
        AuditPlan likeliest = plan(0);
        if (!likeliest.recurrent().isEmpty() && itself().isEmpty()) entangled.addAll(likeliest.recurrent());
        AuditReport report = hear(0, entangled.isEmpty() ? likeliest : plan(0));
        for (int reading = 1;
                reading < likeliest.readings() && !report.findings().isEmpty();
                reading++) {
            AuditReport other = hear(reading, plan(reading));
            if (other.findings().isEmpty()) return other;
        }
        return report;
    }

    private AuditPlan plan(int reading) {
        return model.auditPlan(
                new Auditable.Request(truths.scenarios.simulated(), truths.unknown(), entangled, reading));
    }

    /** The model as its own generator, if it can be. */
    private Optional<Truths> itself() {
        try {
            Settings own = truths.settings.atTruth(Values.empty(), false);
            own.simulated = truths.scenarios.simulated();
            return Optional.of(new Truths(own, new Scenarios(own)));
        } catch (KemiriException underivable) {
            return Optional.empty();
        }
    }

    private AuditReport hear(int reading, AuditPlan plan) {
        var hearing = new Hearing(plan, truths, effort);
        try {
            hearing.survey();
            if (entangle(hearing)) return hear(reading, plan(reading));
            hearing.test();
            if (entangle(hearing)) return hear(reading, plan(reading));
        } catch (Truths.Refused refused) {
            return new Rulings(hearing).refusal(refused);
        }
        var rulings = new Rulings(hearing);
        if (truths.scenarios.simulated().stream().anyMatch(name -> hearing.reach.hasGap(truths.shapeOf(name)))) {
            truths.ignored().forEach(rulings::addIgnored);
        }
        rulings.addUnstated();
        rulings.addSites(site -> plan.mayReject() && failsOnItsOwnDraws(plan, site));
        rulings.addGroups(repeated);
        return rulings.report();
    }

    /** Whether the hearing has shown further variables to be entangled. */
    private boolean entangle(Hearing hearing) {
        Set<String> found = new HashSet<>(hearing.reach.tilting);
        found.addAll(hearing.reach.repeated);
        repeated.addAll(hearing.reach.repeated);
        for (AuditPlan.Site site : hearing.plan.sites()) {
            boolean sawDraws = hearing.rejections.size() + hearing.lost < hearing.draws;
            if (site.isParameter() && sawDraws && hearing.reach.hasGap(truths.shapeOf(site.variable()))) {
                found.add(site.variable());
            }
        }
        return entangled.addAll(found);
    }

    /** Where a model rejects some of what its statements allow, they need not be its distributions. */
    private boolean failsOnItsOwnDraws(AuditPlan plan, int site) {
        Hearing own = itself().map(draws -> new Hearing(plan, draws, effort)).orElse(null);
        if (own == null) return false;
        try {
            own.survey();
            own.test();
        } catch (Truths.Refused refused) {
            return false;
        }
        return own.sites.get(site).strongest(element -> "").p() < Math.sqrt(own.level);
    }
}
