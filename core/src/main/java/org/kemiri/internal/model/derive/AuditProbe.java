package org.kemiri.internal.model.derive;

import static org.kemiri.internal.model.tree.Operator.ADD;
import static org.kemiri.internal.model.tree.Operator.DIVIDE;
import static org.kemiri.internal.model.tree.Operator.EQUAL;
import static org.kemiri.internal.model.tree.Operator.LESS;
import static org.kemiri.internal.model.tree.Operator.LESS_OR_EQUAL;
import static org.kemiri.internal.model.tree.Operator.MULTIPLY;
import static org.kemiri.internal.model.tree.Operator.OR;
import static org.kemiri.internal.model.tree.Operator.SUBTRACT;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.kemiri.ModelException;
import org.kemiri.Program;
import org.kemiri.internal.audit.AuditPlan;
import org.kemiri.internal.audit.AuditPlan.Aspect;
import org.kemiri.internal.dist.registry.Families;
import org.kemiri.internal.law.FamilyLaw;
import org.kemiri.internal.law.Law;
import org.kemiri.internal.law.ScalarLaw;
import org.kemiri.internal.model.analysis.Slicer;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.builtin.LawCall;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.tree.Constraint;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.Span;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.Variable;

/**
 * Derives the program that places each event of each site in its distribution: by the CDF where there is one, and
 * otherwise by its rank among draws. {@link AuditPlan} describes the records.
 */
final class AuditProbe {
    private static final int REPLICATES = 15;
    private static final int MOST_INPUTS = 6;

    /** Numbers that a constraint fixes, as on a correlation matrix's diagonal, differ by rounding. */
    private static final double TIE = 1e-6;

    final List<AuditPlan.Site> recorded = new ArrayList<>();

    private final AuditReading reading;
    private final SplitDensity density;
    private final Function<ModelTree, Program> compiler;
    private final List<Stmt> inputs = new ArrayList<>();
    private final List<Stmt> outputs = new ArrayList<>();
    private final Expr capacity;
    private final Expr withData;
    private final Expr rounding;
    private final Expr used;
    private final Expr records;

    AuditProbe(AuditReading reading, Function<ModelTree, Program> compiler) {
        this.reading = reading;
        this.density = reading.density;
        this.compiler = compiler;
        Code code = density.code(Span.at("the audit"));
        capacity = code.declare(AuditPlan.CAPACITY, Type.INT, List.of(), inputs);
        withData = code.declare(AuditPlan.WITH_DATA, Type.INT, List.of(), inputs);
        rounding = code.declare(AuditPlan.ROUNDING, Type.REAL, List.of(), inputs);
        used = code.declare("used__", Type.INT, List.of(), outputs);
        records = code.declare("records__", Type.REAL, List.of(capacity), outputs);
        outputs.add(code.assign(used, 0));
    }

    /** Whether a statement gives each event of its variate one distribution, whose support the declaration keeps. */
    static boolean canRecord(Site site, SplitDensity density) {
        EventSampler family = site.family;
        int batchRank = site.left().type().rank() - family.eventRank();
        boolean repeats =
                batchRank == 0 && IntStream.range(0, family.arguments().size()).anyMatch(family::varies);
        boolean isMismatched =
                site.variable().type().isIntegral() && site.statement.density().suffix() == Suffix.LPDF;
        if (batchRank < 0 || batchRank > 1 || repeats || isMismatched || family.isPeriodic()) {
            return false;
        }
        boolean hasCdf = lawWithCdf(site) != null;
        LawCall law = site.family.law();
        boolean drawMayDiffer = law != null && law.law().isCustom();
        if (!hasCdf && (site.statement.truncation() != null || drawMayDiffer || !canDraw(site, density))) {
            return false;
        }
        Constraint constraint = density.declaration(site.variable()).sized().constraint();
        if (!SplitDensity.isParameter(site.variable())) {
            return true;
        } else if (constraint instanceof Constraint.Bounds) {
            return hasCdf && !site.variate.isArithmetic();
        }
        return !(constraint instanceof Constraint.Structure structure) || structure == family.home();
    }

