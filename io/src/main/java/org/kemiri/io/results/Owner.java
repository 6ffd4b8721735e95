package org.kemiri.io.results;

import java.util.Optional;

/**
 * What some results are, and whose. Stored results hold this, so its text must stay readable.
 *
 * @param fingerprint of the model's content; empty if that is not known
 * @param source a hash of the way from the results to the model's file; empty if there is no file
 */
public record Owner(Kind kind, String model, String fingerprint, String source) {
    /** Results of two kinds never replace each other. */
    public enum Kind {
        FIT("a fit"),
        SIMULATIONS("simulations"),
        GENERATED("generated quantities"),
        SCORES("scores"),
        MODE("the mode"),
        PRIOR_CHECK("a prior predictive check"),
        POSTERIOR_CHECK("a posterior predictive check"),
        BENCH("a bench"),
        REPLAY("a replay"),
        DESIGN("a design study"),
        SENSITIVITY("a sensitivity study"),
        AUDIT("an audit");

        private final String description;

        Kind(String description) {
            this.description = description;
        }
    }

    /** A model stays itself if its file is edited, or is moved unchanged. Where no more is known, its name decides. */
    boolean mayReplace(Owner earlier) {
        boolean sameFile = !source.isEmpty() && source.equals(earlier.source);
        boolean sameContent = earlier.fingerprint.isEmpty() || fingerprint.equals(earlier.fingerprint);
        return kind == earlier.kind && (sameFile || (model.equals(earlier.model) && sameContent));
    }

    /** What this is, to somebody who would replace it. */
    String describeTo(Owner later) {
        boolean namesake = kind == later.kind && model.equals(later.model);
        return kind.description + " of " + (namesake ? "another model that is also named " : "") + model;
    }

    public String text() {
        return String.join("/", kind.name(), fingerprint, source, model);
    }

    /** Empty if {@link #text} did not write it. */
    public static Optional<Owner> parse(String text) {
        String[] parts = text.split("/", 4);
        for (Kind kind : Kind.values()) {
            if (parts.length == 4 && kind.name().equals(parts[0])) {
                return Optional.of(new Owner(kind, parts[3], parts[1], parts[2]));
            }
        }
        return Optional.empty();
    }
}
