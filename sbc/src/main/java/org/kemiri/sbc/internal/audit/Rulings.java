package org.kemiri.sbc.internal.audit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.kemiri.internal.audit.AuditPlan;
import org.kemiri.internal.audit.Place;
import org.kemiri.sbc.AuditReport;
import org.kemiri.sbc.AuditReport.Finding;
import org.kemiri.sbc.AuditReport.Outcome;
import org.kemiri.sbc.AuditReport.Statement;
import org.kemiri.sbc.internal.report.Figures;

/** Puts a hearing into words: a finding, an agreement or a doubt for each statement. */
final class Rulings {
    private static final int LEAST_DRAWS = 100;

    /** A model may reject this share of right draws, where their numbers round onto an edge. */
    private static final double MOST_REJECTED = 0.005;

    private static final double MOST_LOST = 0.05;

    /** Losing a share f of n draws from the tails moves a test by up to 6 f sqrt(n) standard errors. */
    private static final double BIAS_OF_LOSS = 6;

    private static final Pattern LINE = Pattern.compile("^(\\S+?:(\\d+))");

    private record Ranked(double p, Finding finding) {}

    private final Hearing hearing;
    private final Truths truths;
    private final List<Finding> certain = new ArrayList<>();
    private final List<Ranked> ofSites = new ArrayList<>();
    private final List<Finding> ofGroups = new ArrayList<>();
    private final Map<List<String>, Statement> statements = new LinkedHashMap<>();
    private final Set<String> doubts = new LinkedHashSet<>();
    private final Map<String, String> sources = new LinkedHashMap<>();
    private boolean priorDiffers;

    Rulings(Hearing hearing) {
        this.hearing = hearing;
        this.truths = hearing.truths;
    }

    AuditReport refusal(Truths.Refused refused) {
        certain.add(finding(declaration(refused.variable), String.valueOf(refused.getMessage())));
        return new AuditReport(truths.program.name(), hearing.draws, certain, List.of(), List.of(), sources);
    }

    void addIgnored(String variable, String sentences) {
        certain.add(finding(declaration(variable), sentences.replaceFirst("\\. ", ".\n")));
    }

    /** Names the simulated data that the model conditions on, as on the start of a series. */
    void addUnstated() {
        if (hearing.plan.groups().stream().anyMatch(group -> group.kind() != AuditPlan.Kind.PRIOR)
                || !hearing.plan.unjudged().isEmpty()) return;
        for (String name : truths.scenarios.simulated()) {
            if (hearing.reach.hasGap(truths.shapeOf(name))) {
                note(
                        declaration(name),
                        Outcome.CANNOT_TELL,
                        "some or all of " + name + " has no statement, and is taken as given");
            }
        }
    }

    /** @param isNoDistribution whether the site with this number would fail on the model's own draws */
    void addSites(IntPredicate isNoDistribution) {
        for (int number = 0; number < hearing.sites.size(); number++) {
            SiteTests tests = hearing.sites.get(number);
            Place place = tests.site.place();
            Difference difference = tests.strongest(truths.shapeOf(tests.site.variable())::elementName);
            if (tests.isEmpty()) {
                note(place, Outcome.CANNOT_TELL, "it runs in no simulation");
            } else if (difference.p() >= hearing.level) {
                note(place, Outcome.AGREES, tests.excluded(), tests.histogram());
            } else if (isNoDistribution.test(number)) {
                doubt(place, "the model rejects some of the values that it allows");
            } else {
                String message =
                        difference.words() + tests.refit().map("\n"::concat).orElse("");
                ofSites.add(new Ranked(difference.p(), finding(place, message)));
                note(place, Outcome.DIFFERS, difference.words(), tests.histogram());
                priorDiffers |= tests.site.isParameter();
            }
        }
    }

