package org.kemiri.sbc;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a run tests, known before its first fit.
 *
 * @param draws kept from each fit, so ranks run from 0 to this
 * @param simulated the data variables that each simulation replaces
 * @param unread those of them on which the posterior does not depend
 * @param ignored simulated elements that reach the density in no simulation and have no excuse, a sentence for each variable
 * @param notes what a reader needs to know about how the run was set up
 * @param settings everything set by the user that can change a rank, by name
 * @param hashes of the inputs and of how the model and generator behave, by name
 * @param audit of the model against an independent generator
 */
public record RunInfo(
        String model,
        Origin origin,
        long seed,
        int draws,
        List<String> simulated,
        List<String> unread,
        List<String> ignored,
        List<String> quantities,
        List<String> notes,
        Map<String, String> settings,
        Map<String, String> hashes,
        Optional<AuditReport> audit) {
    /** The name of the quantity that tells whether a posterior has used all of its data. */
    public static final String LOG_LIKELIHOOD = "log_likelihood";

    /** The quantities that show a missing or loose prior are named as {@code prior_distance(mu)}. */
    public static final String PRIOR_DISTANCE = "prior_distance";

    /** How the note begins that says why a run turned to posterior SBC by itself. */
    public static final String FALLBACK = "This is posterior SBC, since ";

    /** Where the true values and the data come from. */
    public enum Origin {
        MODEL("the model itself"),
        GENERATOR("an independent generator"),
        DATASETS("stored data sets"),
        POSTERIOR("the model's posterior for the real data");

        private final String description;

        Origin(String description) {
            this.description = description;
        }

        public String description() {
            return description;
        }

        /** Whether the simulations can disagree with the model. */
        public boolean isIndependent() {
            return this == GENERATOR || this == DATASETS;
        }
    }

    /** The note of a posterior SBC whose new data come from a generator. */
    public static final String NEW_DATA_BY_GENERATOR =
            "Your generator draws the new data, so a mistyped likelihood can show, but not a mistyped prior.";

    /** Whether the model made all the simulations, so that they cannot disagree with it. */
    public boolean isSelfSimulated() {
        return !origin.isIndependent() && !notes.contains(NEW_DATA_BY_GENERATOR);
    }

    public RunInfo {
        simulated = List.copyOf(simulated);
        unread = List.copyOf(unread);
        ignored = List.copyOf(ignored);
        quantities = List.copyOf(quantities);
        notes = List.copyOf(notes);
        settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
        hashes = Collections.unmodifiableMap(new LinkedHashMap<>(hashes));
    }

    /** Why the real data stood in for the priors, if they did so unasked. */
    public Optional<String> fallback() {
        return notes.stream()
                .filter(note -> note.startsWith(FALLBACK))
                .map(note -> note.substring(FALLBACK.length(), note.length() - 1))
                .findFirst();
    }

    /** Whether the posterior depends on none of the simulated data. */
    public boolean ignoresData() {
        return unread.containsAll(simulated);
    }

    public RunInfo withAudit(AuditReport report) {
        return new RunInfo(
                model,
                origin,
                seed,
                draws,
                simulated,
                unread,
                ignored,
                quantities,
                notes,
                settings,
                hashes,
                Optional.of(report));
    }

    /** Where the audit found the model to differ from its generator, likeliest cause first. */
    public List<AuditReport.Finding> differences() {
        return audit.map(AuditReport::findings).orElse(List.of());
    }
}