    private static boolean canDraw(Site site, SplitDensity density) {
        Code code = density.code(site.span());
        List<Expr> batch = site.left().type().rank() > site.family.eventRank() ? List.of(code.integer(1)) : List.of();
        try {
            Expr event = code.at(site.left(), batch);
            List<Expr> arguments = site.family.ofEvent(site.family.arguments(), batch, code);
            site.family.draw(event, arguments, code, density.overloads());
            return logDensity(site, event, arguments, density) != null;
        } catch (ModelException nothingDraws) {
            return false;
        }
    }

    private static @Nullable ScalarLaw lawWithCdf(Site site) {
        LawCall call = site.family.law();
        Law law = call != null
                ? call.law()
                : Families.find(site.family.name()) instanceof org.kemiri.internal.dist.Family known
                        ? new FamilyLaw(known)
                        : null;
        return law instanceof ScalarLaw scalar && scalar.hasCdf() ? scalar : null;
    }

    private static @Nullable Expr logDensity(Site site, Expr event, List<Expr> arguments, SplitDensity density) {
        List<Expr> all = SplitDensity.concat(List.of(event), arguments);
        Expr.Call written = site.statement.density();
        return site.family.isBuiltIn()
                ? density.overloads().find(written.suffix().on(site.family.name()), all, site.span())
                : new Expr.Call(written.callee(), all, false, site.span());
    }

    ModelTree derive(List<Site> sites, List<Stmt.Declare> known) {
        Set<Variable> needed = new HashSet<>();
        var slicer = new Slicer(needed);
        for (Site site : sites) {
            Code code = density.code(site.span());
            Stmt events = events(site, code);
            slicer.put(
                    site.statement,
                    SplitDensity.isParameter(site.variable()) ? events : code.when(withData, events, null));
            needed.addAll(density.dependencies().of(site.statement));
        }
        outputs.add(new Stmt.Block(slicer.slice(density.body()), used.span()));
        List<Stmt.Declare> data = new ArrayList<>(ModelTree.declarations(inputs));
        SplitDensity.concat(density.data(), known).forEach(input -> data.add(Slicer.unconstrained(input)));
        return Assembler.assemble(density.functions(), data, density.transformedData(), List.of(), List.of(), outputs);
    }

    private Stmt events(Site site, Code code) {
        List<Stmt> steps = new ArrayList<>();
        Expr value = code.let("variate", site.left(), steps);
        List<Expr> arguments = site.family.arguments().stream()
                .map(argument -> code.let("argument", argument, steps))
                .toList();
        var placement = new LeftSide(site.variate, code, steps);
        int eventRank = site.family.eventRank();
        Expr count = value.type().rank() > eventRank
                ? code.call(value.type() == Type.MATRIX ? "rows" : "size", value)
                : null;
        steps.add(code.repeat(count == null ? List.of() : List.of(count), batch -> {
            List<Expr> indices =
                    placement.indices(SplitDensity.concat(batch, Collections.nCopies(eventRank, code.integer(1))));
            var event =
                    new Event(site, code, code.at(value, batch), site.family.ofEvent(arguments, batch, code), indices);
            ScalarLaw law = lawWithCdf(site);
            if (law != null) {
                event.byCdf(law);
            } else {
                event.byDraws();
            }
            return code.block(event.steps);
        }));
        return code.block(steps);
    }

    /** The code for one event. */
    private final class Event {
        final List<Stmt> steps = new ArrayList<>();
        private final Site site;
        private final Code code;
        private final Expr value;
        private final List<Expr> arguments;
        private final List<Expr> indices;

