package org.kemiri.internal.model.derive;

import static org.kemiri.internal.model.tree.Operator.AND;
import static org.kemiri.internal.model.tree.Operator.EQUAL;
import static org.kemiri.internal.model.tree.Operator.LESS;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.internal.audit.Derived;
import org.kemiri.internal.model.analysis.Dependencies;
import org.kemiri.internal.model.analysis.Inliner;
import org.kemiri.internal.model.analysis.Slicer;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.builtin.Operation;
import org.kemiri.internal.model.code.Code;
import org.kemiri.internal.model.derive.Checks.Check;
import org.kemiri.internal.model.derive.Stages.Stage;
import org.kemiri.internal.model.tree.Builtins;
import org.kemiri.internal.model.tree.Expr;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.SizedType;
import org.kemiri.internal.model.tree.Stmt;
import org.kemiri.internal.model.tree.Suffix;
import org.kemiri.internal.model.tree.Trees;
import org.kemiri.internal.model.tree.Type;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.model.tree.Variable;
import org.kemiri.internal.model.tree.Variable.Origin;

/**
 * Runs a model forwards: derives a program of random draws from its density statements.
 *
 * <p>Statements are drawn in the order of their dependence, each inside the slice of the model that
 * computes its arguments. Stan does not normalise bounds, orderings or {@code reject}, so when a
 * draw breaks one, everything is drawn again. The model then runs on the draw, so that the program
 * rejects wherever the density does. A user's {@code _rng} is preceded by the density's {@link Foresight}.
 */
public final class ForwardRun {
    static final int ATTEMPT_LIMIT = 100_000;

    private final SplitDensity density;
    private final Dependencies dependencies;
    private final Set<Variable> simulated;
    private final Set<Variable> given;

    /** The simulated data and all that depends on them. */
    private final Set<Variable> affected;

    private final Map<Variable, Unknown> unknowns = new LinkedHashMap<>();
    private final List<Site> sites;

    /** The declarations of the generator's data, which grow as it is written. */
    private final List<Stmt.Declare> inputs = new ArrayList<>();

    private final List<Stmt.Declare> parameters = new ArrayList<>();

    /** Null unless a user's {@code _rng} could fail on a draw that should be made again. */
    private final @Nullable Foresight foresight;

    private final Recast recast;
    private final Set<Generators.Option> options;
    private final List<Stage> stages;

    /** What must hold of the data before any draw. */
    private final List<Stmt> guards = new ArrayList<>();

    private ForwardRun(Recast recast, ModelTree written, Set<Generators.Option> options) {
        this.recast = recast;
        this.options = options;
        this.simulated = recast.simulated;
        this.given = recast.given;
        refuseTuples(recast.density, recast.random());
        refuseSimulatedShapes(recast);
        this.density = recast.withBodyEnding(flatPriors(recast, guards));

        this.foresight = !ownDraws(written).isEmpty() && given.isEmpty() ? new Foresight(density) : null;
        this.dependencies = density.dependencies();
        this.sites = Sites.find(recast, density);
        this.stages = Stages.order(sites);
        this.affected = dependencies.dependents(simulated);
    }

    /** The {@code _rng} functions that the user wrote. A rejection in one is not the density's. */
    public static Set<UserFunction> ownDraws(ModelTree written) {
        return written.functions().stream()
                .filter(function -> Suffix.of(function.name()) == Suffix.RNG)
                .collect(Collectors.toSet());
    }

    /** Whether {@link Generators.Option#EXPOSE_REDRAWS} can make a difference. */
    public static boolean hidesRedraws(ModelTree written, Builtins builtins) {
        return !Checks.of(new SplitDensity(Inliner.inlineTerms(written, builtins, true), builtins)).stream()
                .allMatch(Check::isDeclared);
    }

    static ModelTree derive(Recast recast, ModelTree written, Set<Generators.Option> options) {
        return new ForwardRun(recast, written, options).program(false, written.generatedQuantities());
    }

    /**
     * A generator, by laws alone, for many values of the parameters, which are the result's own, with no constraints. One that is not
     * given comes as {@link #fittedName}, and only its elements that are NaN there are drawn.
     *
     * @param whole the program of which {@code written} is a slice, with the constraints that the slice has lost
     */
    public static ModelTree deriveForDraws(
            ModelTree written, ModelTree whole, Builtins builtins, Set<String> simulatedNames, Set<String> givenNames) {
        var recast = new Recast(written, whole, builtins, simulatedNames, givenNames, false);
        recast.asLaws();
        return new ForwardRun(recast, written, Set.of()).program(true, List.of());
    }