    /** @param repeated the variables with an element that has two statements */
    void addGroups(Set<String> repeated) {
        for (GroupTests tests : hearing.groups) {
            List<AuditPlan.Term> terms = tests.group.terms();
            boolean isLikelihood = tests.group.kind() == AuditPlan.Kind.LIKELIHOOD;
            // A wrong statement also pulls the parameters that it is given, so its own variate is the one furthest
            // down.
            Optional<GroupTests.Pull> pull = tests.pulls().stream()
                    .filter(each -> each.difference().p() < hearing.level)
                    .min(Comparator.<GroupTests.Pull>comparingInt(each -> isLikelihood
                                    ? 0
                                    : each.flat().isPresent() ? Integer.MIN_VALUE : -depth(terms, each.parameter()))
                            .thenComparingDouble(each -> each.difference().p()));
            if (tests.obstacle().isPresent()) {
                places(tests.group)
                        .forEach(place -> doubt(place, tests.obstacle().get()));
            } else if (pull.isEmpty()) {
                String together = terms.size() > 1
                        ? "with the " + (isLikelihood ? "likelihood's" : "prior's") + " other terms: "
                        : "";
                places(tests.group).forEach(place -> note(place, Outcome.AGREES, together + tests.excluded()));
            } else if (priorDiffers && !isLikelihood) {
                places(tests.group)
                        .forEach(place -> note(place, Outcome.CANNOT_TELL, "it is judged with a prior that differs"));
            } else {
                ofGroups.add(finding(tests.group, pull.get(), repeated));
                places(tests.group)
                        .forEach(place -> note(
                                place, Outcome.DIFFERS, pull.get().difference().words()));
            }
        }
    }

    /** Its terms, and the declarations of the parameters that have none and so are uniform. */
    private List<Place> places(AuditPlan.Group group) {
        return Stream.concat(
                        group.terms().stream().map(AuditPlan.Term::place),
                        group.parameters().stream()
                                .filter(name -> ownTerm(group.terms(), name).isEmpty())
                                .map(this::declaration))
                .toList();
    }

    private static int depth(List<AuditPlan.Term> terms, String parameter) {
        return ownTerm(terms, parameter).map(term -> term.parameters().size()).orElse(Integer.MAX_VALUE);
    }

    private static Optional<AuditPlan.Term> ownTerm(List<AuditPlan.Term> terms, String parameter) {
        return terms.stream()
                .filter(term -> term.parameters().contains(parameter))
                .min(Comparator.comparingInt(term -> term.parameters().size()));
    }

    private Finding finding(AuditPlan.Group group, GroupTests.Pull pull, Set<String> repeated) {
        String name = pull.parameter();
        AuditPlan.Term own = ownTerm(group.terms(), name).orElse(null);
        boolean isLikelihood = group.kind() == AuditPlan.Kind.LIKELIHOOD;
        if (own == null || (pull.flat().isPresent() && !isLikelihood)) {
            return finding(
                    declaration(name),
                    pull.flat().orElse(name) + " has no prior, but the generator does not draw it uniformly");
        }
        List<String> lines = new ArrayList<>(List.of(pull.difference().words()));
        List<String> twice =
                repeated.stream().filter(truths.scenarios.simulated()::contains).toList();
        if (isLikelihood && !twice.isEmpty()) {
            lines.add("An element of " + Figures.names(twice) + " has more than one statement, and so counts twice.");
        } else if (isLikelihood) {
            lines.add("Either it is not the generator's distribution, or its mass depends on " + name
                    + ", as when a truncation, a weight or a constant is missing or wrong.");
        } else if (repeated.contains(name)) {
            lines.add(name + " has more than one statement, and their densities multiply.");
        }
        List<String> others = group.terms().stream()
                .filter(term -> term.parameters().contains(name))
                .map(term -> term.place().where())
                .filter(where -> !where.equals(own.place().where()))
                .distinct()
                .toList();
        if (!others.isEmpty()) lines.add("The fault may also lie at " + Figures.names(others) + ", judged with it.");
        return finding(own.place(), String.join("\n", lines));
    }

