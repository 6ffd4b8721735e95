package org.kemiri.internal.model;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kemiri.Input;
import org.kemiri.Program;
import org.kemiri.internal.audit.AuditPlan;
import org.kemiri.internal.audit.Auditable;
import org.kemiri.internal.data.Order;
import org.kemiri.internal.fitted.Predictor;
import org.kemiri.internal.fitted.Reweighting;
import org.kemiri.internal.ir.Builder;
import org.kemiri.internal.ir.Source;
import org.kemiri.internal.model.analysis.Inliner;
import org.kemiri.internal.model.analysis.SeriesSizes;
import org.kemiri.internal.model.analysis.SplitDensity;
import org.kemiri.internal.model.derive.Audited;
import org.kemiri.internal.model.derive.DrawDensity;
import org.kemiri.internal.model.derive.ForwardRun;
import org.kemiri.internal.model.derive.Generators;
import org.kemiri.internal.model.derive.Intervention;
import org.kemiri.internal.model.derive.Likelihood;
import org.kemiri.internal.model.derive.Outcomes;
import org.kemiri.internal.model.derive.Replica;
import org.kemiri.internal.model.lint.Lints;
import org.kemiri.internal.model.lower.AllBuiltins;
import org.kemiri.internal.model.lower.Lowering;
import org.kemiri.internal.model.predict.TaskTree;
import org.kemiri.internal.model.predict.TreePredictor;
import org.kemiri.internal.model.tree.Builtins;
import org.kemiri.internal.model.tree.Diagnostic;
import org.kemiri.internal.model.tree.ModelTree;
import org.kemiri.internal.model.tree.UserFunction;
import org.kemiri.internal.program.CompiledProgram;

/** A checked program as the compiler sees it: its lowering, and the programs derived from it. */
public final class TreeSource implements Source {
    public static final Builtins BUILTINS = AllBuiltins.INSTANCE;

    private final String name;
    private final ModelTree program;
    private final List<Diagnostic> checkerWarnings;
    private final Supplier<String> fingerprint;
    private final Supplier<List<String>> outline;
    private final @Nullable Descent descent;

    /** Whether its simulated data may break their bounds. */
    private final boolean isReplica;

    private volatile @Nullable Set<String> observed;

    /**
     * @param fallible the functions whose rejections are not the model's
     * @param derivation null unless it is a generator
     */
    private record Descent(
            Set<UserFunction> fallible,
            Supplier<Optional<Source>> exposingRedraws,
            @Nullable Derivation derivation) {
        static final Descent PLAIN = new Descent(Set.of(), Optional::empty, null);
    }

    public TreeSource(
            String name,
            ModelTree program,
            List<Diagnostic> checkerWarnings,
            Supplier<String> fingerprint,
            Supplier<List<String>> outline) {
        this(name, program, checkerWarnings, fingerprint, outline, null, false);
    }