    /** The rank of what a statement draws at a time. */
    public static int eventRank(Stmt.Tilde statement, Code code) {
        return EventSampler.of(statement, code).eventRank();
    }

    public static String fittedName(String parameter) {
        return parameter + "__";
    }

    /** The statements of the parameters that have none. */
    private static List<Stmt> flatPriors(Recast recast, List<Stmt> guards) {
        SplitDensity density = recast.density;
        Set<Variable> lacking = recast.random();
        lacking.removeAll(recast.chained);
        Sites.find(recast, density).forEach(site -> lacking.remove(site.variable()));
        List<Stmt> flatPriors = new ArrayList<>();
        for (Variable variable : lacking) {
            if (recast.simulated.contains(variable)) {
                throw Refusal.at(
                        variable.span(),
                        "the model gives " + variable + " no distribution",
                        "Give it one (or, if --simulate names it, leave it out)");
            }
            flatPriors.add(FlatPriors.statement(density.declaration(variable), density));
            guards.add(FlatPriors.guard(density.declaration(variable), density));
        }
        return flatPriors;
    }

    /** The constraints inside a tuple are not checked, so none may depend on a draw. */
    private static void refuseTuples(SplitDensity density, Set<Variable> random) {
        for (Stmt.Declare declaration : density.declarations()) {
            Variable variable = declaration.variable();
            boolean matters = random.contains(variable) || !declaration.equals(Slicer.unconstrained(declaration));
            if (variable.type().leaf() instanceof Type.Tuple
                    && matters
                    && !Collections.disjoint(density.dependencies().closure(List.of(variable)), random)) {
                throw Refusal.at(
                        declaration.span(), variable + " is a tuple", "Declare its slots as separate variables");
            }
        }
    }

    /** @param generated statements from which those that compute transformed parameters are taken too */
    private ModelTree program(boolean forDraws, List<Stmt> generated) {
        List<Stmt> outputs = new ArrayList<>();
        List<Stmt> steps = new ArrayList<>(guards);
        for (Stmt.Declare declaration : SplitDensity.concat(density.data(), density.parameters())) {
            Variable variable = declaration.variable();
            declare(
                    declaration,
                    recast.hidden.contains(variable) ? steps : outputs,
                    forDraws && SplitDensity.isParameter(variable));
        }
        Code code = density.declarations().stream()
                .findFirst()
                .map(first -> density.code(
                        sites.isEmpty() ? first.span() : sites.get(0).span()))
                .orElse(null);
        if (code != null && !drawn().isEmpty()) {
            steps.add(attempts(code));
            if (!forDraws && !options.contains(Generators.Option.WEIGH)) {
                steps.add(rerun(code));
            }
        }
        if (code != null && !recast.exposed.isEmpty()) {
            steps.addAll(exposing(outputs));
            outputs.add(code.block(steps));
        } else {
            outputs.addAll(steps);
            if (!forDraws) {
                outputs.addAll(new Slicer(dependencies.closure(transformedParameters())).slice(density.body()));
                outputs.addAll(Slicer.around(generated, ForwardRun::isTransformedParameter));
            }
        }
        List<Stmt> model = PriorBlock.model(recast);
        Set<Variable> read = new HashSet<>();
        Trees.visit(
                Stream.of(inputs, parameters, model, outputs)
                        .<Stmt>flatMap(List::stream)
                        .toList(),
                statement -> read.addAll(Trees.reads(Trees.expressions(statement))));
        read.removeAll(affected);
        Set<Variable> needed = dependencies.closure(read);
        var slicer = new Slicer(needed);
        Trees.visit(density.transformedData(), statement -> {
            if (statement instanceof Stmt.Invoke check
                    && check.call().callee() instanceof Operation
                    && !isSimulated(dependencies.of(check))) {
                slicer.put(check, check);
                needed.addAll(dependencies.of(check));
            }
        });
        List<Stmt> transformedData = withoutDraws(slicer.slice(density.transformedData()));
        List<UserFunction> functions =
                SplitDensity.concat(density.functions(), foresight == null ? List.of() : foresight.functions);
        return Assembler.assemble(functions, inputs, transformedData, parameters, model, outputs);
    }