        Event(Site site, Code code, Expr value, List<Expr> arguments, List<Expr> indices) {
            this.site = site;
            this.code = code;
            this.value = code.let("event", value, steps);
            this.arguments = arguments;
            this.indices = indices;
        }

        void byCdf(ScalarLaw whole) {
            var chances = new Chances(whole, arguments.subList(0, whole.ranks().size()), code);
            Stmt.Truncation truncation = site.statement.truncation();
            if (truncation != null) {
                chances = chances.within(new Limits(truncation.lower(), truncation.upper()));
            }
            Expr mass = code.real(1);
            if (SplitDensity.isParameter(site.variable())) {
                Limits bounds = Limits.of(density.declaration(site.variable()))
                        .filter(bound ->
                                Collections.disjoint(density.dependencies().of(List.of(bound)), reading.simulated))
                        .map(bound -> Limits.at(bound, indices, code));
                mass = chances.massOf(bounds);
                chances = chances.within(bounds);
            }
            List<Expr> ends = chances.around(value, rounding, steps);
            // A real says more than a count does, so fewer of them are needed.
            // Under a user's own density, it is placed by integrals, which take far longer than a CDF.
            int cost = whole.type() == org.kemiri.internal.ir.Type.INT
                    ? 1
                    : chances.law().isCustom() ? 100 : 4;
            int number = add(Aspect.VALUE, chances.arguments(), cost, chances.refit(compiler));
            write(number, List.of(element(), ends.get(0), ends.get(1), value, mass), chances.arguments());
        }

        void byDraws() {
            boolean isScalar = value.type().isScalar();
            Expr length = isScalar ? code.integer(1) : code.call("num_elements", value);
            Expr chosen = isScalar ? length : code.let("component", code.call("discrete_range_rng", 1, length), steps);
            UnaryOperator<Expr> component =
                    event -> isScalar ? event : code.at(code.call("to_array_1d", event), chosen);
            var ofComponent = new Rank(component, 0);
            var ofDensity = new Rank(event -> Objects.requireNonNull(logDensity(site, event, arguments, density)), TIE);
            steps.add(code.repeat(code.integer(REPLICATES), replicate -> {
                List<Stmt> each = new ArrayList<>();
                Expr draw = code.let("draw", site.family.draw(value, arguments, code, density.overloads()), each);
                ofComponent.compare(draw, each);
                ofDensity.compare(draw, each);
                return code.block(each);
            }));
            if (!value.type().isIntegral()) {
                steps.add(code.when(isFinerThanDigits(), code.block(ofComponent.tieAll(), ofDensity.tieAll()), null));
            }
            ofComponent.write(Aspect.COMPONENT, code.apply(chosen, SUBTRACT, 1), ofComponent.own);
            ofDensity.write(Aspect.DENSITY, element(), length);
        }

        /** Asks two further draws, so that the answer owes nothing to the event itself. */
        private Expr isFinerThanDigits() {
            Expr one = code.let("draw", site.family.draw(value, arguments, code, density.overloads()), steps);
            Expr other = code.let("draw", site.family.draw(value, arguments, code, density.overloads()), steps);
            UnaryOperator<Expr> size =
                    x -> x.type().isScalar() ? code.call("abs", x) : code.call("sum", code.call("abs", x));
            Expr window = code.apply(code.apply(size.apply(one), MULTIPLY, rounding), MULTIPLY, Chances.WINDOW);
            return code.apply(size.apply(code.apply(one, SUBTRACT, other)), LESS, window);
        }

        /** Counts the draws whose statistic lies below the event's, and those that tie with it. */
        private final class Rank {
            private final UnaryOperator<Expr> statistic;
            private final double slack;
            private final Expr own;
            private final Expr below = code.declare("below", Type.INT, List.of(), steps);
            private final Expr ties = code.declare("ties", Type.INT, List.of(), steps);

            Rank(UnaryOperator<Expr> statistic, double slack) {
                this.statistic = statistic;
                this.slack = slack;
                own = code.let("own", statistic.apply(value), steps);
                steps.add(code.assign(below, 0));
                steps.add(code.assign(ties, 1));
            }

