package org.kemiri.sbc;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.kemiri.util.internal.Plural;

/**
 * The result of an {@link Audit}. {@link #toString()} is the terminal report.
 *
 * @param draws how many simulations were looked at
 * @param findings likeliest cause first
 * @param statements each that bears on the draws, in the order of the lines
 * @param doubts why the audit cannot vouch for the model, though it may have no finding
 * @param sources the text of each file at hand that holds a statement, by its name
 */
public record AuditReport(
        String model,
        int draws,
        List<Finding> findings,
        List<Statement> statements,
        List<String> doubts,
        Map<String, String> sources) {
    public AuditReport {
        findings = List.copyOf(findings);
        statements = List.copyOf(statements);
        doubts = List.copyOf(doubts);
        sources = Collections.unmodifiableMap(new LinkedHashMap<>(sources));
    }

    /** A right model {@link #DIFFERS} for at most 1 seed in 100. */
    public enum Outcome {
        AGREES,
        DIFFERS,
        /** For a statement: it was not judged. */
        CANNOT_TELL
    }

    /**
     * @param where the file and the line, as in {@code model.stan:12}
     * @param shown the message with the source, as a compile error shows it
     */
    public record Finding(String where, int line, String message, String shown) {}

    /**
     * @param text empty for a Java model whose source is not at hand
     * @param note what its agreement excludes, or why it was not judged
     * @param scores how many of its draws' normal scores lie below -4, from there to -3.5, and so on to beyond 4. Empty
     *     if it was not judged alone
     */
    public record Statement(String where, int line, String text, Outcome outcome, String note, List<Long> scores) {
        public Statement {
            scores = List.copyOf(scores);
        }
    }

    public Outcome outcome() {
        return !findings.isEmpty() ? Outcome.DIFFERS : doubts.isEmpty() ? Outcome.AGREES : Outcome.CANNOT_TELL;
    }

    /** Whether every statement was judged, and agrees. */
    public boolean vouchesForAll() {
        return outcome() == Outcome.AGREES && statements.stream().allMatch(each -> each.outcome == Outcome.AGREES);
    }

    /** The outcome, in one line. */
    public String headline() {
        String basis = " (" + Plural.count(draws, "draw") + ")";
        return switch (outcome()) {
            case AGREES -> model + " agrees with its generator" + basis;
            case DIFFERS -> model + " DIFFERS from its generator" + basis;
            case CANNOT_TELL -> "cannot tell whether " + model + " agrees with its generator" + basis;
        };
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(headline());
        findings.forEach(finding -> text.append("\n\n").append(finding.shown()));
        doubts.forEach(doubt -> text.append("\n\n").append(doubt));
        list(Outcome.AGREES, "Checked, and what that excludes:", text);
        list(Outcome.CANNOT_TELL, "Not judged:", text);
        return text.toString();
    }

    private void list(Outcome outcome, String title, StringBuilder text) {
        List<Statement> listed =
                statements.stream().filter(each -> each.outcome == outcome).toList();
        if (!listed.isEmpty()) text.append("\n\n").append(title);
        for (Statement each : listed) {
            String label = each.text.isEmpty() ? each.where : each.where + "  " + each.text;
            text.append("\n  ").append(label).append("\n      ").append(each.note);
        }
    }
}