    /** The variables that differ from draw to draw. */
    private Set<Variable> drawn() {
        Set<Variable> drawn = new HashSet<>(unknowns.keySet());
        drawn.addAll(recast.chained);
        return drawn;
    }

    /** Declares outputs for what is computed from the hidden variables, and gives the statements that fill them. */
    private List<Stmt> exposing(List<Stmt> outputs) {
        Set<Variable> computed = transformedParameters();
        computed.addAll(recast.exposed);
        Set<Variable> needed = dependencies.closure(computed);
        List<Stmt> steps = new ArrayList<>(slice(new Slicer(needed), isStale(needed)));
        for (Stmt.Declare declaration : ModelTree.declarations(density.body())) {
            if (computed.contains(declaration.variable())) {
                Code code = density.code(declaration.span());
                Variable output = Copier.as(Origin.GENERATED, declaration.variable());
                outputs.add(new Stmt.Declare(
                        output, Slicer.unconstrained(declaration).sized(), null, code.span()));
                steps.add(code.assign(code.read(output), code.read(declaration.variable())));
            }
        }
        return List.of(new Stmt.Block(steps, steps.get(0).span()));
    }

    private static boolean isTransformedParameter(Stmt statement) {
        Variable defined = Dependencies.defined(statement);
        return defined != null && defined.origin() == Origin.TRANSFORMED_PARAMETER;
    }

    static void refuseSimulatedShapes(Recast recast) {
        SplitDensity.concat(recast.density.data(), recast.density.parameters())
                .forEach(declaration -> refuseSimulatedShape(declaration, recast));
    }

    private static void refuseSimulatedShape(Stmt.Declare declaration, Recast recast) {
        Variable variable = declaration.variable();
        List<Expr> shape =
                Trees.expressions(SplitDensity.isParameter(variable) ? declaration : Slicer.unconstrained(declaration));
        for (Variable input : recast.density.dependencies().of(shape)) {
            if (recast.simulated.contains(input)) {
                throw Refusal.at(
                        declaration.span(),
                        "the declaration of " + variable + " depends on " + input + ", which is simulated",
                        "Use fixed sizes and bounds");
            }
        }
    }

    private void declare(Stmt.Declare declaration, List<Stmt> outputs, boolean isFitted) {
        Variable variable = declaration.variable();
        Stmt.Declare bare = Slicer.unconstrained(declaration);
        boolean isDrawn =
                simulated.contains(variable) || (SplitDensity.isParameter(variable) && !given.contains(variable));

        if (recast.chained.contains(variable)) {
            parameters.add(declaration);
            return;
        } else if (!isDrawn) {
            (isFitted ? parameters : inputs)
                    .add(given.contains(variable) || isSimulated(dependencies.of(declaration)) ? bare : declaration);
            return;
        }
        var unknown = new Unknown(
                declaration,
                sites.stream().filter(site -> site.variable().equals(variable)).toList(),
                density,
                recast.hidden.contains(variable));
        unknowns.put(variable, unknown);
        Code code = density.code(declaration.span());
        Expr start = null;
        if (isFitted) {
            SizedType reals = variable.type().isIntegral() ? bare.sized().asReal() : bare.sized();
            var fitted =
                    new Variable(fittedName(variable.name()), reals.type(), Origin.PARAMETER, false, variable.span());
            parameters.add(new Stmt.Declare(fitted, reals, null, declaration.span()));
            unknown.kept = code.read(fitted);
            start = variable.type().isIntegral() ? Operation.toInts(code.read(fitted), variable.type()) : unknown.kept;
        } else if (unknown.startsFromFile() && recast.recorded.containsKey(variable)) {
            start = code.read(recast.recorded.get(variable));
        } else if (unknown.startsFromFile()) {
            var fromFile = new Variable(variable.name(), variable.type(), Origin.DATA, true, variable.span());
            inputs.add(new Stmt.Declare(fromFile, bare.sized(), null, declaration.span()));
            start = code.read(fromFile);
        }
        outputs.add(new Stmt.Declare(variable, bare.sized(), start, declaration.span()));
        if (start == null && variable.type().isIntegral() && unknown.stamps != null) {
            // A recurrence may read an int before drawing it, and 1 is a valid count, category and index.
            outputs.add(code.repeat(
                    unknown.sizes(), at -> code.assign(code.at(code.read(variable), at), code.integer(1))));
        }
    }

