package org.kemiri.internal.audit;

import java.util.Set;

/** A compiled model that can be held against a generator's draws. */
public interface Auditable {
    /**
     * @param unknown the parameters that have no true values
     * @param entangled variables whose statements are known not to be their distributions, one by one
     * @param reading which of {@link AuditPlan#readings} to take, from 0, which is the likeliest
     */
    record Request(Set<String> simulated, Set<String> unknown, Set<String> entangled, int reading) {}

    AuditPlan auditPlan(Request request);
}