            void compare(Expr draw, List<Stmt> each) {
                Expr other = code.let("other", statistic.apply(draw), each);
                Expr size = code.call("fmin", code.call("abs", own), code.call("abs", other));
                Expr gap = code.call("abs", code.apply(other, SUBTRACT, own));
                Expr isTie = code.apply(
                        code.apply(other, EQUAL, own),
                        OR,
                        code.apply(gap, LESS, code.apply(code.apply(size, MULTIPLY, TIE), ADD, slack)));
                each.add(code.when(
                        isTie, code.count(ties), code.when(code.apply(other, LESS, own), code.count(below), null)));
            }

            Stmt tieAll() {
                return code.block(code.assign(below, 0), code.assign(ties, REPLICATES + 1));
            }

            void write(Aspect aspect, Expr element, Expr shown) {
                Expr from = code.apply(below, DIVIDE, REPLICATES + 1.0);
                Expr to = code.apply(code.apply(below, ADD, ties), DIVIDE, REPLICATES + 1.0);
                LawCall law = site.family.law();
                List<Expr> given = arguments.subList(0, arguments.size() - (law == null ? 0 : law.indices()));
                Event.this.write(
                        add(aspect, given, REPLICATES / 4, null),
                        List.of(element, from, to, shown, code.real(1)),
                        given);
            }
        }

        /** Where the event begins in its variable, from 0, with the first index fastest. */
        private Expr element() {
            List<Expr> sizes = density.declaration(site.variable()).sized().sizes();
            Expr element = code.integer(0);
            for (int axis = indices.size() - 1; axis >= 0; axis--) {
                Expr offset = code.apply(indices.get(axis), SUBTRACT, 1);
                element = code.apply(code.apply(element, MULTIPLY, sizes.get(axis)), ADD, offset);
            }
            return element;
        }

        private int add(Aspect aspect, List<Expr> given, int cost, AuditPlan.@Nullable Refit refit) {
            List<String> names = new ArrayList<>();
            for (int i = 0; i < given.size(); i++) {
                if (given.get(i).type().isScalar() && names.size() < MOST_INPUTS) {
                    String text = i < site.family.arguments().size()
                            ? Diagnostic.quote(site.family.arguments().get(i).span())
                            : "";
                    names.add(text.isEmpty() ? "its argument " + (i + 1) : text);
                }
            }
            Set<Variable> inputs = density.dependencies().of(Trees.expressions(density.declaration(site.variable())));
            inputs.addAll(site.inputs);
            boolean isFixed =
                    inputs.stream().noneMatch(v -> SplitDensity.isParameter(v) || reading.simulated.contains(v));
            recorded.add(new AuditPlan.Site(
                    Audited.place(site.span()),
                    site.variable().name(),
                    SplitDensity.isParameter(site.variable()),
                    aspect,
                    names,
                    isFixed,
                    site.family.name().startsWith("poisson") && reading.hasUnstated(site.inputs),
                    cost,
                    isFixed ? refit : null));
            return recorded.size() - 1;
        }

        private void write(int number, List<Expr> fields, List<Expr> given) {
            List<Expr> all = new ArrayList<>(List.of(code.integer(number)));
            all.addAll(fields);
            given.stream()
                    .filter(input -> input.type().isScalar())
                    .limit(MOST_INPUTS)
                    .forEach(all::add);
            List<Stmt> writes = new ArrayList<>();
            for (Expr field : all) {
                writes.add(code.assign(code.at(records, code.apply(used, ADD, writes.size() + 1)), field));
            }
            Expr end = code.apply(used, ADD, all.size());
            steps.add(code.when(code.apply(end, LESS_OR_EQUAL, capacity), code.block(writes), null));
            steps.add(code.assign(used, end));
        }
    }
}