    /** The loop that draws everything until no check fails; {@code broken} numbers the one that did. */
    private Stmt attempts(Code code) {
        List<Stmt> outer = new ArrayList<>();
        Expr broken = code.declare("broken", Type.INT, List.of(), outer);
        Expr attempt = code.declare("attempt", Type.INT, List.of(), outer);
        List<Stmt> giveUp = new ArrayList<>();
        List<Stmt> steps = new ArrayList<>(List.of(code.assign(broken, code.integer(0))));
        unknowns.values().forEach(unknown -> steps.addAll(unknown.setUp));
        List<Check> waiting = new ArrayList<>(Checks.of(density));
        waiting.removeIf(check -> Collections.disjoint(check.inputs(), drawn())
                || (options.contains(Generators.Option.IGNORE_BOUNDS)
                        && check.isDeclared()
                        && isSimulated(check.inputs())));
        // These are on the block that MCMC has drawn.
        waiting.stream()
                .filter(check -> Collections.disjoint(check.inputs(), unknowns.keySet()))
                .forEach(check -> steps.add(test(check, code.block())));
        waiting.removeIf(check -> Collections.disjoint(check.inputs(), unknowns.keySet()));
        Set<Site> done = new HashSet<>();
        Set<Variable> unfinished = new HashSet<>(unknowns.keySet());
        for (Stage stage : stages) {
            if (foresight != null
                    && !stage.sites().stream().allMatch(site -> site.family.isBuiltIn() || site.family.law() != null)) {
                steps.add(code.block(foresight.ofModel(unfinished, unsettledData())));
            }
            steps.add(draw(stage));
            done.addAll(stage.sites());
            for (Site site : stage.sites()) {
                if (done.containsAll(unknown(site).sites) && unfinished.remove(site.variable())) {
                    steps.add(unknown(site).finish());
                }
            }
            Predicate<Check> isReady = check -> Collections.disjoint(check.inputs(), unfinished);
            for (Check check : waiting.stream().filter(isReady).toList()) {
                Expr number = code.integer(giveUp.size() + 1);
                giveUp.add(code.when(code.apply(broken, EQUAL, number), hopeless(check), null));
                steps.add(test(check, code.assign(broken, number)));
                steps.add(code.when(broken, new Stmt.Continue(code.span()), null));
            }
            waiting.removeIf(isReady);
        }
        if (giveUp.isEmpty()) {
            return code.block(steps.subList(1, steps.size()));
        }
        outer.add(code.block(code.assign(broken, 1), code.assign(attempt, 0)));
        steps.add(0, code.count(attempt));
        outer.add(new Stmt.While(
                code.apply(broken, AND, code.apply(attempt, LESS, ATTEMPT_LIMIT)), code.block(steps), code.span()));
        outer.addAll(giveUp);
        return code.block(outer);
    }

    /** The transformed data that the generator does not compute once and for all. */
    private Set<Variable> unsettledData() {
        Set<Variable> unsettled = new HashSet<>();
        Trees.visit(density.transformedData(), statement -> {
            Variable defined = Dependencies.defined(statement);
            if (defined != null && (affected.contains(defined) || !isDeterministic(statement))) {
                unsettled.add(defined);
            }
        });
        return unsettled;
    }

    private Stmt draw(Stage stage) {
        Code code = density.code(stage.sites().get(0).span());
        Site first = stage.sites().get(0);
        boolean isInOrder = unknown(first).isInOrder
                || (stage.sites().size() == 1 && recast.sequential.contains(first.statement.family()));
        Recurrence recurrence = stage.isRecurrent() && !isInOrder ? new Recurrence(code) : null;
        Set<Variable> needed = new HashSet<>();
        var slicer = new Slicer(needed);
        for (Site site : stage.sites()) {
            boolean isData = simulated.contains(site.variable());
            // Cutting data to their bounds would leave out how likely the parameters make that.
            Predicate<Variable> varies = v -> !(isData && options.contains(Generators.Option.TRUNCATE))
                    && (drawn().contains(v) || (isData && given.contains(v)));
            slicer.put(
                    site.statement,
                    new DrawWriter(site, unknown(site), density, varies, recurrence, foresight).statement());
            needed.addAll(site.inputs);
        }
        Stmt slice = code.block(slice(slicer, isStale(needed)));
        return recurrence == null ? slice : recurrence.loop(slice);
    }

