package org.kemiri.sbc.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.kemiri.sampler.Problem;
import org.kemiri.sampler.Summary;
import org.kemiri.util.internal.Decimals;
import org.kemiri.util.internal.TextTable;

/**
 * What a {@link Sensitivity} found.
 *
 * @param quantities each element of each parameter, and then that of the decision, if it is something else
 * @param fitted the posterior as the model has it
 * @param priors the most serious finding first
 * @param notes what was not examined
 * @param doubts reasons not to trust the report
 */
public record SensitivityReport(
        String model,
        List<String> quantities,
        Optional<Decision> decision,
        Scaled fitted,
        List<Prior> priors,
        List<String> notes,
        List<String> doubts) {
    /** What a prior does, the most serious first. */
    public enum Finding {
        /** The data put a parameter where the prior gives it almost no chance, and the prior holds it back. */
        CONFLICT("conflicts with the data"),
        /** The data say next to nothing about a parameter. */
        DECIDES("decides alone"),
        /** Halving or doubling its power moves a mean by a tenth of its sd, or an sd by a tenth. */
        MATTERS("matters"),
        WEAK("weak");

        private final String label;

        Finding(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    /**
     * The posterior with one prior raised to a power.
     *
     * @param means and {@code sds} are of the quantities
     * @param support the posterior probability of the decision's claim; NaN if there is none
     */
    public record Scaled(double power, boolean isRefit, List<Double> means, List<Double> sds, double support) {
        public Scaled {
            means = List.copyOf(means);
            sds = List.copyOf(sds);
        }
    }

    /**
     * One statement.
     *
     * @param where the file and the line, as in {@code model.stan:12}
     * @param line 0 if it is not known
     * @param text the statement, or for a Java model the names of its parameters
     * @param mostMoved the position among the quantities of the one that it moves most
     * @param curve by rising power, 1 included. A power whose refit was unreliable is left out
     * @param flips the powers at which the decision changes: at most one under 1 and one over
     * @param remarks the finding and the flips, in sentences
     */
    public record Prior(
            String where,
            int line,
            String text,
            Finding finding,
            int mostMoved,
            List<Scaled> curve,
            List<Double> flips,
            List<String> remarks) {
        public Prior {
            curve = List.copyOf(curve);
            flips = List.copyOf(flips);
            remarks = List.copyOf(remarks);
        }

        /** The posterior at a power that was tried, as 0.5 and 2 always are. */
        public Optional<Scaled> at(double power) {
            return curve.stream().filter(point -> point.power == power).findFirst();
        }
    }

    public SensitivityReport {
        quantities = List.copyOf(quantities);
        priors = List.copyOf(priors);
        notes = List.copyOf(notes);
        doubts = List.copyOf(doubts);
    }

    /** The priors that conflict with the data. */
    public List<Prior> conflicts() {
        return with(Finding.CONFLICT);
    }

    private List<Prior> with(Finding finding) {
        return priors.stream().filter(prior -> prior.finding == finding).toList();
    }

    /** The same report, with the serious problems of the fit that it started from among its doubts. */
    public SensitivityReport doubting(Summary fit) {
        List<String> more = new ArrayList<>(doubts);
        fit.problems().stream()
                .filter(Problem::serious)
                .forEach(problem -> more.add("The fit is unreliable: " + problem));
        return new SensitivityReport(model, quantities, decision, fitted, priors, notes, more);
    }

    public boolean isReliable() {
        return doubts.isEmpty();
    }

    public String headline() {
        List<String> conflicts = conflicts().stream().map(Prior::where).toList();
        List<String> deciders = with(Finding.DECIDES).stream().map(Prior::where).toList();
        if (!conflicts.isEmpty()) {
            return (conflicts.size() == 1 ? "The prior at " : "The priors at ") + String.join(" and ", conflicts)
                    + (conflicts.size() == 1 ? " conflicts" : " conflict") + " with the data";
        } else if (priors.isEmpty()) {
            return model + " has no top-level prior to scale";
        }
        return "No prior of " + model + " conflicts with the data"
                + (deciders.isEmpty()
                        ? ""
                        : ", but " + String.join(" and ", deciders) + " decide" + (deciders.size() == 1 ? "s" : "")
                                + " a result alone");
    }

    /** Whether the decision is reached, in a sentence. */
    public Optional<String> verdict() {
        return decision.map(claim -> "The decision " + claim + " is " + (claim.isReached(fitted.support) ? "" : "not ")
                + "reached: its probability is " + Decimals.fixed(fitted.support, 3) + ", and " + claim.probability()
                + " is needed.");
    }

    /** A heading and then a row for each prior, as they are printed. */
    public List<List<String>> table() {
        List<List<String>> lines = new ArrayList<>();
        lines.add(List.of("", "prior", "finding", "moves most", "mean (sd)", "half strength", "double strength"));
        for (Prior prior : priors) {
            int moved = prior.mostMoved;
            lines.add(List.of(
                    prior.where,
                    prior.text,
                    prior.finding.label,
                    quantities.get(moved),
                    cell(fitted, moved),
                    prior.at(0.5).map(point -> cell(point, moved)).orElse("-"),
                    prior.at(2).map(point -> cell(point, moved)).orElse("-")));
        }
        return lines;
    }

    /** To the second digit of the fitted sd. */
    private String cell(Scaled point, int quantity) {
        double sd = fitted.sds.get(quantity);
        int places = sd > 0 ? (int) Math.max(0, Math.min(12, 1 - Math.floor(Math.log10(sd)))) : 2;
        return Decimals.fixed(point.means.get(quantity), places) + " ("
                + Decimals.fixed(point.sds.get(quantity), places) + ")" + (point.isRefit ? "*" : "");
    }

    /** Whether the table has a figure from a refit, which it marks with a star. */
    public boolean showsRefits() {
        return priors.stream()
                .flatMap(prior -> prior.curve.stream())
                .anyMatch(point -> point.isRefit && (point.power == 0.5 || point.power == 2));
    }

    @Override
    public String toString() {
        List<String> lines = new ArrayList<>(List.of(headline() + ".", ""));
        if (!priors.isEmpty()) lines.addAll(TextTable.ofWords(table()));
        if (showsRefits()) lines.add("* from a refit, since reweighting was unreliable");
        lines.add("");
        verdict().ifPresent(lines::add);
        priors.forEach(prior -> prior.remarks.forEach(remark -> lines.add(prior.where + ": " + remark)));
        lines.addAll(doubts);
        lines.addAll(notes);
        return String.join("\n", lines).strip();
    }
}
