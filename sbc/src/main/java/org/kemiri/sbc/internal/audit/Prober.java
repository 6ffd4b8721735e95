package org.kemiri.sbc.internal.audit;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.kemiri.Posterior;
import org.kemiri.Program;
import org.kemiri.Values;
import org.kemiri.internal.audit.AuditPlan;

/** Runs a plan's probe on one draw after another. */
final class Prober {
    /** Takes the record that starts at an index. */
    interface Reader {
        void read(int site, double[] row, int at);
    }

    private final AuditPlan plan;
    private final Program program;
    private final int[] capacities = new int[2];
    private double[] row = new double[0];

    Prober(AuditPlan plan) {
        this.plan = plan;
        Set<String> varying = new HashSet<>(plan.declarations().keySet());
        varying.addAll(List.of(AuditPlan.CAPACITY, AuditPlan.WITH_DATA, AuditPlan.ROUNDING));
        program = plan.probe().varying(varying);
    }

    /** Hands over the records, unless the model rejects the draw. Then it says why. */
    Optional<String> run(Truth truth, boolean withData, RandomGenerator rng, Reader reader) {
        int flag = withData ? 1 : 0;
        Values data = truth.data()
                .withAll(truth.values()
                        .with(AuditPlan.CAPACITY, capacities[flag])
                        .with(AuditPlan.ROUNDING, truth.rounding())
                        .with(AuditPlan.WITH_DATA, flag));
        List<String> rejections = new ArrayList<>();
        Posterior bound = program.bind(data, truth.bindSeed()).onRejection(rejections::add);
        if (row.length < bound.layout().width()) row = new double[bound.layout().width()];
        bound.newRecorder().record(new double[0], rng, row);
        if (!rejections.isEmpty()) return Optional.of(rejections.get(0));
        int used = (int) row[0];
        if (used > capacities[flag]) {
            capacities[flag] = used;
            return run(truth, withData, rng, reader);
        }
        for (int at = 1; at <= used; ) {
            int site = (int) row[at + AuditPlan.SITE];
            reader.read(site, row, at);
            at += AuditPlan.INPUTS + plan.sites().get(site).inputs().size();
        }
        return Optional.empty();
    }
}