    private Stmt test(Check check, Stmt redraw) {
        Code code = density.code(check.span());
        Stmt failure = redraw;
        if (isSimulated(check.inputs()) && !given.isEmpty()) {
            failure = Refusal.fatal(
                    code,
                    "Truncate the distribution with T[lower, upper]",
                    "the simulated data broke " + check.description() + ", and given parameters cannot be drawn again");
        } else if (!recast.chained.isEmpty()
                || (options.contains(Generators.Option.EXPOSE_REDRAWS) && !check.isDeclared())) {
            // A rejection draws the block again too.
            failure = new Stmt.Message(
                    Stmt.Message.Kind.REJECT,
                    List.of(code.string("the draw broke " + check.description())),
                    code.span());
        }
        var slicer = new Slicer(check.inputs());
        Stmt test = check.test().apply(failure);
        Stmt original = check.original();
        if (original != null) {
            slicer.put(original, test);
        }
        List<Stmt> slice = original == null
                ? slice(slicer, isStale(check.inputs()))
                : slicer.slice(SplitDensity.concat(density.transformedData(), density.body()));
        return code.block(original == null ? SplitDensity.concat(slice, List.of(test)) : slice);
    }

    private Stmt rerun(Code code) {
        var rerun = new Rerun(density, drawn());
        rerun.choose(density.transformedData(), this::isDeterministic, statement -> statement);
        boolean reachesTransformedData = !rerun.needed.isEmpty();
        rerun.choose(density.body(), statement -> true, statement -> statement);
        return code.block(slice(rerun.slicer, reachesTransformedData || isStale(rerun.needed)));
    }

    /** Whether a statement neither makes a random draw nor depends on one. */
    private boolean isDeterministic(Stmt statement) {
        return Stream.concat(
                        Stream.of(statement),
                        dependencies.of(statement).stream().flatMap(v -> dependencies.definitions(v).stream()))
                .flatMap(source -> Trees.expressions(source).stream())
                .noneMatch(expr -> Trees.any(expr, part -> part.suffix() == Suffix.RNG));
    }

    private Stmt hopeless(Check check) {
        return Refusal.fatal(
                density.code(check.span()),
                "Use distributions that respect the constraint, such as one truncated with T[lower, upper]",
                "all of " + ATTEMPT_LIMIT + Derived.GAVE_UP + ", the last by breaking " + check.description());
    }

    /** Transformed data that depend on simulated data must be computed again after each draw. */
    private boolean isStale(Set<Variable> needed) {
        return needed.stream().anyMatch(v -> v.origin() == Origin.TRANSFORMED_DATA && affected.contains(v));
    }

    private List<Stmt> slice(Slicer slicer, boolean withTransformedData) {
        List<Stmt> transformedData =
                withTransformedData ? withoutDraws(slicer.slice(density.transformedData())) : List.of();
        return SplitDensity.concat(transformedData, slicer.slice(density.body()));
    }

    /** Those that follow from the parameters and the fixed data alone. */
    private Set<Variable> transformedParameters() {
        Set<Variable> needed = new HashSet<>();
        for (Stmt.Declare declaration : ModelTree.declarations(density.body())) {
            Set<Variable> sources = dependencies.closure(List.of(declaration.variable()));
            if (declaration.variable().origin() == Origin.TRANSFORMED_PARAMETER && !isSimulated(sources)) {
                needed.add(declaration.variable());
            }
        }
        return needed;
    }

    private static List<Stmt> withoutDraws(List<Stmt> transformedData) {
        Trees.visitExpressions(transformedData, expr -> {
            if (expr.suffix() == Suffix.RNG) {
                throw Refusal.at(
                        expr.span(),
                        "the model depends on a random draw in transformed data",
                        "Pass the value as data");
            }
        });
        return transformedData;
    }

    private boolean isSimulated(Set<Variable> sources) {
        return !Collections.disjoint(sources, simulated);
    }

    private Unknown unknown(Site site) {
        return Objects.requireNonNull(unknowns.get(site.variable()));
    }
}