    private TreeSource(
            String name,
            ModelTree program,
            List<Diagnostic> checkerWarnings,
            Supplier<String> fingerprint,
            Supplier<List<String>> outline,
            @Nullable Descent descent,
            boolean isReplica) {
        this.isReplica = isReplica;
        this.outline = outline;
        this.name = name;
        this.program = program;
        this.checkerWarnings = checkerWarnings;
        this.fingerprint = fingerprint;
        this.descent = descent;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<Input> inputs() {
        return new Lowering(program).inputs();
    }

    @Override
    public Order orderOf(String size) {
        return new Lowering(program).orderOf(size);
    }

    @Override
    public Bound bind(Builder builder) {
        if (descent == null) {
            return new Lowering(program).bind(builder);
        }
        Bound bound = new Lowering(program, descent.fallible()).bind(builder);
        return descent.derivation() == null ? new WithoutJacobian(bound) : bound;
    }

    @Override
    public String fingerprint() {
        return fingerprint.get();
    }

    @Override
    public List<String> outline() {
        return outline.get();
    }

    @Override
    public Predictor predictor() {
        return TreePredictor.of(name, program, BUILTINS, this::compileForBatches);
    }

    /** For a front end whose axes have names, and that writes a tree for each task. */
    public Predictor predictor(TaskTree fitted, TaskTree predicting, TaskTree scoring) {
        return TreePredictor.of(name, List.of(fitted, predicting, scoring), BUILTINS, this::compileForBatches);
    }

    private Program compileForBatches(ModelTree replay, Set<String> single) {
        return CompiledProgram.of(new Batches(name, new Lowering(replay), single));
    }

    @Override
    public List<String> warnings() {
        return Stream.concat(checkerWarnings.stream(), Lints.of(new SplitDensity(program, BUILTINS)).stream())
                .sorted(Comparator.comparingInt(warning -> warning.span().line()))
                .map(Diagnostic::toString)
                .toList();
    }

    @Override
    public Set<String> observed() {
        Set<String> known = observed;
        if (known == null) {
            known = Collections.unmodifiableSet(Outcomes.of(program, BUILTINS));
            observed = known;
        }
        return known;
    }

    @Override
    public Source generator(Set<String> simulated, Set<String> given) {
        return generator(
                simulated,
                given,
                isReplica ? Set.of(Generators.Option.IGNORE_BOUNDS, Generators.Option.REPLICA) : Set.of());
    }

    @Override
    public Source truncating(Set<String> simulated) {
        return generator(simulated, Set.of(), Set.of(Generators.Option.TRUNCATE));
    }

    private Source generator(Set<String> simulated, Set<String> given, Set<Generators.Option> options) {
        Supplier<Optional<Source>> twin = () -> ForwardRun.hidesRedraws(program, BUILTINS)
                ? Optional.of(generator(simulated, given, Set.of(Generators.Option.EXPOSE_REDRAWS)))
                : Optional.empty();
        Generators.Result result = Generators.derive(program, BUILTINS, simulated, given, options);
        Set<String> parameters = program.parameters().stream()
                .map(declaration -> declaration.variable().name())
                .collect(Collectors.toSet());
        boolean hasMasses = !result.masses().isEmpty();
        var derivation = new Derivation(
                result.ways(),
                result.censored(),
                hasMasses,
                hasMasses && !given.containsAll(parameters),
                () -> weighing(simulated, parameters));
        return derived(
                result.tree(),
                options.contains(Generators.Option.TRUNCATE) ? "truncating" : "generator",
                simulated,
                given,
                new Descent(ForwardRun.ownDraws(program), twin, derivation));
    }

    private Weighing weighing(Set<String> simulated, Set<String> parameters) {
        Generators.Result result = Generators.derive(
                program,
                BUILTINS,
                simulated,
                parameters,
                Set.of(Generators.Option.WEIGH, Generators.Option.IGNORE_BOUNDS));
        return new Weighing(
                derived(result.tree(), "masses", simulated, parameters, Descent.PLAIN), parameters, result.masses());
    }

    @Override
    public Optional<Derivation> derivation() {
        return Optional.ofNullable(descent == null ? null : descent.derivation());
    }

    @Override
    public Source holding(Set<String> given) {
        return new TreeSource(
                name,
                Intervention.of(program, BUILTINS, given),
                List.of(),
                () -> fingerprint() + " holding " + new TreeSet<>(given),
                outline);
    }

    @Override
    public Source replica(Set<String> simulated) {
        return new TreeSource(
                name,
                Replica.of(program, BUILTINS, simulated),
                List.of(),
                () -> fingerprint() + " replica",
                outline,
                null,
                true);
    }

    @Override
    public Optional<Source> exposingRedraws() {
        return descent == null ? Optional.empty() : descent.exposingRedraws().get();
    }

    @Override
    public boolean rejectsAsItsModel() {
        return descent != null;
    }

    @Override
    public Source likelihood(Set<String> data) {
        // A prior may lie beside the likelihood in one function, and a replica must not count it again.
        ModelTree model =
                Inliner.inlineTerms(isReplica ? Replica.unbounded(program, data) : program, BUILTINS, isReplica);
        return derived(
                Likelihood.derive(new SplitDensity(model, BUILTINS), data),
                "likelihood",
                data,
                Set.of(),
                Descent.PLAIN);
    }

    @Override
    public Source drawDensity(Set<String> data, Set<String> known) {
        return derived(DrawDensity.derive(program, BUILTINS, data, known), "draws", data, known, Descent.PLAIN);
    }

    @Override
    public AuditPlan auditPlan(Auditable.Request request, Function<Source, Program> compiler) {
        return Audited.plan(
                program,
                BUILTINS,
                request,
                tree -> compiler.apply(new TreeSource(name, tree, List.of(), fingerprint, outline)));
    }

    @Override
    public Reweighting reweighting(Function<Source, Program> compiler) {
        return reweighting(compiler, () -> SeriesSizes.sizes(program, BUILTINS), false, Reweighting.Summed.NOTHING);
    }

    /** For a front end that knows its series and its sums, and perhaps has factors, which are of no observation. */
    public Reweighting reweighting(
            Function<Source, Program> compiler,
            Supplier<Set<String>> series,
            boolean hasFactors,
            Reweighting.Summed summed) {
        return new TreeReweighting(
                program,
                series,
                hasFactors,
                summed,
                tree -> compiler.apply(new TreeSource(name, tree, List.of(), fingerprint, outline)),
                tree -> compiler.apply(derived(tree, "term", Set.of(), Set.of(), Descent.PLAIN)));
    }

    private Source derived(ModelTree result, String kind, Set<String> data, Set<String> known, Descent how) {
        String suffix = " " + kind + new TreeSet<>(data) + new TreeSet<>(known);
        return new TreeSource(name, result, List.of(), () -> fingerprint() + suffix, outline, how, false);
    }

    private record Batches(String name, Lowering lowering, Set<String> single) implements Source {
        @Override
        public List<Input> inputs() {
            return lowering.inputs();
        }

        @Override
        public Bound bind(Builder builder) {
            return lowering.bindForBatches(builder, single);
        }

        @Override
        public String fingerprint() {
            return "";
        }
    }

    private record WithoutJacobian(Bound bound) implements Bound {
        @Override
        public void density(Builder builder, boolean jacobian) {
            bound.density(builder, false);
        }

        @Override
        public void record(Builder builder) {
            bound.record(builder);
        }

        @Override
        public void unconstrain(Builder builder) {
            bound.unconstrain(builder);
        }
    }
}