    AuditReport report() {
        for (Place place : hearing.plan.unjudged()) {
            note(
                    place,
                    Outcome.CANNOT_TELL,
                    truths.unknown().isEmpty()
                            ? "neither a family nor a gradient can test it"
                            : "the generator gives no true value of " + Figures.names(truths.unknown()));
        }
        int draws = hearing.draws;
        int lost = hearing.lost;
        if (hearing.rejections.size() > MOST_REJECTED * draws) {
            certain.add(rejection());
        } else {
            lost += hearing.rejections.size();
        }
        ofSites.sort(Comparator.comparingDouble(Ranked::p));
        List<Finding> statistical = Stream.concat(ofSites.stream().map(Ranked::finding), ofGroups.stream())
                .toList();
        boolean lossMayExplain = mayBias(lost, draws);
        if (lost > MOST_LOST * draws || (lossMayExplain && !statistical.isEmpty())) {
            doubts.add("The generator failed, overflowed or rounded onto an edge in " + lost + " of " + draws
                    + " draws, and the rest need not follow the model. Tighten the priors of both.");
            statistical.forEach(finding -> doubts.add("That may explain this: " + finding.shown()));
        } else {
            certain.addAll(statistical);
        }
        if (draws < LEAST_DRAWS) {
            doubts.add(
                    "It takes " + LEAST_DRAWS + " draws to exclude even a gross error, and thousands for a small one.");
        } else if (certain.isEmpty()
                && statements.values().stream().noneMatch(each -> each.outcome() == Outcome.AGREES)) {
            doubts.add("No statement could be judged.");
        }
        List<Statement> inOrder = statements.values().stream()
                .sorted(Comparator.comparingInt(Statement::line))
                .toList();
        return new AuditReport(truths.program.name(), draws, distinct(certain), inOrder, List.copyOf(doubts), sources);
    }

    static boolean mayBias(int lost, int draws) {
        return BIAS_OF_LOSS * lost / Math.sqrt(draws) > 1;
    }

    /** Several tests may fail at one statement. */
    private static List<Finding> distinct(List<Finding> findings) {
        Set<String> seen = new HashSet<>();
        return findings.stream()
                .filter(finding -> seen.add(finding.shown().split(": ", 2)[0]))
                .toList();
    }

    private Finding rejection() {
        String reason = hearing.rejections.get(0);
        Matcher place = LINE.matcher(reason);
        boolean isPlaced = place.find();
        String message = "the model rejects " + hearing.rejections.size() + " of the generator's draws";
        return new Finding(
                isPlaced ? place.group(1) : truths.program.name(),
                isPlaced ? Integer.parseInt(place.group(2)) : 0,
                message + "\n" + reason,
                reason + "\n  In such ways " + message + ".");
    }

    private Place declaration(String variable) {
        return Objects.requireNonNull(hearing.plan.declarations().get(variable), variable);
    }

    private Finding finding(Place place, String message) {
        keepSource(place);
        return new Finding(
                place.where(), place.line(), message, place.annotate().apply(message));
    }

    private void doubt(Place place, String reason) {
        note(place, Outcome.CANNOT_TELL, reason);
        doubts.add("Some statements cannot be judged with no fit. SBC tests them.");
    }

    private void keepSource(Place place) {
        if (!place.source().isEmpty()) sources.put(place.where().replaceFirst(":\\d+$", ""), place.source());
    }

    private void note(Place place, Outcome outcome, String note) {
        note(place, outcome, note, List.of());
    }

    /** A statement with several tests has the worst of their outcomes. */
    private void note(Place place, Outcome outcome, String note, List<Long> scores) {
        keepSource(place);
        statements.merge(
                List.of(place.where(), place.text()),
                new Statement(place.where(), place.line(), place.text(), outcome, note, scores),
                (old, fresh) -> old.outcome() == Outcome.DIFFERS || outcome == Outcome.AGREES ? old : fresh);
    }
}
